/* A live scene's bodies, contacts and joints, copied out as input for the solver by itself. */
#ifndef BENCH_MEASURE_BATCH_H
#define BENCH_MEASURE_BATCH_H

#include "measure/poses.h"

typedef struct batch {
    motions motions;
    float *inverses; /* four columns: of the mass, and of the inertia about x, y and z */
    void *manifolds; /* of the batch's dimension */
    size_t manifold_count;
    void *joints; /* likewise */
    size_t joint_count;
    pila_vec3 gravity;
    float units_per_metre;
} batch;

/* The manifolds are warm: they carry the impulses of the world's last step, as `settings` would
 * divide them among substeps. The joints are cold, since a world does not tell their impulses. */
batch batch_from_sim(const scene *scene, const sim *sim, const pila_settings *settings);
batch batch_clone(const batch *original);
void batch_free(batch *batch);

/* Undoes any solving of a clone. */
void batch_reset(batch *clone, const batch *original);

/* Of all that a solve reads. */
size_t batch_bytes(const batch *batch);

/* `workspace` may be NULL. */
pila_status batch_solve(batch *batch, const pila_settings *settings, pila_workspace *workspace,
                        bool by_reference);

/* A manifold in its 3D form. */
pila3_manifold batch_get_manifold(const batch *batch, size_t index);

/* What a solve wrote to a joint. */
typedef struct joint_outcome {
    size_t b;
    pila_vec3 force, torque;
} joint_outcome;

joint_outcome batch_get_joint(const batch *batch, size_t index);

#endif
