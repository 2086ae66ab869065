add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DSOURCES=${PROJECT_SOURCE_DIR}/src
  -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
add_test(NAME layers_planted COMMAND ${CMAKE_COMMAND} -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/planted
  -P ${CMAKE_CURRENT_SOURCE_DIR}/planted.cmake)
set_tests_properties(layers layers_planted PROPERTIES LABELS once)
