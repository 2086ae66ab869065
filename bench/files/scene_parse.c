/* Reads a scene from a file's bytes, and says where and why if it cannot. */
#include "cli/fail.h"
#include "files/columns.h"
#include "files/header.h"
#include "files/number.h"
#include "files/scene_file.h"
#include "files/table.h"
#include "files/text.h"

#include <math.h>
#include <pila/limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define ABSENT SIZE_MAX

enum { MOST_WARNINGS = 20 };

typedef struct reader {
    listener listener;
    int warnings;
    header_place header;
    size_t width;                /* of the header */
    size_t places[COLUMN_COUNT]; /* of each column in a row, or ABSENT */
    int dimension;
    decimal_mark mark;
    table table;
} reader;

typedef enum severity { WARNING, ERROR } severity;

/* Names the row being read, if any, and the column, if it is not NULL. */
__attribute__((format(printf, 4, 5))) static void
tell(reader *reader, severity severity, const column *column, const char *format, ...) {
    if (severity == WARNING && ++reader->warnings > MOST_WARNINGS) return;
    char message[320] = "";
    int used = 0;
    if (column)
        used = snprintf(message, sizeof message, "line %zu, column %zu (%s): ", reader->table.line,
                        reader->places[column - columns] + 1, column->name);
    else if (reader->table.line)
        used = snprintf(message, sizeof message, "line %zu: ", reader->table.line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + used, sizeof message - (size_t)used, format, arguments);
    va_end(arguments);
    text_make_printable(message);
    reader->listener.hear(reader->listener.context, severity == ERROR, message);
}

#define REFUSE(reader, ...) (tell(reader, ERROR, __VA_ARGS__), false)

static const char *cell_of(const reader *reader, const column *column) {
    return table_cell(&reader->table, reader->places[column - columns]);
}

/* ---- The header ---- */

/* Leaves the header as the current row. */
static void open_table(reader *reader) {
    const header_place *header = &reader->header;
    table_open(&reader->table, header->start, strlen(header->start), header->line,
               header->delimiter);
    table_next_row(&reader->table);
}

static bool read_heading(reader *reader, size_t place) {
    const char *heading = table_cell(&reader->table, place);
    const column *column = column_find(heading);
    if (!column && *heading)
        tell(reader, WARNING, NULL, "column %zu, '%.60s', is not part of a scene and is ignored",
             place + 1, heading);
    if (!column) return true;
    size_t earlier = reader->places[column - columns];
    reader->places[column - columns] = place;
    if (earlier != ABSENT)
        return REFUSE(reader, column, "column %zu has this name too", earlier + 1);
    if (!column_has_unit(column, heading))
        return REFUSE(reader, column,
                      "'%.60s' gives another unit than the column's; convert it to "
                      "metres, kilograms, seconds and radians",
                      heading);
    return true;
}

static bool read_header(reader *reader) {
    reader->width = reader->table.cell_count;
    for (int i = 0; i < COLUMN_COUNT; i++) reader->places[i] = ABSENT;
    for (size_t place = 0; place < reader->width; place++)
        if (!read_heading(reader, place)) return false;

    for (int i = 0; i < COLUMN_COUNT && !reader->dimension; i++)
        if (reader->places[i] != ABSENT && columns[i].only_in == 3) reader->dimension = 3;
    if (!reader->dimension) reader->dimension = 2;
    for (int i = 0; i < COLUMN_COUNT; i++)
        if (reader->places[i] != ABSENT && !column_fits_dimension(&columns[i], reader->dimension))
            return REFUSE(reader, &columns[i], "this column is for %dD, and the scene is in %dD",
                          columns[i].only_in, reader->dimension);
    return true;
}

/* ---- Rows ---- */

typedef enum row_kind { ROW_BODY, ROW_BLANK, ROW_NOTE, ROW_HEADER } row_kind;

/* A spreadsheet's sums would otherwise pass for one more body. */
static bool is_totals(const reader *reader) {
    static const char *const labels[] = {"total", "totals", "grand total", "sum"};
    for (size_t i = 0; i < sizeof labels / sizeof *labels; i++)
        if (strcasecmp(table_cell(&reader->table, 0), labels[i]) == 0) return true;
    return false;
}

/* A comment counts as blank. The header comes again where files were joined. */
static row_kind classify_row(const reader *reader) {
    if (is_totals(reader)) return ROW_NOTE;
    bool is_comment = table_cell(&reader->table, 0)[0] == '#';
    bool has_value = false, is_header = true;
    for (int i = 0; i < COLUMN_COUNT; i++) {
        if (reader->places[i] == ABSENT) continue;
        const char *cell = cell_of(reader, &columns[i]);
        if (is_comment && reader->places[i] == 0) return ROW_BLANK;
        has_value |= *cell != '\0';
        is_header = is_header && column_find(cell) == &columns[i];
    }
    if (has_value) return is_header ? ROW_HEADER : ROW_BODY;
    for (size_t i = 0; i < reader->table.cell_count && !is_comment; i++)
        if (*table_cell(&reader->table, i)) return ROW_NOTE;
    return ROW_BLANK;
}

