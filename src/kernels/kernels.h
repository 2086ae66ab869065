/* The table of kernels for one dimension and one back end. */
#ifndef PILA_KERNELS_KERNELS_H
#define PILA_KERNELS_KERNELS_H

#include <pila/common.h>

#include "broad/kernels.h"
#include "collide/kernels.h"
#include "draw/kernels.h"
#include "loads/assemblies.h"
#include "loads/hub_shares.h"
#include "publish/tile_job.h"
#include "query/kernels.h"
#include "solve/task.h"

/* The sizes of the records that depend on the dimension, for code that is compiled only once. */
typedef struct pila_record_sizes {
    size_t columns, collider, displacement, bounds, manifold, tree_boxes, joint_rules, hit,
        patch;                                          /* in bytes */
    size_t floats_before_velocity, floats_before_shape; /* in a collider */
} pila_record_sizes;

typedef struct pila_kernels {
    uint32_t lanes;
    pila_record_sizes sizes;
    const pila_broad_kernels *broad;
    const pila_collide_kernels *collide;
    const struct pila_surface_kernels *surfaces;
    const struct pila_rider_kernels *riders;
    pila_solve_kernels solve;
    const pila_publish_kernels *publish;
    const pila_draw_kernels *draw;
    const pila_query_kernels *query;
    const struct pila_capsule_kernels *capsule;
    uint32_t (*lend_mass)(const pila_load_task *task);
    void (*share_hubs)(const pila_load_task *loads, pila_tile_task *task);
    uint32_t (*find_assemblies)(pila_assemblies *found);
} pila_kernels;

/* `backend` has passed pila_check_backend. */
const pila_kernels *pila3_kernels_for(pila_backend backend);
const pila_kernels *pila2_kernels_for(pila_backend backend);

#endif
