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
# A pyramid of 0.3 by 0.3 by 0.3 m has a third of that cube's 27 kg, and the table is 0.8 m high.
set_tests_properties(example_shapes PROPERTIES PASS_REGULAR_EXPRESSION "9\\.0 kg, .* at 0\\.80 m")
# 450 N holds 45.9 kg, and the hinge's limit is 1.5 rad.
set_tests_properties(example_joints PROPERTIES
  PASS_REGULAR_EXPRESSION "^the rope broke under 46 kg\n.* at 1\\.50 rad")
# Friction of 0.6 spends a fall of 1.8 m in 3 m from x = 10, less what the knock at the foot takes.
set_tests_properties(example_terrain PROPERTIES
  PASS_REGULAR_EXPRESSION "over ice\n.* on rock, at x = 12\\.")
# It flies for half a second at 3 m/s.
set_tests_properties(example_saving PROPERTIES
  PASS_REGULAR_EXPRESSION "x = 1\\.50\n.* on the same spot")
if(OpenMP_C_FOUND)
  target_link_libraries(example_openmp PRIVATE OpenMP::OpenMP_C)
  set_tests_properties(example_openmp PROPERTIES FAIL_REGULAR_EXPRESSION "ran 0 times")
endif()

file(GLOB_RECURSE shown CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/*.c)
pila_read_examples(examples_text ${shown})
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set(all_fragments "")
foreach(page IN LISTS pages ITEMS ${CMAKE_CURRENT_SOURCE_DIR}/faulty.md)
  pila_extract_blocks(${page} "${examples_text}" programs fragments)
  list(APPEND all_fragments ${fragments})
  foreach(source IN LISTS programs)
    cmake_path(GET source STEM name)
    pila_add_example(manual_${name} ${source})
  endforeach()
endforeach()
# The ball's radius, and its weight.
set_tests_properties(manual_batch_solver_1 PROPERTIES
  PASS_REGULAR_EXPRESSION "at 0\\.50 m, with 9\\.81 N")

include(fragments.cmake)
