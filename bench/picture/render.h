/* A picture of a scene, from nothing but its instance matrices and its geometry. */
#ifndef BENCH_PICTURE_RENDER_H
#define BENCH_PICTURE_RENDER_H

#include "measure/instances.h"

/* Writes a PNG framed on the dynamic bodies. In 3D, walls that would hide them are left out. Of the
 * scene it reads only the dimension and the geometry. */
void render_picture(const instances *instances, const scene *scene, const char *path);

#endif