/* The mark that all the file's unmistakable numbers use. If there are none, it is the point,
 * provided that commas stand between the cells and in no number. */
static decimal_mark find_decimal_mark(reader *reader) {
    unsigned marks = MARK_NONE;
    bool is_plain = reader->header.delimiter == ',';
    while (table_next_row(&reader->table)) {
        if (classify_row(reader) != ROW_BODY) continue;
        for (int i = 0; i < COLUMN_COUNT; i++) {
            const char *cell = cell_of(reader, &columns[i]);
            marks |= number_mark(cell);
            is_plain = is_plain && !strchr(cell, ',');
        }
    }
    if (marks == MARK_NONE && is_plain) return MARK_POINT;
    return marks == (MARK_POINT | MARK_COMMA) ? MARK_NONE : (decimal_mark)marks;
}

static bool check_width(reader *reader) {
    const table *table = &reader->table;
    for (size_t i = reader->width; i < table->cell_count; i++)
        if (*table_cell(table, i))
            return REFUSE(reader, NULL,
                          "column %zu holds '%.60s', but the header has only %zu "
                          "columns%s",
                          i + 1, table_cell(table, i), reader->width,
                          reader->header.delimiter == ',' ? "; a number with a comma needs quotes"
                                                          : "");
    for (int i = 0; i < COLUMN_COUNT; i++)
        if (reader->places[i] != ABSENT && reader->places[i] >= table->cell_count) {
            tell(reader, WARNING, NULL,
                 "the row ends after %zu of %zu columns, and the rest take "
                 "their defaults",
                 table->cell_count, reader->width);
            break;
        }
    return true;
}

static bool read_word(reader *reader, const column *column, scene_body *body) {
    const char *cell = cell_of(reader, column);
    int value = column_read_word(column, cell);
    if (value < 0)
        return REFUSE(reader, column, "'%.60s' is not %s", cell,
                      column->kind == COLUMN_TYPE ? "dynamic, static or kinematic"
                                                  : "box, sphere, circle, capsule or cylinder");
    if (column->kind == COLUMN_SHAPE && value == SCENE_CYLINDER && reader->dimension == 2)
        return REFUSE(reader, column,
                      "a cylinder is for 3D, and the scene is in 2D; add a column z, or give --3d");
    if (column->kind == COLUMN_TYPE)
        body->type = (pila_body_type)value;
    else
        body->shape = (scene_shape)value;
    return true;
}

static bool read_number(reader *reader, const column *column, scene_body *body) {
    const char *cell = cell_of(reader, column);
    float *value = (float *)((char *)body + column->offset);
    number_result result = number_read(cell, reader->mark, value);
    if (result == NUMBER_INVALID) return REFUSE(reader, column, "'%.60s' is not a number", cell);
    if (result == NUMBER_AMBIGUOUS)
        return REFUSE(reader, column,
                      "'%.60s' may have decimals or thousands; add a zero if they "
                      "are decimals, or else take the mark out",
                      cell);
    if (!(*value >= column->low && *value <= column->high))
        return REFUSE(reader, column, "%.60s is outside the range from %g to %g%s", cell,
                      column->low, column->high, column->only_in == 2 ? " radians" : "");
    return true;
}

/* With no shape named, it is the first that uses every size that the row gives. */
static bool infer_shape(reader *reader, scene_body *body) {
    unsigned shapes = (1u << SCENE_SHAPE_COUNT) - 1;
    for (const column *column = columns; column < columns + COLUMN_COUNT; column++) {
        if (!*cell_of(reader, column)) continue;
        if (column->kind == COLUMN_SHAPE) return true;
        if (!column->shapes) continue;
        if (!read_number(reader, column, body)) return false;
        shapes &= column->shapes;
        if (!shapes)
            return REFUSE(reader, column, "the row has the sizes of two shapes; name its shape");
    }
    while (!(shapes >> body->shape & 1)) body->shape++;
    return true;
}

static bool check_body(reader *reader, const scene_body *body) {
    pila_quat q = body->motion.rotation;
    float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    if (fabsf(length - 1) > 0.0099f)
        return REFUSE(reader, NULL, "the rotation in qx, qy, qz and qw has length %g, not 1",
                      length);
    if (body->shape == SCENE_CYLINDER && body->half_height < PILA_MIN_HALF_SIZE)
        return REFUSE(reader, NULL, "a cylinder's half_height is at least %g, not %g",
                      PILA_MIN_HALF_SIZE, body->half_height);
    float mass = scene_body_mass(body, reader->dimension);
    bool needs_mass = body->type == PILA_BODY_DYNAMIC || body->mass > 0;
    if (needs_mass && !(mass >= PILA_MIN_MASS && mass <= PILA_MAX_MASS))
        return REFUSE(reader, NULL, "the %s is %g kg, outside the range from %g to %g",
                      body->mass > 0 ? "mass" : "mass that density and size give", mass,
                      PILA_MIN_MASS, PILA_MAX_MASS);
    return true;
}

