pila_add_test(levels gliding.c resting.c tunnelling.c)
