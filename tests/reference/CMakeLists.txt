pila_add_test(slerp slerp.c ../draw/canvas.c ../draw/poses.c)
