# With a Google Benchmark that is too old, the project configures without pila-bench and says why.
include(${CMAKE_CURRENT_LIST_DIR}/tool.cmake)

file(WRITE ${SCRATCH}/old/benchmark/benchmark.h
  "namespace benchmark { inline void Initialize(int *, char **) {} }\n")
run_expecting(0 ${CMAKE_COMMAND} -S ${BENCH}/.. -B build -DPILA_benchmark_INCLUDE=${SCRATCH}/old)
expect_match("${out}" "pila-bench is not built: it needs Google Benchmark 1.6.2 or later")
file(READ ${SCRATCH}/build/bench/cmake_install.cmake rules)
if(rules MATCHES "bin/pila-bench")
  message(FATAL_ERROR "the tool would be installed:\n${rules}")
endif()

file(REMOVE_RECURSE ${SCRATCH}/old)
run_expecting(0 ${CMAKE_COMMAND} -B build -S ${BENCH}/.. -UPILA_benchmark_INCLUDE)
file(READ ${SCRATCH}/build/bench/cmake_install.cmake rules)
expect_match("${rules}" "bin/pila-bench")
