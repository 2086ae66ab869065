# These call internal routines, which a shared library hides.
if(BUILD_SHARED_LIBS)
  return()
endif()

# Compiles a target as the library's own one-lane sources are compiled.
function(pila_compile_as_library target dimension)
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
    set_property(TARGET ${target} APPEND PROPERTY ${property}
      $<TARGET_PROPERTY:pila${dimension}_calls,${property}>)
  endforeach()
endfunction()

foreach(dimension 2 3)
  set(shim pila_shim_${dimension}d)
  add_library(${shim} STATIC shim.c shim_faults.c shim_tree.c)
  pila_use_project_flags(${shim})
  pila_compile_as_library(${shim} ${dimension})
  target_link_libraries(${shim} PRIVATE pila::pila)
endforeach()

foreach(name collide convex impact maths shapes tree validator)
  set(sources ${name}.c)
  if(name STREQUAL convex)
    list(APPEND sources convex_solids.c)
  endif()
  pila_add_test(inside_${name} ${sources})
  foreach(dimension 2 3)
    target_link_libraries(inside_${name}_${dimension}d_test PRIVATE pila_shim_${dimension}d)
  endforeach()
endforeach()

pila_add_plain_test(inside_records records.c)
pila_compile_as_library(inside_records_test 3)

pila_add_plain_test(inside_teams teams.c)
pila_compile_as_library(inside_teams_test 3)
set_tests_properties(inside_teams PROPERTIES LABELS threads)

add_test(NAME inside_record_sizes COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_C_COMPILER}
  -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/record_sizes.cmake)
