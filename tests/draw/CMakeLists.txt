pila_add_plain_test(clock clock.c)
pila_add_test(interpolate interpolate.c interpolate_refusals.c canvas.c poses.c)
pila_add_test(groups groups.c kept_buffers.c model.c retries.c canvas.c poses.c)
set_tests_properties(groups_2d groups_3d PROPERTIES LABELS threads)
