add_library(pila_test_support STATIC allocator.c check.c main.c random.c)
pila_use_project_flags(pila_test_support)
target_include_directories(pila_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(pila_test_support SYSTEM PUBLIC ${CMOCKA_INCLUDE_DIR})
target_link_libraries(pila_test_support PUBLIC pila::pila ${CMOCKA_LIBRARY} Threads::Threads m)

# The include path picks the dimension, as it does in the library.
foreach(dimension 2 3)
  set(target pila_test_support_${dimension}d)
  add_library(${target} STATIC
    digest.c form.c geometry.c joints.c levels.c large_scenes.c mechanics.c play.c play_bodies.c
    play_geometry.c play_joints.c play_levels.c play_queries.c refusal.c saving.c scene.c script.c
    showcase.c space.c)
  pila_use_project_flags(${target})
  target_include_directories(${target} PUBLIC ${dimension}d PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PUBLIC pila_test_support)
endforeach()
