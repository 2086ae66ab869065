/* Scene files on disk: loading their bytes, and writing them. */
#include "files/scene_file.h"

#include "cli/fail.h"
#include "files/columns.h"
#include "files/number.h"
#include "files/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const size_t largest_file = (size_t)1 << 31;

static char *read_all(FILE *file, const char *path, size_t *size) {
    struct stat status;
    bool is_too_large = fstat(fileno(file), &status) == 0 && status.st_size > 0 &&
                        (uintmax_t)status.st_size > largest_file;
    char *bytes = NULL;
    size_t capacity = 0;
    *size = 0;
    while (!is_too_large && !feof(file)) {
        bytes = grow(bytes, *size, &capacity, 1);
        size_t room = capacity <= largest_file ? capacity : largest_file + 1;
        *size += fread(bytes + *size, 1, room - *size, file);
        if (ferror(file)) fail("cannot read %s: %s", path, strerror(errno));
        is_too_large = *size > largest_file;
    }
    if (is_too_large) fail("%s: a scene file has at most 2 GiB", path);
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
    scene scene;
    scene_parse(&scene, bytes, size, dimension, (listener){tell_user, (void *)path});
    free(bytes);
    return scene;
}

static void write_cell(const column *column, const scene_body *body, int dimension, FILE *file) {
    if (column->kind != COLUMN_NUMBER) {
        fputs(column_word(column, body, dimension), file);
    } else if (column_fits_shape(column, body->shape)) {
        char text[32];
        number_write(*(const float *)((const char *)body + column->offset), text, sizeof text);
        fputs(text, file);
    }
}

/* With no body, the header. */
static void write_row(const scene_body *body, int dimension, FILE *file) {
    for (const column *column = columns; column < columns + COLUMN_COUNT; column++) {
        if (!column_fits_dimension(column, dimension)) continue;
        if (column != columns) fputc(',', file);
        if (body)
            write_cell(column, body, dimension, file);
        else
            fputs(column->name, file);
    }
    fputc('\n', file);
}

void scene_write(const scene *scene, FILE *file) {
    write_row(NULL, scene->dimension, file);
    for (size_t i = 0; i < scene->count; i++) write_row(&scene->bodies[i], scene->dimension, file);
}

void scene_file_save(const scene *scene, const char *path) {
    if (scene_count_changes(scene) > 0)
        fail("cannot save %s: a scene file has no bodies that come and go", path);
    if (scene_has_surfaces(scene)) fail("cannot save %s: a scene file has no surfaces", path);
    if (scene_has_complex_shapes(scene))
        fail("cannot save %s: a scene file has no cylinders, hulls or compounds", path);
    if (scene->joint_count > 0) fail("cannot save %s: a scene file has no joints", path);
    output output = output_open(path);
    scene_write(scene, output.file);
    output_close(&output);
}
