# Every command takes the scenes with joints, or says why it cannot.
include(${CMAKE_CURRENT_LIST_DIR}/tool.cmake)

foreach(dimension 2 3)
  foreach(name net ragdolls chains)
    set(scene ${name} --${dimension}d --size 4 --steps 60 --format json)
    tool(0 run ${scene} --no-picture --shuffle)
    expect_between(28 84 joints)
    expect_between(28 84 mean_solved_joints)
    expect_between(1e-9 0.02 widest_gap_m)

    tool(0 peers ${scene} --rounds 1 --rays 10)
    expect_between(1e-9 0.01 engines 0 mean_gap_m)

    tool(0 compare ${scene} --tolerance 0.01)
    expect_field("" first_mismatch)
    expect_between(1e-12 0.01 relative_joint_force_error)
    tool(0 time ${scene} --backend simd128 --solver soft --iterations 1 --benchmark_min_time=0.0001)
    expect_match("${out}" "solve/${dimension}d/${name}")
  endforeach()

  # More iterations close the plain solver's gaps.
  tool(0 sweep net --${dimension}d --size 6 --steps 30 --solver plain --iterations 3,50 --error gap
    --rounds 1 --picture gaps.png --format json)
  expect_picture(gaps.png)
  expect_between(0.02 2 settings 0 gap_m)
  expect_between(0 0.01 settings 1 gap_m)
endforeach()

tool(2 sweep stack --error gap --no-picture)
expect_match("${err}" "needs a scene with joints")
expect_saved_as_world(joints net --size 2)
