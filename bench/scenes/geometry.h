/* What passes between a scene's lists and the makers of its geometry. */
#ifndef BENCH_SCENES_GEOMETRY_H
#define BENCH_SCENES_GEOMETRY_H

#include "scenes/scene.h"

/* An empty one, which the scene owns from now on, finished or not; or NULL. */
scene_geometry *scene_add_geometry(scene *scene, scene_shape shape);

void geometry_free(scene_geometry *geometry);

#endif
