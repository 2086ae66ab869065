/* Lines, boxes and arcs. */
#include "shapes/pen.h"

enum { QUARTER_LINES = 6 }; /* in a quarter of a circle */

void PILA_N(pen_draw_line)(const pen *with, vec from, vec to) {
    public_vec ends[2] = {vec_out(vec_add(with->origin, from_basis(with->axes, from))),
                          vec_out(vec_add(with->origin, from_basis(with->axes, to)))};
    pila_float_modes_leave_with(with->call->caller_modes, ends);
    with->line(with->context, ends[0], ends[1], with->colour);
    with->call->caller_modes = pila_float_modes_enter();
}

/* Each bit of `corner` picks the upper side along one axis. */
static vec corner_of(vec lower, vec upper, unsigned corner) {
    float at[AXES];
    for (int axis = 0; axis < AXES; axis++)
        at[axis] = vec_at(corner >> axis & 1 ? upper : lower, axis);
    return vec_splat(at);
}

void PILA_N(pen_draw_box)(const pen *with, vec lower, vec upper) {
    for (unsigned corner = 0; corner < 1u << AXES; corner++)
        for (unsigned bit = 1; bit < 1u << AXES; bit *= 2)
            if (!(corner & bit))
                PILA_N(pen_draw_line)(with, corner_of(lower, upper, corner),
                                      corner_of(lower, upper, corner | bit));
}

/* Half a circle, from `side` over `top` to the other side. */
void PILA_N(pen_draw_arch)(const pen *with, vec centre, vec side, vec top) {
    vec from = vec_add(centre, side);
    for (int i = 1; i <= 2 * QUARTER_LINES; i++) {
        half_angle turned = half_angle_of(PI * (float)(i - QUARTER_LINES) / QUARTER_LINES);
        vec to = vec_add_scaled(vec_sub_scaled(centre, side, turned.sine), top, turned.cosine);
        PILA_N(pen_draw_line)(with, from, to);
        from = to;
    }
}
