/* Scenes as CSV files: see docs/scene-files.md. */
#ifndef BENCH_FILES_SCENE_FILE_H
#define BENCH_FILES_SCENE_FILE_H

#include "scenes/scene.h"

#include <stdio.h>

/* Hears each warning, and the error if there is one. */
typedef struct listener {
    void (*hear)(void *context, bool is_error, const char *message);
    void *context;
} listener;

/* A `dimension` of 0 is taken from the columns. On failure the scene is empty. */
bool scene_parse(scene *scene, const void *bytes, size_t size, int dimension, listener listener);

/* What the scene has that CSV cannot hold, or NULL. Gravity and settings are not looked at. */
const char *scene_file_lacks(const scene *scene);

void scene_write(const scene *scene, FILE *file);

/* These print warnings, and stop the tool at an error. A path of "-" reads standard input. What is
 * loaded may also be a saved world. */
scene scene_file_load(const char *path, int dimension);
void scene_file_save(const scene *scene, const char *path);

#endif
