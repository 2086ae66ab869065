# Every engine that `peers` has is given the same scene.
include(${CMAKE_CURRENT_LIST_DIR}/tool.cmake)

# A turned box, a ball and a lying capsule come to rest at heights of 0.25, 0.5 and 0.3.
file(WRITE ${SCRATCH}/2.csv "type,shape,x,y,half_x,half_y,radius,angle
static,box,0,-0.5,20,0.5,,\n,box,-2,1,0.25,1,,1.5708\n,circle,0,1,,,0.5,\n,capsule,2,1,,,0.3,1.5708\n")
file(WRITE ${SCRATCH}/3.csv "type,shape,x,y,half_x,half_y,radius,qz,qw
static,box,0,-0.5,20,0.5,,,\n,box,-2,1,0.25,1,,0.7071,0.7071\n,sphere,0,1,,,0.5,,
,capsule,2,1,,,0.3,0.7071,0.7071\n")

foreach(dimension 2 3)
  tool(0 peers ${dimension}.csv --steps 120 --rounds 2 --rays 2000 --format json)
  expect_field(pila engines 0 engine)
  expect_field(1 engines 0 step_ratio)
  string(JSON count LENGTH "${out}" engines)
  math(EXPR last "${count} - 1")
  foreach(engine RANGE ${last})
    expect_between(0.33 0.36 engines ${engine} mean_height_m)
    expect_between(0 0.02 engines ${engine} mean_speed_m_s)
    expect_between(0 0.021 engines ${engine} deepest_penetration_m)
    expect_between(0.45 0.5 engines ${engine} ray_fraction)
  endforeach()
endforeach()

# A ball that starts 0.2 m deep has hardly come out after two steps.
file(WRITE ${SCRATCH}/deep.csv "type,shape,x,y,half_x,half_y,radius
static,box,0,-0.5,20,0.5,\n,sphere,0,0.3,,,0.5\n,sphere,3,2,,,0.5\n")
tool(0 peers deep.csv --steps 1 --rounds 1 --peers pila --continuous --format json)
expect_field(ON continuous)
expect_between(0.08 0.2 engines 0 deepest_penetration_m)
expect_between(0.04 0.1 engines 0 mean_penetration_m)

tool(2 peers stack --2d --peers jolt)
expect_match("${err}" "jolt (cannot run a scene in 2D|was not found)")
