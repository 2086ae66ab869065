/* Scene files on disk: loading their bytes, and writing them. */
#include "files/scene_file.h"

#include "cli/fail.h"
#include "files/output.h"
#include "files/rows.h"
#include "files/world_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const size_t largest_text = (size_t)1 << 31;

/* Only text has a limit, so the first bytes are read before the size is judged. */
static char *read_all(FILE *file, const char *path, size_t *size) {
    struct stat status;
    uintmax_t stated =
        fstat(fileno(file), &status) == 0 && status.st_size > 0 ? (uintmax_t)status.st_size : 0;
    char *bytes = NULL;
    size_t capacity = 0, most = largest_text;
    *size = 0;
    do {
        bytes = grow(bytes, *size, &capacity, 1);
        *size += fread(bytes + *size, 1, (capacity <= most ? capacity : most + 1) - *size, file);
        if (ferror(file)) fail("cannot read %s: %s", path, strerror(errno));
        if (world_file_is_one(bytes, *size)) most = SIZE_MAX;
        if (*size > most || stated > most) fail("%s: a scene file has at most 2 GiB", path);
    } while (!feof(file));
    return bytes;
}

static void tell_user(void *path, bool is_error, const char *message) {
    if (is_error) fail("%s: %s", (const char *)path, message);
    complain("%s: warning: %s", (const char *)path, message);
}

scene scene_file_load(const char *path, int dimension) {
    bool is_standard_input = strcmp(path, "-") == 0;
    FILE *file = is_standard_input ? stdin : fopen(path, "rb");
    if (!file) fail("cannot read %s: %s", path, strerror(errno));
    if (is_standard_input) path = "standard input";
    size_t size;
    char *bytes = read_all(file, path, &size);
    fclose(file);
    if (world_file_is_one(bytes, size)) return world_file_parse(bytes, size, dimension, path);
    scene scene;
    scene_parse(&scene, bytes, size, dimension, (listener){tell_user, (void *)path});
    free(bytes);
    return scene;
}

void scene_write(const scene *scene, FILE *file) {
    row_write(scene, NULL, ROW_WHOLE, file);
    for (size_t i = 0; i < scene->count; i++) row_write(scene, &scene->bodies[i], ROW_WHOLE, file);
}

const char *scene_file_lacks(const scene *scene) {
    if (scene->saved) return "contacts or settings";
    if (scene_count_changes(scene) > 0) return "bodies that come and go";
    if (scene->joint_count > 0) return "joints";
    for (size_t i = 0; i < scene->count; i++) {
        const scene_body *body = &scene->bodies[i];
        if (body->geometry) return body->shape == SCENE_SURFACE ? "surfaces" : "hulls or compounds";
        if (scene_body_is_filtered(body)) return "filters or sensors";
    }
    return NULL;
}

void scene_file_save(const scene *scene, const char *path) {
    output output = output_open(path);
    scene_write(scene, output.file);
    output_close(&output);
}
