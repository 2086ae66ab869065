/* A pen draws debug lines through the caller's function. Compiled at one lane. */
#ifndef PILA_SHAPES_PEN_H
#define PILA_SHAPES_PEN_H

#include <pila/query.h>

#include "convert.h"

/* A pen takes points in a local frame, `origin` and `axes`, and draws them in world coordinates. */
typedef struct pen {
    pila_call *call;
    PILA_N(line_callback) *line;
    void *context;
    vec origin;
    basis axes;
    uint32_t colour;
} pen;

void PILA_N(pen_draw_line)(const pen *with, vec from, vec to);
void PILA_N(pen_draw_box)(const pen *with, vec lower, vec upper);

/* Half a circle, from `side` over `top` to the other side. */
void PILA_N(pen_draw_arch)(const pen *with, vec centre, vec side, vec top);

INLINE void pen_draw_ring(const pen *with, vec centre, vec side, vec top) {
    PILA_N(pen_draw_arch)(with, centre, side, top);
    PILA_N(pen_draw_arch)(with, centre, side, vec_negate(top));
}

#endif
