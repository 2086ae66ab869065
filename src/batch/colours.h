/* Colouring a batch. Constraints that find no colour overflow into the last one of their phase,
 * which is solved one at a time: by class, and then in the order given. So a batch is always plain
 * Gauss-Seidel. */
#ifndef PILA_BATCH_COLOURS_H
#define PILA_BATCH_COLOURS_H

#include "graph/bundle.h"

static inline pila_colour_set pila_batch_overflow_colours(void) {
    return pila_colour_bit(FIRST_GROUND_COLOUR - 1) | pila_colour_bit(COLOURS - 1);
}

/* Takes the first colour that neither body has. `of_a` is NULL if body a is the ground. */
static inline uint32_t pila_batch_take_colour(pila_colour_set *of_a, pila_colour_set *of_b) {
    pila_colour_set unused = ~(*of_b | (of_a ? *of_a : pila_phase_colours(PHASE_DYNAMIC)));
    uint32_t colour = pila_colour_pop(&unused);
    pila_colour_set taken = pila_colour_bit(colour) & ~pila_batch_overflow_colours();
    if (of_a) *of_a |= taken;
    *of_b |= taken;
    return colour;
}

#endif
