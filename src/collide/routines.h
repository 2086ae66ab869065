/* Which routine collides which two kinds of shape. */
#ifndef PILA_COLLIDE_ROUTINES_H
#define PILA_COLLIDE_ROUTINES_H

#include "collide/pair.h"

/* A routine may serve several pairings, which then fill its lanes together. */
typedef enum routine_index {
    ROUTINE_SPHERE,
    ROUTINE_CAPSULE,
    ROUTINE_BOXES,
    PLAIN_ROUTINES, /* those above need only rounded boxes */
    ROUTINE_HULL_BOX = PLAIN_ROUTINES,
    ROUTINE_HULLS,
    ROUTINE_HULL_CYLINDER,
    ROUTINE_CYLINDER_BOX,
    ROUTINE_CYLINDERS,
    ROUTINES
} routine_index;

extern const pair_routines KERNEL_UNIT(spheres), KERNEL_UNIT(capsules), KERNEL_UNIT(boxes),
    KERNEL_UNIT(convex);

static const pair_routines *const all_routines[ROUTINES] = {
    [ROUTINE_SPHERE] = &KERNEL_UNIT(spheres),      [ROUTINE_CAPSULE] = &KERNEL_UNIT(capsules),
    [ROUTINE_BOXES] = &KERNEL_UNIT(boxes),         [ROUTINE_HULL_BOX] = &KERNEL_UNIT(convex),
    [ROUTINE_HULLS] = &KERNEL_UNIT(convex),        [ROUTINE_HULL_CYLINDER] = &KERNEL_UNIT(convex),
    [ROUTINE_CYLINDER_BOX] = &KERNEL_UNIT(convex), [ROUTINE_CYLINDERS] = &KERNEL_UNIT(convex),
};

/* By the kinds of the first shape and the second. The first is of the later kind, and each row runs
 * from the sphere to that kind. */
static const uint8_t routine_by_kinds[PILA_SHAPE_COMPOUND][PILA_SHAPE_HULL] = {
    [PILA_SHAPE_SPHERE] = {ROUTINE_SPHERE},
    [PILA_SHAPE_CAPSULE] = {ROUTINE_SPHERE, ROUTINE_CAPSULE},
    [PILA_SHAPE_BOX] = {ROUTINE_SPHERE, ROUTINE_CAPSULE, ROUTINE_BOXES},
    [PILA_SHAPE_CYLINDER] = {ROUTINE_CYLINDER_BOX, ROUTINE_CYLINDER_BOX, ROUTINE_CYLINDER_BOX,
                             ROUTINE_CYLINDERS},
    [PILA_SHAPE_HULL] = {ROUTINE_HULL_BOX, ROUTINE_HULL_BOX, ROUTINE_HULL_BOX,
                         ROUTINE_HULL_CYLINDER, ROUTINE_HULLS},
};

typedef struct pairing {
    routine_index routine;
    bool flipped; /* the routine takes body b as its first shape */
} pairing;

/* Of two convex kinds. */
INLINE pairing pairing_of(uint32_t kind_a, uint32_t kind_b) {
    ASSERT(min_u32(kind_a, kind_b) > 0 && max_u32(kind_a, kind_b) < PILA_SHAPE_COMPOUND);
    return (pairing){
        routine_by_kinds[max_u32(kind_a, kind_b)][min_u32(kind_a, kind_b) - PILA_SHAPE_SPHERE],
        kind_b > kind_a};
}

/* The kind that a `convex_side` counts a shape as. */
INLINE int side_kind(int kind) { return kind < PILA_SHAPE_BOX ? PILA_SHAPE_BOX : kind; }

#endif
