pila_add_test(hostile_calls calls.c seeded.c)

set(hull_sources hulls.c ../geometry/hull_checks.c ../geometry/hull_clouds.c)
pila_add_test(hostile_hulls ${hull_sources} seeded_geometry.c)
pila_add_test(hostile_surfaces surfaces.c seeded_geometry.c)

option(PILA_FUZZ "Build the libFuzzer targets; tests/fuzz/run gives the flags that they need" OFF)
if(NOT PILA_FUZZ)
  return()
endif()

function(pila_add_fuzzer name)
  foreach(dimension 2 3)
    set(target ${name}_${dimension}d)
    add_executable(${target} ${ARGN})
    pila_use_project_flags(${target})
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(${target} PRIVATE pila_test_support_${dimension}d)
  endforeach()
endfunction()

pila_add_fuzzer(fuzz calls.c)
pila_add_fuzzer(fuzz_hulls ${hull_sources})
pila_add_fuzzer(fuzz_surfaces surfaces.c)
