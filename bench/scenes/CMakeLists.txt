# The built-in scenes, and one interface to a world of either dimension. They need only Pila and the
# C library, so tests link them on every platform.
add_library(pila_scenes STATIC
  body.c catalogue.c destruction.c drum.c geometry.c jointed.c piles.c rocks.c scene.c schedule.c
  sim.c sim_convert.c sim_joints.c sim_saved.c skyline.c stacks.c terrain.c twins.c
  twins_bystanders.c twins_contacts.c twins_trees.c untidy.c)
target_include_directories(pila_scenes PUBLIC ..)
target_link_libraries(pila_scenes PUBLIC pila::pila $<$<NOT:$<BOOL:${MSVC}>>:m>)
pila_use_project_flags(pila_scenes)
