/* Which routine collides which two kinds of shape. */
#ifndef PILA_COLLIDE_ROUTINES_H
#define PILA_COLLIDE_ROUTINES_H

#include "collide/pair.h"
#include "shapes/kind.h"

/* A routine may serve several pairings, which then fill its lanes together. */
typedef enum routine_index {
    ROUTINE_SPHERE,
    ROUTINE_CAPSULE,
    ROUTINE_BOXES,
    ROUTINES
} routine_index;

extern const pair_routines KERNEL_UNIT(spheres), KERNEL_UNIT(capsules), KERNEL_UNIT(boxes);

static const pair_routines *const all_routines[ROUTINES] = {
    [ROUTINE_SPHERE] = &KERNEL_UNIT(spheres),
    [ROUTINE_CAPSULE] = &KERNEL_UNIT(capsules),
    [ROUTINE_BOXES] = &KERNEL_UNIT(boxes),
};

/* By the kinds of the first shape and the second. The first is of the later kind. */
static const uint8_t routine_by_kinds[SHAPE_KINDS][SHAPE_KINDS] = {
    [PILA_SHAPE_SPHERE] = {[PILA_SHAPE_SPHERE] = ROUTINE_SPHERE},
    [PILA_SHAPE_CAPSULE] =
        {[PILA_SHAPE_SPHERE] = ROUTINE_SPHERE, [PILA_SHAPE_CAPSULE] = ROUTINE_CAPSULE},
    [PILA_SHAPE_BOX] = {[PILA_SHAPE_SPHERE] = ROUTINE_SPHERE,
                        [PILA_SHAPE_CAPSULE] = ROUTINE_CAPSULE,
                        [PILA_SHAPE_BOX] = ROUTINE_BOXES},
};

typedef struct pairing {
    routine_index routine;
    bool flipped; /* the routine takes body b as its first shape */
} pairing;

INLINE pairing pairing_of(uint32_t kind_a, uint32_t kind_b) {
    ASSERT(shape_kind_is_known((int)kind_a) && shape_kind_is_known((int)kind_b));
    return (pairing){routine_by_kinds[max_u32(kind_a, kind_b)][min_u32(kind_a, kind_b)],
                     kind_b > kind_a};
}

#endif
