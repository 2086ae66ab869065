/* Gathers every kernel into one table. It is compiled once for each dimension and width. */
#include <pila/events.h>

#include "kernels/kernels.h"
#include "names.h"

#include "collide/kernels.inc"
#include "draw/kernels.inc"
#include "query/kernels.inc"
#include "solve/kernels.inc"
#include "world/finish.inc"

#define BYTES(type) (FLOATS(type) * sizeof(float))

const pila_kernels PILA_KERNEL_TABLE = {
    .lanes = LANES,
    .sizes = {.columns = BYTES(body_columns),
              .collider = BYTES(collider),
              .displacement = BYTES(displacement_record),
              .bounds = BYTES(bounds_record),
              .manifold = BYTES(manifold),
              .tree_boxes = 2 * BLOCK * BYTES(bounds),
              .hit = sizeof(PILA_N(hit)),
              .floats_before_velocity = FLOATS_BEFORE(collider, transform.velocity),
              .floats_before_forces = FLOATS_BEFORE(manifold, cached.forces),
              .points = POINTS},
    .collide = COLLIDE_KERNELS,
    .solve = SOLVE_KERNELS,
    .finish = FINISH_KERNELS,
    .draw = DRAW_KERNELS,
    .query = QUERY_KERNELS,
};
