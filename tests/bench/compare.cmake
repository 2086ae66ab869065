# `compare` passes the library, and fails it when one bit is wrong.
include(${CMAKE_CURRENT_LIST_DIR}/tool.cmake)

foreach(dimension 2 3)
  set(scene mixed --${dimension}d --size 60 --steps 80)
  foreach(solver soft plain)
    tool(0 compare ${scene} --solver ${solver} --tolerance 0.001 --format json)
    expect_field("" first_mismatch)
    expect_field(simd128 parts 11 backend)
    expect_field(identical parts 11 result)
    expect_between(1e-12 1e-3 velocity_error_m_s)
    expect_between(0 3e-6 matrix_rotation_error)
  endforeach()

  # The floor and the walls come before the 60 bodies.
  math(EXPR last_body "58 + 2 * ${dimension}")
  tool(1 compare ${scene} --backend simd128 --plant-error 50)
  expect_match("${err}" "step 50, body ${last_body}, field vy .solve.: scalar has .* and simd128 has")
  expect_match("${out}" "simd128 +solve [^\n]* mismatch")
endforeach()

tool(1 compare mixed --size 60 --steps 80 --tolerance 0)
expect_match("${err}" "from the reference, over the tolerance")

if(EMULATOR)
  run_expecting(0 ${EMULATOR} -cpu Haswell ${TOOL} compare stack --steps 2 --backend avx512)
  expect_match("${out}" "\navx512 +step[- ]*skipped\n$")
  run_expecting(2 ${EMULATOR} -cpu Haswell ${TOOL} run stack --backend avx512)
  expect_match("${err}" "cannot run the avx512 back end")
endif()
