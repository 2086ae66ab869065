find_library(CMOCKA_LIBRARY cmocka REQUIRED)
find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_package(Threads REQUIRED)

# The tests spend their time in the library, so optimising their own code further only slows the build.
string(REPLACE -O3 -O1 CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")

# tests/run turns this off on a CPU that cannot run those kernels, which are the slowest to optimise.
option(PILA_OPTIMISE_AVX512 "Optimise the AVX-512 kernels in a build with tests" ON)
if(TARGET pila3_kernels_16 AND NOT PILA_OPTIMISE_AVX512)
  target_compile_options(pila2_kernels_16 PRIVATE -O0)
  target_compile_options(pila3_kernels_16 PRIVATE -O0)
endif()

add_subdirectory(support)

# One program, <name>_test, and one CTest test, <name>, for sources that need no dimension.
function(pila_add_plain_test name)
  add_executable(${name}_test ${ARGN})
  pila_use_project_flags(${name}_test)
  target_link_libraries(${name}_test PRIVATE pila_test_support)
  add_test(NAME ${name} COMMAND ${name}_test)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

# The same sources built for each dimension: the tests <name>_2d and <name>_3d.
function(pila_add_test name)
  foreach(dimension 2 3)
    pila_add_plain_test(${name}_${dimension}d ${ARGN})
    target_link_libraries(${name}_${dimension}d_test PRIVATE pila_test_support_${dimension}d)
  endforeach()
endfunction()

foreach(folder world geometry levels joints saving draw solve reference inside layers
    bench examples packages compatibility platforms fuzz)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()

# The programs of the tests that are labelled `threads`, which is what ThreadSanitizer runs.
add_custom_target(threaded_tests)
add_dependencies(threaded_tests threads_2d_test threads_3d_test groups_2d_test groups_3d_test)
if(TARGET inside_teams_test)
  add_dependencies(threaded_tests inside_teams_test)
endif()
