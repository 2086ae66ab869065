# Builds and runs every example, and every program and fragment of C in the manual.
include(blocks.cmake)

add_custom_target(examples)

function(pila_add_example name source)
  add_executable(${name} ${source})
  pila_use_project_flags(${name})
  target_link_libraries(${name} PRIVATE pila::pila)
  add_dependencies(examples ${name})
  add_test(NAME ${name} COMMAND ${name} ${ARGN})
  # Where the output decides a test, CTest ignores its exit status.
  set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "Sanitizer")
endfunction()

# The OpenGL example needs a display, and has a check of its own.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/*.c)
list(FILTER sources EXCLUDE REGEX "/opengl[^/]*$")
find_package(OpenMP COMPONENTS C)
if(NOT OpenMP_C_FOUND)
  message(WARNING "This compiler has no OpenMP, so docs/examples/openmp.c is not tested")
  list(FILTER sources EXCLUDE REGEX "/openmp\\.c$")
endif()

set(game_arguments game.svg)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  pila_add_example(example_${name} ${source} ${${name}_arguments})
endforeach()

# Ten cubes of side 1 stand on the ground, less the sag of their contacts.
set_tests_properties(example_falling_boxes PROPERTIES
  PASS_REGULAR_EXPRESSION "^1000 boxes; the top one is at 9\\.5 m")
# It has walked for 5 s at 120 pixels a second, and stands on the step.
set_tests_properties(example_pixels_2d PROPERTIES PASS_REGULAR_EXPRESSION "\\(700, 510\\)")
# The ferry goes 6 m at 2 m/s.
set_tests_properties(example_level PROPERTIES PASS_REGULAR_EXPRESSION "for 3 s, .* x = 16")
if(OpenMP_C_FOUND)
  target_link_libraries(example_openmp PRIVATE OpenMP::OpenMP_C)
  set_tests_properties(example_openmp PROPERTIES FAIL_REGULAR_EXPRESSION "ran 0 times")
endif()

# Fragments use names that nothing defines, so they are compiled but not linked.
function(pila_add_fragment name source)
  if(MSVC)
    set(flags /std:c17 /Zs /we4013)
  else()
    set(flags -std=c17 -fsyntax-only -Wall -Werror -Wno-unused -Wno-unknown-pragmas)
  endif()
  add_test(NAME ${name} COMMAND ${CMAKE_C_COMPILER} ${flags}
    -I${PROJECT_SOURCE_DIR}/include -I${CMAKE_CURRENT_SOURCE_DIR} ${source})
endfunction()

file(GLOB_RECURSE shown CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/*.c)
pila_read_examples(examples_text ${shown})

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages ITEMS ${CMAKE_CURRENT_SOURCE_DIR}/stale.md)
  pila_extract_blocks(${page} "${examples_text}" programs fragments)
  foreach(source IN LISTS programs fragments)
    cmake_path(GET source STEM name)
    if(source IN_LIST programs)
      pila_add_example(manual_${name} ${source})
    else()
      pila_add_fragment(manual_${name} ${source})
    endif()
  endforeach()
endforeach()

set_tests_properties(manual_stale_1 PROPERTIES
  PASS_REGULAR_EXPRESSION "stale\\.md.7.*pila3_world_leap")
