# Every command takes a scene whose bodies come and go, or says why it cannot.
include(${CMAKE_CURRENT_LIST_DIR}/tool.cmake)

foreach(dimension 2 3)
  set(scene untidy --${dimension}d --size 200 --seed 1 --steps 150 --format json)
  tool(0 run ${scene} --picture untidy.png)
  expect_picture(untidy.png)
  expect_field(ON sleep)
  expect_field(1 seed)
  expect_between(2 151 hitch_step)
  expect_between(0 10 deepest_penetration_m)
  string(JSON height GET "${out}" mean_height_m)

  tool(0 run ${scene} --seed 3 --no-picture)
  string(JSON other_height GET "${out}" mean_height_m)
  if(other_height STREQUAL height)
    message(FATAL_ERROR "two seeds gave one scene")
  endif()

  tool(0 peers ${scene} --rounds 1 --rays 10)
  expect_field(${height} engines 0 mean_height_m)
  expect_between(0.001 1000 engines 0 hitch_contacts_ratio)
  if(out MATCHES "jolt|bullet")
    message(FATAL_ERROR "an engine that cannot add bodies took part:\n${out}")
  endif()

  tool(0 compare ${scene} --backend simd128)
  expect_field("" first_mismatch)
  tool(1 compare ${scene} --backend simd128 --plant-error 3)
  tool(0 sweep ${scene} --solver soft --rounds 1 --no-picture)
  tool(0 time ${scene} --steps 40 --backend simd128 --solver soft --iterations 1
    --benchmark_min_time=0.0001)

  tool(0 run ${scene} --no-picture --save-scene untidy.pila)
  expect_match("${err}" "no bodies that come and go, so .* saved world.*in it, none come or go")
  tool(0 run untidy.pila --steps 1 --no-picture --format json)
  expect_field(ON sleep)
endforeach()

tool(2 peers untidy --size 200 --seed 1 --peers bullet)
expect_match("${err}" "bullet (cannot run a scene whose bodies come and go|was not found)")
