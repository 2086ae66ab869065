# `time` has each family of benchmarks, and gives Google Benchmark its flags.
include(${CMAKE_CURRENT_LIST_DIR}/tool.cmake)

tool(0 time --benchmark_list_tests)
foreach(dimension 2 3)
  foreach(name "solve/@/pyramids:14/plain:50/scalar" "collide/@/pile:10000/simd128"
      "step/@/pyramids:14/soft" "interpolate/@/1000000/trs/copy" "interpolate/@/2048/mat4_columns/cglm"
      "write/@/pile:2048" "snapshot/@/pile:10000/capture" "sleep/@/city/asleep" "static/@/field:1000000"
      "churn/@/" "chip/@/on:4cm" "chip/@/under:10cm" "grains/@/" "deck/@/" "tiles/@/" "hitch/@/"
      "rollback/@/" "save/@/pile:10000/load" "hops/@/" "sensor/@/" "burst/@/1000" "filters/@/" "far/@/restitution"
      "hull/@/cube:12/" "hull/@/sphere:10000/" "compound/@/5/" "compound/@/65536/" "rays/@/rocks:10000"
      "write/@/pile:100000/offset" "surface/@/[a-z]+:10000000/" "rays/@/hills:256" "collide/@/terrain")
    string(REPLACE @ ${dimension}d name ${name})
    expect_match("${out}" ${name})
  endforeach()
endforeach()

set(quick --benchmark_min_time=0.0001 --backend simd128)
tool(0 time ${quick} --benchmark_filter=/2048/mat4_columns --format json)
expect_field(interpolate/2d/2048/mat4_columns/cglm/manual_time benchmarks 7 name)
expect_between(1 1e15 benchmarks 7 bytes)

foreach(dimension 2 3)
  tool(0 time pyramid --${dimension}d --size 4 --iterations 3 --solver soft ${quick} --format csv
    --benchmark_out=${dimension}.json)
  expect_match("${out}" "\"write/${dimension}d/pyramid/simd128/manual_time\",")
  file(READ ${SCRATCH}/${dimension}.json out)
  foreach(benchmark RANGE 4)
    expect_between(1 1e15 benchmarks ${benchmark} contacts)
  endforeach()
endforeach()

foreach(dimension 2 3)
  set(flags --${dimension}d ${quick} --format json)
  tool(0 time ${flags} "--benchmark_filter=^hull/.*:12/|^compound/.d/5/")
  expect_match("${out}" "cube:12/.*sphere:12/.*\"12 corners in [0-9]+ bytes.*\"5 parts in [0-9]+ bytes")
  tool(0 time ${flags} --benchmark_filter=^write/.d/pile:2048/)
  expect_field(write/${dimension}d/pile:2048/offset/simd128/manual_time benchmarks 1 name)
  expect_between(1 1e15 benchmarks 1 bodies)
endforeach()

tool(0 time --benchmark_filter=^deck/2d --format json)
expect_field(120 benchmarks 0 iterations)
expect_match("${out}" "[0-9]x the tidy twin's [0-9.]+ us. contacts 1.00x")

# A row that ends in _min is the fastest repetition, rates and all, even if benchmarks take turns.
tool(0 time stack --solver soft --iterations 1,3 ${quick} --benchmark_filter=^solve
  --benchmark_repetitions=5 --benchmark_enable_random_interleaving --format json)
foreach(first 0 10) # five repetitions, Google's four statistics, and ours
  math(EXPR last "${first} + 4")
  math(EXPR least "${first} + 9")
  expect_field(min benchmarks ${least} aggregate_name)
  set(best 1e30)
  foreach(repetition RANGE ${first} ${last})
    string(JSON time GET "${out}" benchmarks ${repetition} real_time)
    if(time LESS best)
      set(best ${time})
      set(fastest ${repetition})
    endif()
  endforeach()
  foreach(rate bodies contacts bytes)
    string(JSON expected GET "${out}" benchmarks ${fastest} ${rate})
    expect_field(${expected} benchmarks ${least} ${rate})
  endforeach()
endforeach()

# Google's own script reads the file, where Debian's copy of it and SciPy are installed.
set(script /usr/share/benchmark/compare.py)
execute_process(COMMAND /usr/bin/python3 -c "import scipy" RESULT_VARIABLE lacks_scipy ERROR_QUIET)
if(EXISTS ${script} AND lacks_scipy STREQUAL 0)
  run_expecting(0 /usr/bin/python3 ${script} --no-color benchmarks 3.json 3.json)
  expect_match("${out}" "solve/3d/pyramid/soft:3/simd128/manual_time +.0.0000")
endif()

tool(0 time ${quick} "--benchmark_filter=surface/.*:10000/|characters|casts")
expect_match("${out}" "surface/3d/soup:10000/[^\n]* triangles of [1-5][0-9][.][0-9]+ bytes each")
expect_match("${out}" "surface/3d/field:10000/[^\n]* samples of 5[.][0-9]+ bytes each")
foreach(dimension 2 3)
  expect_match("${out}" "casts/${dimension}d/[^\n]* 10000 of 10000 casts hit")
  expect_match("${out}" "characters/${dimension}d/[^\n]* (10000|99[0-9][0-9]) of 10000 on the ground")
endforeach()
