/* A live scene's bodies and contacts, copied out as input for the solver by itself. */
#ifndef BENCH_MEASURE_BATCH_H
#define BENCH_MEASURE_BATCH_H

#include "measure/poses.h"

typedef struct batch {
    motions motions;
    float *inverses; /* four columns: of the mass, and of the inertia about x, y and z */
    void *manifolds; /* of the batch's dimension */
    size_t manifold_count;
    float gravity;
} batch;

/* The manifolds are warm: they carry the impulses of the world's last step, as `settings` would
 * divide them among substeps. */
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

#endif
