# Runs each source in `all_fragments` as a test, in the small game of game.c.

pila_read_text(${CMAKE_CURRENT_SOURCE_DIR}/prelude.h prelude)
string(REPLACE "extern pila3_world *world;" "" prelude "${prelude}")
if(prelude MATCHES "extern [^;]*[*[][^;]*")
  message(FATAL_ERROR "prelude.h has `${CMAKE_MATCH_0}`: declare memory in the fragment that uses it")
endif()

# A fragment may leave its results unused.
if(MSVC)
  set(fragment_flags /std:c17 /we4013)
  set(syntax_only /Zs)
else()
  set(fragment_flags -std=c17 -Wall -Werror -Wno-unused -Wno-unknown-pragmas)
  set(syntax_only -fsyntax-only)
endif()

add_library(manual_fragment_objects OBJECT ${all_fragments})
target_compile_options(manual_fragment_objects PRIVATE ${fragment_flags})
target_include_directories(manual_fragment_objects PUBLIC . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(manual_fragment_objects PUBLIC pila::pila)

add_executable(manual_fragments game.c)
pila_use_project_flags(manual_fragments)
target_link_libraries(manual_fragments PRIVATE manual_fragment_objects)
add_dependencies(examples manual_fragments)

set(names "")
foreach(source IN LISTS all_fragments)
  cmake_path(GET source STEM name)
  string(APPEND names " DO(${name})")
  add_test(NAME manual_${name} COMMAND manual_fragments ${name})
  # A fragment ends before the reader's program would free what it made.
  set_tests_properties(manual_${name} PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0 TIMEOUT 60)
endforeach()
file(CONFIGURE OUTPUT fragments.h CONTENT "#define FOR_EACH_FRAGMENT(DO)@names@\n" @ONLY)

# Pages that are wrong, to show that these tests can fail.
set_tests_properties(manual_faulty_1 PROPERTIES PASS_REGULAR_EXPRESSION "from the wrong place")
set_tests_properties(manual_faulty_2 PROPERTIES PASS_REGULAR_EXPRESSION "set_material: friction")
pila_extract_blocks(${CMAKE_CURRENT_SOURCE_DIR}/stale.md "" programs stale)
add_test(NAME manual_stale_1 COMMAND ${CMAKE_C_COMPILER} ${fragment_flags} ${syntax_only}
  -I${PROJECT_SOURCE_DIR}/include -I${CMAKE_CURRENT_SOURCE_DIR} ${stale})
set_tests_properties(manual_stale_1 PROPERTIES
  PASS_REGULAR_EXPRESSION "stale\\.md.7.*pila3_world_leap")
