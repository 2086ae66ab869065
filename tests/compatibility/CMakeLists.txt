# What was written against a release keeps working. A release's folder is frozen: if a test here
# fails, mend the library or the tool.
add_custom_target(compatibility_programs)

function(pila_add_compatibility_program release name dimension)
  set(target compatibility_${name}_${dimension}d)
  add_executable(${target} ${release}/${name}.c)
  pila_use_project_flags(${target})
  target_compile_options(${target} PRIVATE -Werror)
  target_compile_definitions(${target} PRIVATE DIMENSION=${dimension})
  target_link_libraries(${target} PRIVATE pila::pila)
  add_dependencies(compatibility_programs ${target})
  add_test(NAME ${target} COMMAND ${target} ${ARGN})
endfunction()

foreach(dimension 2 3)
  foreach(name constants functions structs zeroed game)
    pila_add_compatibility_program(0.1 ${name} ${dimension})
  endforeach()
  pila_add_compatibility_program(0.2 saved_worlds ${dimension}
    ${CMAKE_CURRENT_SOURCE_DIR}/0.2/world_${dimension}d.pila)
endforeach()

function(pila_add_compatibility_script name)
  add_test(NAME compatibility_${name} COMMAND ${CMAKE_COMMAND} ${ARGN}
    -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/${name} -P ${CMAKE_CURRENT_SOURCE_DIR}/0.1/${name}.cmake)
endfunction()

if(TARGET pila-bench)
  foreach(name commands scene_files)
    pila_add_compatibility_script(${name} -DTOOL=$<TARGET_FILE:pila-bench>)
  endforeach()
endif()

if(PILA_INSTALL)
  pila_add_compatibility_script(package -DBUILD=${PROJECT_BINARY_DIR})
  set_tests_properties(compatibility_package PROPERTIES LABELS once)
endif()
