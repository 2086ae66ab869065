pila_add_test(hulls
  hull_building.c hull_checks.c hull_clouds.c hull_mass.c hull_refusals.c hull_simplifying.c)
