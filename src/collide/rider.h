/* Colliding riders with surfaces, a few at a time so that their edges fill the lanes. It allocates
 * nothing, however many triangles there are. Compiled at one lane. */
#ifndef PILA_COLLIDE_RIDER_H
#define PILA_COLLIDE_RIDER_H

#include "broad/kernels.h"
#include "collide/near_triangles.h"
#include "collide/rider_kernels.h"

/* A rider has at most so many manifolds with one surface. */
enum { MAX_PATCHES = 2 * AXES };

enum {
    RIDER_POINTS = MAX_PATCHES * POINTS + 16,
    RIDER_EDGES = BLOCK,
    KEPT_BATCHES = 2,
    GROUP_RIDERS = 8
};

/* All that collision reads of a world. */
typedef struct rider_context {
    const pila_store *store;
    const pila_broad_phase *broad;
    const pila_joints *joints;
    const pila_broad_kernels *trees;
    const pila_surface_kernels *surfaces;
    const pila_rider_kernels *riders;
    float metre;
} rider_context;

typedef struct rider_point {
    vec core, normal;
    float separation;
    uint32_t place;
    bool touches;
} rider_point;

typedef struct rider_edge {
    edge_record record;
    uint32_t place;
    bool at_rim;
} rider_edge;

typedef struct rider {
    const rider_context *context;
    uint32_t id, ground_id; /* the first is NONE for the shape of a query */
    convex shape;
    body_transform frame;
    basis ground_axes;
    surface_view view;
    rider_record record;
    float budget; /* the motion for which its points stay good */

    uint32_t point_count, edge_count, batch_count;
    rider_point points[RIDER_POINTS];
    rider_edge edges[RIDER_EDGES];        /* that are yet to be collided */
    triangle_batch batches[KEPT_BATCHES]; /* the first that its search found */
    bool is_lone_rod; /* it is a rod, and near no other surface, through which it might reach under
                         this */
} rider;

INLINE float rod_thickness(rounded_box box) {
    return vec_sum(box.half) - vec_max_component(box.half) + box.radius;
}
INLINE bool is_rod(rounded_box box) { return vec_max_component(box.half) > 4 * rod_thickness(box); }

/* The points that have about one normal and one material, deepest first: a manifold to be. */
typedef struct patch {
    vec normal;
    uint32_t count;
    rider_point points[POINTS];
} patch;

/* Sets a rider up at rest, with its eye at its centre. */
void PILA_N(rider_begin)(rider *own, const rider_context *context, uint32_t ground_id, uint32_t id,
                         const standing_piece *part);

/* Collides it with the faces. Some edges may be left for `riders_finish`. */
void PILA_N(rider_search)(rider *own);

void PILA_N(riders_finish)(rider *riders, uint32_t count);

/* Returns how many there are, and lowers the rider's budget for the points that they leave out. */
uint32_t PILA_N(rider_patches)(rider *own, patch patches[MAX_PATCHES]);

/* ---- ghost_contacts.c ---- */

bool PILA_N(face_point_is_real)(const rider *own, const face_point *point,
                                const triangle_batch *batch);

/* Corrects the normal of one that is nearly so. */
bool PILA_N(edge_contact_is_real)(const rider *own, const rider_edge *edge, edge_contact *contact);

#endif
