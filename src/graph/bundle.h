/* Bundles, and the colours and classes that let a bundle's constraints be solved side by side. */
#ifndef PILA_GRAPH_BUNDLE_H
#define PILA_GRAPH_BUNDLE_H

#include "base/memory.h"

/* Up to 16 constraints, or pairs that do not touch, each in a lane. Body b of a constraint is
 * dynamic. Where body a is static or kinematic, it is called the ground. */
typedef struct pila_bundle {
    uint32_t items[BLOCK];
    uint32_t a[BLOCK], b[BLOCK];
    float budget[BLOCK]; /* the relative motion after which the two are collided again */
} pila_bundle;

typedef PILA_ARRAY(pila_bundle) pila_bundles;

static inline void pila_bundle_put(pila_bundles *list, uint32_t place, uint32_t item,
                                   const uint32_t bodies[2], float budget) {
    ASSERT(place / BLOCK < list->count && list->count <= list->capacity);
    pila_bundle *bundle = &list->at[place / BLOCK];
    bundle->items[place % BLOCK] = item;
    bundle->a[place % BLOCK] = bodies[0];
    bundle->b[place % BLOCK] = bodies[1];
    bundle->budget[place % BLOCK] = budget;
}

/* Constraints of one class have the same kind of solver row, so that their lanes do equal work.
 * kernels/table.c names the kernels of each. */
typedef enum pila_row_class { ROW_POINT, ROW_FACE, ROW_CLASSES } pila_row_class;

/* No two constraints of a colour share a dynamic body, except in the two overflow colours, which
 * run one constraint at a time. Ground colours run last, so that nothing is left pressed into the
 * ground. */
enum { DYNAMIC_OVERFLOW = 23, FIRST_GROUND_COLOUR = 24, GROUND_OVERFLOW = 31, COLOURS = 32 };

static inline bool pila_colour_is_ground(uint32_t colour) { return colour >= FIRST_GROUND_COLOUR; }

static inline bool pila_colour_overflows(uint32_t colour) {
    return colour == DYNAMIC_OVERFLOW || colour == GROUND_OVERFLOW;
}

/* Takes the first colour that neither body has. `of_a` is NULL if body a is the ground. */
static inline uint32_t pila_colour_take(uint32_t *of_a, uint32_t *of_b) {
    uint32_t taken = *of_b | (of_a ? *of_a : first_bits(FIRST_GROUND_COLOUR));
    uint32_t colour = lowest_bit(~taken);
    if (pila_colour_overflows(colour)) return colour;
    if (of_a) *of_a |= 1u << colour;
    *of_b |= 1u << colour;
    return colour;
}

/* A static body takes the last ground colour that is free, so that it has the last word over a
 * kinematic one, which would otherwise press a body through the floor. */
static inline uint32_t pila_colour_take_static(uint32_t *of_b) {
    for (uint32_t colour = GROUND_OVERFLOW - 1; colour >= FIRST_GROUND_COLOUR; colour--) {
        if (*of_b >> colour & 1) continue;
        *of_b |= 1u << colour;
        return colour;
    }
    return GROUND_OVERFLOW;
}

/* A tile has a list for each class within each colour. They are numbered class by class. */
enum { LISTS = ROW_CLASSES * COLOURS };

/* The order within an overflow colour is part of the result, so it has one list, of the class that
 * can hold any contact. */
static inline uint32_t pila_list_index(uint32_t colour, uint32_t row_class) {
    return (pila_colour_overflows(colour) ? (uint32_t)ROW_FACE : row_class) * COLOURS + colour;
}

#endif
