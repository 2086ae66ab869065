/* Which routines serve which pair of shapes. */
#ifndef PILA_COLLIDE_ROUTINES_INC
#define PILA_COLLIDE_ROUTINES_INC

#include "boxes.inc"
#include "collide/capsules.inc"
#include "collide/spheres.inc"

/* By the kind of the second shape, which is the earlier of the two. */
enum { PAIR_KINDS = 3 };

static const pair_routines routines_by_kind[PAIR_KINDS] = {
    {distance_sphere, collide_sphere},
    {distance_capsule, collide_capsule},
    {distance_boxes, collide_boxes},
};

INLINE uint32_t pair_kind(uint32_t kind_a, uint32_t kind_b) {
    return min_u32(kind_a, kind_b) - SHAPE_SPHERE;
}

#endif
