/* Gathers the units of kernels of one dimension and width into a table. */
#include <pila/events.h>

#include "bodies/columns.h"
#include "collide/patch_record.h"
#include "collide/rider_kernels.h"
#include "contacts/manifold.h"
#include "joints/record.h"
#include "kernels/kernels.h"
#include "lanes/unit.h"
#include "names.h"
#include "query/capsule.h"

extern const pila_broad_kernels KERNEL_UNIT(broad);
extern const pila_collide_kernels KERNEL_UNIT(narrow_phase);
extern const pila_surface_kernels KERNEL_UNIT(surfaces);
extern const pila_rider_kernels KERNEL_UNIT(riders);
extern const pila_body_kernels KERNEL_UNIT(bodies);
extern const pila_row_kernels KERNEL_UNIT(point_rows), KERNEL_UNIT(face_rows),
    KERNEL_UNIT(pivot_rows), KERNEL_UNIT(swivel_rows), KERNEL_UNIT(ruled_rows);
extern const pila_publish_kernels KERNEL_UNIT(publish);
extern const pila_draw_kernels KERNEL_UNIT(draw);
extern const pila_query_kernels KERNEL_UNIT(query);
extern const pila_capsule_kernels KERNEL_UNIT(capsule);

#define BYTES(type) (FLOATS(type) * sizeof(float))

const pila_kernels KERNEL_UNIT(kernels) = {
    .lanes = LANES,
    .sizes = {.columns = BYTES(body_columns),
              .collider = BYTES(collider),
              .displacement = BYTES(displacement_record),
              .bounds = BYTES(bounds_record),
              .manifold = BYTES(manifold),
              .tree_boxes = 2 * BLOCK * BYTES(bounds),
              .joint_rules = JOINT_AXES * BYTES(axis_record),
              .hit = sizeof(PILA_N(hit)),
              .patch = BYTES(patch_record),
              .floats_before_velocity = FLOATS_BEFORE(collider, transform.velocity),
              .floats_before_shape = FLOATS_BEFORE(collider, transform.shape)},
    .broad = &KERNEL_UNIT(broad),
    .collide = &KERNEL_UNIT(narrow_phase),
    .surfaces = &KERNEL_UNIT(surfaces),
    .riders = &KERNEL_UNIT(riders),
    .solve = {.bodies = &KERNEL_UNIT(bodies),
              .rows =
                  {
                      [ROW_POINT] = &KERNEL_UNIT(point_rows),
                      [ROW_FACE] = &KERNEL_UNIT(face_rows),
                      [ROW_PIVOT] = &KERNEL_UNIT(pivot_rows),
                      [ROW_SWIVEL] = &KERNEL_UNIT(swivel_rows),
                      [ROW_JOINT] = &KERNEL_UNIT(ruled_rows),
                  }},
    .publish = &KERNEL_UNIT(publish),
    .draw = &KERNEL_UNIT(draw),
    .query = &KERNEL_UNIT(query),
    .capsule = &KERNEL_UNIT(capsule),
    .lend_mass = PILA_N(lend_mass),
    .share_hubs = PILA_N(share_hubs),
    .find_assemblies = PILA_N(find_assemblies),
};
