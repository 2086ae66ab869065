/* A character's capsule against obstacles, and the kernel that does so for a batch of triangles. */
#ifndef PILA_QUERY_CAPSULE_H
#define PILA_QUERY_CAPSULE_H

#include "shapes/separating_axis.h"
#include "surfaces/kernels.h"

enum { CAPSULE_ROUNDS = 16 };

/* A normal is that of a face if their cosine is above this. */
#define FACE_COSINE 0.999999f

/* A capsule keeps a skin between itself and everything. It stops at that distance from whatever
 * would otherwise come within half of it, and so it passes what it only glides along. Its skin is
 * thinner at an edge, so that the face beside a seam is met first. This is one round of Newton's
 * method for that. It moves `time` on, and returns the lanes that need another.
 */
INLINE mask approach_obstacle(mask active, separating_axis axis, mask on_face, vec travel,
                              real skin, real *time, mask *hits) {
    skin = real_select(on_face, skin, times(skin, 0.7f));
    real closing = negate(vec_dot(travel, axis.normal));
    real room = real_max(sub(axis.separation, halve(skin)),
                         times(add(vec_sum(vec_abs(travel)), skin), 1e-5f));
    mask misses = both(active, at_most(mul(closing, sub(one(), *time)), room));
    *hits = unless(*hits, misses);
    active = both(unless(active, misses), above(axis.separation, times(skin, 1.1f)));
    *time = add(*time, real_select(active, divide(sub(axis.separation, skin), closing), zero()));
    return active;
}

/* A batch of triangles with their planes and sides, in columns, for a capsule to be tried on again
 * and again. */
enum { PREPARED_FLOATS = 2 * AXES * AXES + 2 * AXES };

typedef struct prepared_batch {
    float columns[PREPARED_FLOATS][BLOCK];
    uint32_t places[BLOCK];
    uint32_t count;
    bool two_sided;
} prepared_batch;

/* In the view of the batch. If it does not move, it finds the triangles that are within twice the
 * skin. */
typedef struct capsule_task {
    float centre[AXES], half_axis[AXES], travel[AXES];
    float radius, skin;
    float deepest; /* it is passing through a one-sided triangle that it is further in than this */
    bool moves;
    float limit; /* triangles that it meets later than this, or than another, may be left out */

    /* Out: the lanes that it meets, and for each when, and how. */
    uint32_t lanes;
    float times[BLOCK], gaps[BLOCK], normals[AXES][BLOCK], points[AXES][BLOCK];
} capsule_task;

typedef struct pila_capsule_kernels {
    void (*prepare)(prepared_batch *prepared, const surface_view *view,
                    const triangle_batch *batch);
    void (*meet_triangles)(capsule_task *task, const prepared_batch *batch);
} pila_capsule_kernels;

#endif
