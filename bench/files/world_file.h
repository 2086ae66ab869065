/* Saved worlds as scenes: see docs/scene-files.md. All of these stop the tool at an error. */
#ifndef BENCH_FILES_WORLD_FILE_H
#define BENCH_FILES_WORLD_FILE_H

#include "scenes/sim.h"

enum { WORLD_MAGIC_SIZE = 8 };

/* Whether the bytes start as a saved world does. */
bool world_file_is_one(const void *bytes, size_t size);

/* Loads the world, and reads a scene back from it. The scene takes over the bytes, which are from
 * `malloc`. A `dimension` other than 0 must be the world's. `name` is for messages. */
scene world_file_parse(void *bytes, size_t size, int dimension, const char *name);

/* Gives such a scene's surfaces their triangles, which only peers and pictures need. Does nothing
 * to any other scene. */
void world_file_read_surfaces(scene *scene);

void world_file_save(const sim *sim, const char *path);

#endif
