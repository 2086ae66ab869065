# The step rate, lists of stiffness, and states as CSV, against what mechanics gives.
include(${CMAKE_CURRENT_LIST_DIR}/tool.cmake)

# Sets `out` to the file's rows as JSON: an object for each, with the header's keys.
function(read_csv name)
  file(STRINGS ${SCRATCH}/${name} rows)
  list(POP_FRONT rows header)
  string(REPLACE , ";" keys ${header})
  set(objects "")
  foreach(row IN LISTS rows)
    string(REPLACE , ";" cells "${row}")
    set(members "")
    foreach(key cell IN ZIP_LISTS keys cells)
      list(APPEND members "\"${key}\": \"${cell}\"")
    endforeach()
    list(JOIN members , members)
    list(APPEND objects "{${members}}")
  endforeach()
  list(JOIN objects , objects)
  set(out "[${objects}]" PARENT_SCOPE)
endfunction()

function(expect_length expected)
  string(JSON length LENGTH "${out}" ${ARGN})
  expect_match(${length} "^${expected}$")
endfunction()

# Two bodies fall for half a second, far from a static one. At 1,000 Hz a frame holds several steps.
file(WRITE ${SCRATCH}/fall.csv "type,x,vx\nstatic,50,\n,0,2\n,-10,\n")
foreach(dimension 2 3)
  tool(0 run fall.csv --${dimension}d --step-rate 1000 --steps 499 --no-picture --format json
    --trajectory path.csv --every 200 --final-state end.csv)
  expect_field(1000 step_rate_hz)
  read_csv(path.csv)
  expect_length(8) # steps 0, 200, 400 and 500
  expect_field(0 0 y)
  expect_field(200 2 step)
  expect_field(0.2 2 time_s)
  expect_between(-0.201 -0.2 2 y)
  expect_field(2 7 body)
  expect_between(-1.252 -1.25 7 y)
  read_csv(end.csv)
  expect_length(3)
  expect_field(static 0 type)
  expect_between(0.999 1.001 1 x)
  expect_between(-5.001 -4.999 1 vy)

  # The final state is a scene, in which the fall goes on.
  tool(0 run end.csv --steps 29 --no-picture --trajectory path.csv --bodies 2 --format json)
  expect_field(${dimension} dimension)
  read_csv(path.csv)
  expect_length(31)
  expect_between(-10.001 -9.999 30 vy)
endforeach()

# A scene keeps its length in seconds, and so does each ragdoll's life.
tool(0 run stack --step-rate 240 --no-picture --format json)
expect_field(119 steps)
tool(0 run crowd --2d --size 1 --step-rate 20 --no-picture --trajectory path.csv --bodies 3
  --final-state end.csv)
read_csv(path.csv)
expect_length(51)
expect_field(2.5 50 time_s)
read_csv(end.csv)
expect_length(3) # the bin

# A contact is a spring, so half the frequency sinks four times as far.
tool(0 sweep stack --solver soft,plain --iterations 1 --contact-hertz 15,30,60 --step-rate 60,120
  --steps 179 --error penetration --rounds 1 --no-picture --format json)
expect_length(8 settings)
expect_between(0.0021 0.0024 settings 0 penetration_m)
expect_between(0.00052 0.0006 settings 1 penetration_m)
expect_field(30 settings 2 contact_hertz)
expect_match("${err}" "--contact-hertz 60 acts as 30 in row 3")
expect_field(plain settings 3 solver)
expect_field(120 settings 6 step_rate_hz)
expect_between(0.00013 0.00015 settings 6 penetration_m)

# Every rate covers the same time.
tool(0 sweep fall.csv --solver soft --step-rate 60,30,240 --steps 29 --rounds 1 --no-picture
  --format json)
foreach(row RANGE 2)
  expect_between(5.38 5.39 settings ${row} speed_m_s)
endforeach()

# Every engine takes the rate.
tool(0 peers fall.csv --3d --step-rate 120 --steps 59 --rounds 1 --format json)
string(JSON count LENGTH "${out}" engines)
foreach(engine RANGE 1 ${count})
  math(EXPR engine "${engine} - 1")
  expect_between(-1.28 -1.249 engines ${engine} mean_height_m)
endforeach()