/* The shape's column comes before those of the sizes. */
static bool read_body(reader *reader, scene_body *body) {
    *body = scene_body_default();
    if (!check_width(reader) || !infer_shape(reader, body)) return false;
    for (const column *column = columns; column < columns + COLUMN_COUNT; column++) {
        if (!*cell_of(reader, column) || !column_fits_shape(column, body->shape)) continue;
        if (!(column->kind == COLUMN_NUMBER ? read_number : read_word)(reader, column, body))
            return false;
    }
    return check_body(reader, body);
}

/* Of a row that follows a header: whether it gives a column's unit, or else nothing that a body
 * could have. */
static bool is_row_of_units(const reader *reader) {
    bool has_value = false, has_unit = false, has_text = false;
    for (const column *column = columns; column < columns + COLUMN_COUNT; column++) {
        const char *cell = cell_of(reader, column);
        if (!*cell) continue;
        if (column->kind != COLUMN_NUMBER && column_read_word(column, cell) >= 0) return false;
        if (column->kind != COLUMN_NUMBER) continue;
        float value;
        bool is_number = number_read(cell, MARK_POINT, &value) == NUMBER_OK;
        has_value |= is_number;
        has_text |= !is_number;
        has_unit |= *column->unit && column_is_unit(column, cell);
    }
    return has_unit || (has_text && !has_value);
}

static bool check_units(reader *reader) {
    for (const column *column = columns; column < columns + COLUMN_COUNT; column++) {
        const char *cell = cell_of(reader, column);
        bool is_left_out = !*cell || strcmp(cell, "-") == 0;
        if (column->kind == COLUMN_NUMBER && !is_left_out && !column_is_unit(column, cell))
            return REFUSE(reader, column,
                          "'%.60s' is not this column's unit, and the row is no body; convert "
                          "values to metres, kilograms, seconds and radians, or delete the row",
                          cell);
    }
    return true;
}

static bool read_bodies(reader *reader, scene *scene) {
    bool follows_header = true;
    while (table_next_row(&reader->table)) {
        row_kind kind = classify_row(reader);
        if (kind == ROW_NOTE)
            tell(reader, WARNING, NULL, "the row is a note or a total, and is ignored");
        follows_header |= kind == ROW_HEADER;
        if (kind != ROW_BODY) continue;
        bool has_units = follows_header && is_row_of_units(reader);
        follows_header = false;
        if (has_units && !check_units(reader)) return false;
        if (has_units) continue;
        if (scene->count == PILA_MAX_BODIES)
            return REFUSE(reader, NULL, "a scene has at most %d bodies", PILA_MAX_BODIES);
        scene_body body;
        if (!read_body(reader, &body)) return false;
        scene_add(scene, body);
        if (scene->out_of_memory) fail("out of memory");
    }
    if (reader->table.has_open_quote)
        return REFUSE(reader, NULL, "a quote opens here and is not properly closed");
    reader->table.line = reader->header.line;
    return scene->count > 0 || REFUSE(reader, NULL, "no body follows this header");
}

static bool read_text(reader *reader, const char *text, scene *scene) {
    if (!text[strspn(text, " \t\n")]) return REFUSE(reader, NULL, "the file is empty");
    reader->header = header_find(text);
    if (!reader->header.start)
        return REFUSE(reader, NULL,
                      "none of the first %d lines is a header: a row of column names "
                      "such as shape,x,y,z, with commas, semicolons or tabs between them",
                      HEADER_SEARCH_LINES);
    open_table(reader);
    bool is_read = read_header(reader);
    if (is_read) {
        reader->mark = find_decimal_mark(reader);
        table_close(&reader->table);
        open_table(reader);
        *scene = scene_empty(reader->dimension);
        is_read = read_bodies(reader, scene);
    }
    table_close(&reader->table);
    return is_read;
}

bool scene_parse(scene *scene, const void *bytes, size_t size, int dimension, listener listener) {
    reader reader = {.listener = listener, .dimension = dimension};
    *scene = scene_empty(dimension);
    char *text = text_decode(bytes, size);
    bool is_read = text
                       ? read_text(&reader, text, scene)
                       : REFUSE(&reader, NULL, "this is not text; from a spreadsheet, save as CSV");
    if (!is_read) scene_free(scene);
    if (is_read && reader.warnings > MOST_WARNINGS)
        listener.hear(listener.context, false, "more warnings were left out");
    free(text);
    return is_read;
}
