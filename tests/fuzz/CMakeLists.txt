pila_add_test(hostile_calls calls.c seeded.c)

option(PILA_FUZZ "Build the libFuzzer targets; tests/fuzz/run gives the flags that they need" OFF)
if(NOT PILA_FUZZ)
  return()
endif()

foreach(dimension 2 3)
  set(target fuzz_${dimension}d)
  add_executable(${target} calls.c)
  pila_use_project_flags(${target})
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${target} PRIVATE pila_test_support_${dimension}d)
endforeach()
