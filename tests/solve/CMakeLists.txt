pila_add_test(batch equal_bits.c mechanics.c memory.c refusals.c batches.c)
