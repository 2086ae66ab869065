pila_add_plain_test(clock clock.c)
pila_add_test(interpolate interpolate.c interpolate_refusals.c canvas.c poses.c)
