pila_add_test(hulls
  hull_building.c hull_checks.c hull_clouds.c hull_mass.c hull_refusals.c hull_simplifying.c)
pila_add_test(shaped_bodies
  centres.c crowds.c lifetimes.c live_changes.c materials.c parts.c reading.c refusals.c resting.c
  rolling.c surfaces.c touches.c)
