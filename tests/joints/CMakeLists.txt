pila_add_test(joints assemblies.c axes.c breaking.c calls.c chains.c refusals.c with_worlds.c)
