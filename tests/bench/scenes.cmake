# Every command takes every scene that the help lists, in both dimensions.
include(${CMAKE_CURRENT_LIST_DIR}/tool.cmake)

tool(0 --help)
string(REGEX MATCHALL "\n  [a-z]+ [^\n]* steps[)]" lines "${out}")
string(REGEX REPLACE "\n  ([a-z]+) [^\n]* steps[)]" "\\1" names "${lines}")
list(REMOVE_ITEM names city million) # which are pyramids
expect_match("${names}" "^stack;.*;terrain;.*;crowd;")

foreach(name IN LISTS names)
  foreach(dimension 2 3)
    set(scene ${name} --${dimension}d --size 2 --steps 2 --backend simd128)
    tool(0 run ${scene} --no-picture)
    tool(0 compare ${scene} --tolerance 0.01)
    tool(0 sweep ${scene} --solver soft --rounds 1 --no-picture)
    tool(0 time ${scene} --solver soft --iterations 1 "--benchmark_filter=^(solve|write)"
      --benchmark_min_time=0.00001)
    tool(0 peers ${scene} --rounds 1 --rays 10)
    if(err MATCHES "(box.d|bullet) is left out" AND NOT err MATCHES "come and go")
      message(FATAL_ERROR "${last_command}: ${err}")
    endif()
  endforeach()
endforeach()
