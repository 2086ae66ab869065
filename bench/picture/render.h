/* A picture of a scene, from nothing but its instance matrices. */
#ifndef BENCH_PICTURE_RENDER_H
#define BENCH_PICTURE_RENDER_H

#include "measure/instances.h"

/* Writes a PNG framed on the dynamic bodies. In 3D, walls that would hide them are left out. */
void render_picture(const instances *instances, int dimension, const char *path);

#endif
