/* What a scene needs to let go of its hulls and compounds. */
#ifndef BENCH_SCENES_GEOMETRY_H
#define BENCH_SCENES_GEOMETRY_H

#include "scenes/scene.h"

void geometry_free(scene_geometry *geometry);

#endif
