/* A body as a line of CSV. */
#include "files/rows.h"

#include "files/columns.h"
#include "files/number.h"

static void write_cell(const scene *scene, const scene_body *body, const column *column,
                       FILE *file) {
    if (column->kind != COLUMN_NUMBER) {
        fputs(column_word(column, body, scene->dimension), file);
    } else if (column_fits_shape(column, body->shape)) {
        float value = *(const float *)((const char *)body + column->offset);
        bool is_in_metres = column->unit[0] == 'm';
        char text[32];
        number_write(is_in_metres ? value / scene->units_per_metre : value, text, sizeof text);
        fputs(text, file);
    }
}

static bool is_of_motion(const column *column) {
    size_t first = offsetof(scene_body, motion);
    return column->offset >= first && column->offset < first + sizeof(scene_motion);
}

void row_write(const scene *scene, const scene_body *body, row_extent extent, FILE *file) {
    const char *separator = "";
    for (const column *column = columns; column < columns + COLUMN_COUNT; column++) {
        if (!column_fits_dimension(column, scene->dimension)) continue;
        if (extent == ROW_MOTION && !is_of_motion(column)) continue;
        fputs(separator, file);
        separator = ",";
        if (body)
            write_cell(scene, body, column, file);
        else
            fputs(column->name, file);
    }
    fputc('\n', file);
}
