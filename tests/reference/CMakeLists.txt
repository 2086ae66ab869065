pila_add_test(slerp slerp.c ../draw/canvas.c ../draw/poses.c)
pila_add_test(solve_reference solve.c ../solve/batches.c ../solve/random_joints.c)
