/* The columns of a scene file, version 2. */
#ifndef BENCH_FILES_COLUMNS_H
#define BENCH_FILES_COLUMNS_H

#include "scenes/scene.h"

typedef enum column_kind { COLUMN_NUMBER, COLUMN_TYPE, COLUMN_SHAPE } column_kind;

typedef struct column {
    const char *name;
    const char *unit; /* that a heading may add in brackets; with no digit for a power */
    size_t offset;    /* of a number's float in a scene_body */
    float low, high;
    int only_in;     /* a dimension, or 0 for both */
    unsigned shapes; /* a bit for each shape that uses it, or 0 for all */
    column_kind kind;
} column;

enum { COLUMN_COUNT = 32 };
extern const column columns[COLUMN_COUNT];

/* The column that a heading names, whatever its case, spaces and unit; or NULL. */
const column *column_find(const char *heading);

/* Whether the text spells the column's unit, in brackets or not. "-" and "1" spell none. */
bool column_is_unit(const column *column, const char *text);

/* False if the heading gives a unit that is not the column's. */
bool column_has_unit(const column *column, const char *heading);

bool column_fits_dimension(const column *column, int dimension);
bool column_fits_shape(const column *column, scene_shape shape);

/* The value of a word in a column of types or shapes, or -1. */
int column_read_word(const column *column, const char *word);
const char *column_word(const column *column, const scene_body *body, int dimension);

#endif
