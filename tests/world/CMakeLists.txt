foreach(name
    backends bad_bodies bad_queries bad_worlds bounce broad_phase bulk changes contacts
    corners_crowds corners_locks corners_sleep
    crossing debug_lines deep_overlap events extremes far_away fast_bodies filters float_modes forces
    frames friction handles lists manifolds mass memory queries query_corners resting seams
    sensors sleep snapshots spin threads
    angular_momentum columns heaps heavy_loads impacts independence locks momentum repeated_casts
    contact_forces)
  pila_add_test(${name} ${name}.c)
endforeach()

set_tests_properties(threads_2d threads_3d PROPERTIES LABELS threads)

if(NOT TARGET pila_scenes)
  add_subdirectory(${PROJECT_SOURCE_DIR}/bench/scenes scenes)
endif()
pila_add_plain_test(built_in_scenes built_in_scenes.c)
target_link_libraries(built_in_scenes_test PRIVATE pila_scenes)
