pila_add_test(saving round_trips.c refusals.c rollback.c)
foreach(dimension 2 3)
  target_include_directories(saving_${dimension}d_test PRIVATE ${PROJECT_SOURCE_DIR}/src)
endforeach()
