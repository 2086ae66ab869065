pila_add_test(levels building.c casts.c characters.c gliding.c overlaps.c rays.c resting.c
  tunnelling.c with_worlds.c)
