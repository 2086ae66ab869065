/* Bundles of 16 pairs, and the colours that let a bundle's contacts be solved at once. */
#ifndef PILA_GRAPH_BUNDLE_H
#define PILA_GRAPH_BUNDLE_H

#include <stdbool.h>

#include "base/index.h"

/* Body b is dynamic in every contact. Where a is not, it is a "ground" contact. */
typedef struct pila_bundle {
    uint32_t pairs[BLOCK];
    uint32_t a[BLOCK], b[BLOCK];
    float budget[BLOCK]; /* how far the two may move past each other before they are looked at again
                          */
} pila_bundle;

/* No two contacts of a colour share a dynamic body, but for the two colours of overflow, which run
 * one contact at a time. Ground contacts run last, so that nothing is left pressed into the ground.
 */
enum { DYNAMIC_OVERFLOW = 23, FIRST_GROUND_COLOUR = 24, GROUND_OVERFLOW = 31, COLOURS = 32 };

static inline bool pila_colour_is_ground(uint32_t colour) { return colour >= FIRST_GROUND_COLOUR; }

static inline bool pila_colour_overflows(uint32_t colour) {
    return colour == DYNAMIC_OVERFLOW || colour == GROUND_OVERFLOW;
}

/* Takes the first colour that neither body has. `of_a` is NULL for a ground contact. */
static inline uint32_t pila_colour_take(uint32_t *of_a, uint32_t *of_b) {
    uint32_t taken = *of_b | (of_a ? *of_a : first_bits(FIRST_GROUND_COLOUR));
    uint32_t colour = lowest_bit(~taken);
    if (pila_colour_overflows(colour)) return colour;
    if (of_a) *of_a |= 1u << colour;
    *of_b |= 1u << colour;
    return colour;
}

#endif
