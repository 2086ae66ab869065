/* Writing the columns of a scene file. */
#ifndef BENCH_FILES_ROWS_H
#define BENCH_FILES_ROWS_H

#include "scenes/scene.h"

#include <stdio.h>

typedef enum row_extent { ROW_WHOLE, ROW_MOTION } row_extent;

/* Writes a body in metres, whatever its scene's units, and ends the line. With no body it writes
 * the header. */
void row_write(const scene *scene, const scene_body *body, row_extent extent, FILE *file);

#endif
