/* A loaded world's shapes, read back into a scene. */
#ifndef BENCH_FILES_WORLD_SHAPES_H
#define BENCH_FILES_WORLD_SHAPES_H

#include "scenes/scene.h"

/* Start it zeroed but for `scene`. */
typedef struct shape_reader {
    scene *scene;
    void *known; /* a `tsearch` tree of the scene's geometries, by Pila's pointer */
} shape_reader;

/* Sets the body's shape. Geometry is added to the scene the first time that it is met. */
void shape_read_flat(shape_reader *reader, pila2_shape shape, scene_body *body);
void shape_read_solid(shape_reader *reader, pila3_shape shape, scene_body *body);

/* The scene keeps the geometry. */
void shape_reader_free(shape_reader *reader);

#endif
