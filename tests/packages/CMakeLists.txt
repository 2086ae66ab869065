# Each way to link Pila, tried by a program outside the checkout.
set(ways headers shared subdirectory fetch_content)
if(NOT BUILD_SHARED_LIBS)
  list(APPEND ways static)
endif()
foreach(way IN LISTS ways)
  add_test(NAME package_${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${way})
  set_tests_properties(package_${way} PROPERTIES LABELS once TIMEOUT 600 ENVIRONMENT
    "PILA_BUILD=${PROJECT_BINARY_DIR};PILA_VERSION=${PROJECT_VERSION};SIMDE=${SIMDE_INCLUDE_DIR}")
endforeach()

# Each of these builds the library on one core, so they start first and the short tests fill the gaps.
set_tests_properties(package_shared package_subdirectory package_fetch_content PROPERTIES COST 100)
