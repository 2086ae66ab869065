cmake_minimum_required(VERSION 3.21)

file(STRINGS include/pila/common.h version_lines REGEX "^#define PILA_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_numbers "${version_lines}")
list(JOIN version_numbers . version)
# With MSVC and clang-cl, project() makes it Debug if none was chosen.
set(chosen_build_type "${CMAKE_BUILD_TYPE}$ENV{CMAKE_BUILD_TYPE}")
project(pila VERSION ${version} LANGUAGES C
        DESCRIPTION "Very many rigid bodies, in 2D and 3D")

option(PILA_BENCH "Build pila-bench where its dependencies are present" ${PROJECT_IS_TOP_LEVEL})
option(PILA_INSTALL "Add the rules that install and package Pila" ${PROJECT_IS_TOP_LEVEL})
option(PILA_TESTS "Build the tests" OFF)
option(PILA_ASSERTIONS "Check the library's own invariants, as the tests always do" OFF)
option(PILA_WERROR "Treat warnings as errors" OFF)
set(PILA_MAX_LANES 16 CACHE STRING "The widest back end to build: 4, 8 (AVX2) or 16 (AVX-512)")

if(PROJECT_IS_TOP_LEVEL AND NOT chosen_build_type AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(PILA_TESTS)
  set(PILA_ASSERTIONS ON)
endif()

include(src/cmake/flags.cmake)

add_subdirectory(src)
if(PILA_INSTALL)
  include(src/cmake/install.cmake)
endif()
if(PILA_BENCH AND NOT CMAKE_CROSSCOMPILING)
  include(GNUInstallDirs)
  add_subdirectory(bench)
endif()
if(PILA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
