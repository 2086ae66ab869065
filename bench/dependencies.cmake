# Looks for what pila-bench needs, and lists in `missing` what it did not find. Nothing here is an
# error, since the library must build and install without the tool.
set(missing "")

# Defines the target `bench::NAME`, or adds the Debian package to `missing`. With no library named,
# the header is all that is used.
function(pila_bench_find name package header)
  find_path(PILA_${name}_INCLUDE ${header} PATH_SUFFIXES ${name})
  if(ARGN)
    find_library(PILA_${name}_LIBRARY ${ARGN})
  endif()
  if(NOT PILA_${name}_INCLUDE OR (ARGN AND NOT PILA_${name}_LIBRARY))
    set(missing ${missing} ${package} PARENT_SCOPE)
    return()
  endif()
  add_library(bench::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(bench::${name} INTERFACE ${PILA_${name}_INCLUDE})
  target_link_libraries(bench::${name} INTERFACE ${PILA_${name}_LIBRARY})
endfunction()

pila_bench_find(benchmark libbenchmark-dev benchmark/benchmark.h benchmark)
pila_bench_find(cglm libcglm-dev cglm/cglm.h)
pila_bench_find(csv libcsv-dev csv.h csv)
pila_bench_find(stb libstb-dev stb_image_write.h stb)
find_package(Iconv QUIET)
if(NOT Iconv_FOUND)
  list(APPEND missing iconv)
endif()
if(missing)
  return()
endif()

include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER)
  set(missing "a C++ compiler")
  return()
endif()
enable_language(CXX)

# Google Benchmark's header states no version, so this tries the newest calls that the shim makes.
function(pila_bench_check_benchmark)
  set(CMAKE_CXX_STANDARD 17)
  set(CMAKE_REQUIRED_LIBRARIES bench::benchmark Threads::Threads)
  set(CMAKE_REQUIRED_QUIET ON)
  check_cxx_source_compiles([[
    #include <benchmark/benchmark.h>
    int main(int argc, char **argv) { benchmark::Initialize(&argc, argv, benchmark::PrintDefaultHelp); }
  ]] PILA_BENCHMARK_WORKS)
endfunction()

include(CheckCXXSourceCompiles)
find_package(Threads REQUIRED)
pila_bench_check_benchmark()
if(NOT PILA_BENCHMARK_WORKS)
  set(missing "Google Benchmark 1.6.2 or later, which the one in ${PILA_benchmark_INCLUDE} is not")
  unset(PILA_BENCHMARK_WORKS CACHE) # so that an upgrade is noticed
endif()
