pila_add_test(batch equal_bits.c joints.c mechanics.c memory.c refusals.c batches.c random_joints.c)
