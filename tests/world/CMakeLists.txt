foreach(name
    angular_momentum backends bad_bodies bad_queries bad_worlds bounce broad_phase bulk bursts
    changes columns contact_forces contacts corners_locks corners_many_bodies corners_sleep
    debug_lines deep_overlap events extremes far_away fast_bodies filters float_modes forces frames
    friction handles heaps heavy_loads hub_changes hubs impacts independence lists locks manifolds
    mass memory momentum parked_pairs queries query_corners repeated_casts resting seams sensors
    sleep snapshots spin stats tree_upkeep tunnelling)
  pila_add_test(${name} ${name}.c)
endforeach()

pila_add_test(threads threads.c threads_geometry.c threads_joints.c threads_levels.c)
set_tests_properties(threads_2d threads_3d PROPERTIES LABELS threads)

if(NOT TARGET pila_scenes)
  add_subdirectory(${PROJECT_SOURCE_DIR}/bench/scenes scenes)
endif()
pila_add_plain_test(built_in_scenes built_in_scenes.c)
target_link_libraries(built_in_scenes_test PRIVATE pila_scenes)
