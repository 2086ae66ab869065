/* Bundles, and the colours and classes that let a bundle's constraints be solved side by side. */
#ifndef PILA_GRAPH_BUNDLE_H
#define PILA_GRAPH_BUNDLE_H

#include "base/memory.h"

/* Up to 16 constraints, or pairs that do not touch, each in a lane. Body b of a constraint is
 * dynamic. Where body a is static or kinematic, it is called the ground. */
typedef struct pila_bundle {
    uint32_t items[BLOCK];
    uint32_t a[BLOCK], b[BLOCK];
    /* The relative motion after which the two are collided again. A joint has none while it may be
     * strained. */
    float budget[BLOCK];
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

/* Copies one place over another, and returns its item. */
static inline uint32_t pila_bundle_move(pila_bundles *list, uint32_t to, uint32_t from) {
    const pila_bundle *bundle = &list->at[from / BLOCK];
    uint32_t lane = from % BLOCK;
    pila_bundle_put(list, to, bundle->items[lane], (uint32_t[]){bundle->a[lane], bundle->b[lane]},
                    bundle->budget[lane]);
    return bundle->items[lane];
}

/* Constraints of one class have the same kind of solver row, so that their lanes do equal work.
 * kernels/table.c names the kernels of each. */
typedef enum pila_row_class {
    ROW_POINT,
    ROW_FACE,
    ROW_PIVOT,  /* a joint that only pins two points together */
    ROW_SWIVEL, /* one that also has rules for its turns */
    ROW_JOINT,  /* any other */
    ROW_CLASSES
} pila_row_class;

/* Those of contacts come first. */
enum { CONTACT_CLASSES = ROW_PIVOT, JOINT_CLASSES = ROW_CLASSES - CONTACT_CLASSES };

/* The constraints of one colour can be solved side by side, since no two of them share a dynamic
 * body, or a copy of a hub (graph/colours.h). Ground colours run last, so that nothing is left
 * pressed into the ground. */
enum { FIRST_GROUND_COLOUR = 32, COLOURS = 48 };

/* A bit for each colour. */
typedef uint64_t pila_colour_set;

/* A pass runs the dynamic colours, and then the ground colours. */
typedef enum pila_phase { PHASE_DYNAMIC, PHASE_GROUND, PHASES } pila_phase;

static inline bool pila_colour_is_ground(uint32_t colour) { return colour >= FIRST_GROUND_COLOUR; }

static inline pila_colour_set pila_colour_bit(uint32_t colour) {
    return (pila_colour_set)1 << colour;
}

static inline pila_colour_set pila_phase_colours(pila_phase phase) {
    pila_colour_set dynamic = pila_colour_bit(FIRST_GROUND_COLOUR) - 1;
    return phase == PHASE_DYNAMIC ? dynamic : pila_colour_bit(COLOURS) - 1 - dynamic;
}

static inline uint32_t pila_colour_count(pila_colour_set colours) {
    return count_bits((uint32_t)colours) + count_bits((uint32_t)(colours >> 32));
}

/* Removes the first colour of a set that is not empty, and returns it. */
static inline uint32_t pila_colour_pop(pila_colour_set *colours) {
    uint32_t low = (uint32_t)*colours;
    uint32_t colour = low ? lowest_bit(low) : 32 + lowest_bit((uint32_t)(*colours >> 32));
    *colours &= *colours - 1;
    return colour;
}

/* A tile has a list for each class within each colour. They are numbered class by class. */
enum { CONTACT_LISTS = CONTACT_CLASSES * COLOURS, LISTS = ROW_CLASSES * COLOURS };

static inline uint32_t pila_list_index(uint32_t colour, uint32_t row_class) {
    return row_class * COLOURS + colour;
}

#endif
