/* A picture of a scene. */
#ifndef BENCH_PICTURE_RENDER_H
#define BENCH_PICTURE_RENDER_H

#include "picture/drawing.h"

/* Writes a PNG framed on the dynamic bodies. In 3D, walls that would hide them are left out. */
void render_picture(const drawing *drawing, const char *path);

#endif
