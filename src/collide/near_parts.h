/* Which parts of two solids are near each other. Compiled at one lane. */
#ifndef PILA_COLLIDE_NEAR_PARTS_H
#define PILA_COLLIDE_NEAR_PARTS_H

#include "collide/near_triangles.h"

/* Returns false to end the search. */
typedef bool part_visitor(void *context, uint32_t part_a, uint32_t part_b);

/* Neither is a surface. Visits at least every two parts whose filters pass, and that come within
 * `reach` as b moves past a by `displacement`. Two convex solids are always visited. The order is
 * that of `part_order`. Returns false if it was cut short. */
bool PILA_N(visit_near_parts)(const solid *a, const solid *b, float reach, vec displacement,
                              part_visitor *visit, void *context);

/* The solid with fewer parts leads. */
INLINE bool b_leads(const solid *a, const solid *b) { return part_count_of(b) < part_count_of(a); }

INLINE uint32_t part_order(bool b_first, uint32_t part_a, uint32_t part_b) {
    return b_first ? part_b << 16 | part_a : part_a << 16 | part_b;
}

/* The same for any two solids, with a surface's triangles for its parts, in no set order. Two
 * surfaces never meet. */
bool PILA_N(visit_near_pieces)(const pila_surface_kernels *kernels, const solid *a, const solid *b,
                               float reach, vec displacement, part_visitor *visit, void *context);

/* Whether any two pieces whose filters pass are separated by no more than `distance`. */
bool PILA_N(solids_within)(const pila_surface_kernels *kernels, const solid *a, const solid *b,
                           float distance, float metre);

#endif
