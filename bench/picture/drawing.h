/* What a picture shows: where each body of a scene stands, and which of its joints hold. */
#ifndef BENCH_PICTURE_DRAWING_H
#define BENCH_PICTURE_DRAWING_H

#include "measure/instances.h"

typedef struct drawing {
    const scene *scene;
    /* For each body, 4 x 4 by columns, at the scale of `sim_drawn_scale`, with y upward. All zeros
     * leave the body out. */
    float (*matrices)[16];
    bool *has_joint;
    pila_quat upright; /* the turn from the world's axes to those of the matrices */
} drawing;

/* The matrices are the last that were written to `instances`. A loaded world draws meshes of its
 * own at scales of its own, so its matrices are made from its poses instead. */
drawing drawing_of_sim(const scene *scene, const sim *sim, const instances *instances);
void drawing_free(drawing *drawing);

#endif
