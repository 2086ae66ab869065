/* The order of an instance's floats in each layout. */
#ifndef PILA_DRAW_LAYOUTS_H
#define PILA_DRAW_LAYOUTS_H

#include <pila/instances.h>

#include "affine.h"

#define MAX_INSTANCE_FLOATS 16

INLINE real matrix_entry(const affine *matrix, size_t row, size_t column) {
    return row < 3 && column < 4 ? matrix->rows[row][column] : splat((float)(column == 3));
}

INLINE void pack_matrices(float *to, const instance *drawn, size_t count, size_t rows,
                          bool by_columns) {
    for (uint32_t first = 0; first < count; first += LANES) {
        affine matrix = affine_of(drawn++);
        real entries[MAX_INSTANCE_FLOATS];
        UNROLL
        for (size_t i = 0; i < MAX_INSTANCE_FLOATS; i++)
            entries[i] = by_columns ? matrix_entry(&matrix, i % rows, i / rows)
                                    : matrix_entry(&matrix, i / 4, i % 4);
        scatter_floats(places_from(to, 4 * rows, first), entries, 4 * rows);
    }
}

/* Ten floats go as the first eight and the last four. */
INLINE void pack_trs(float *to, const instance *drawn, size_t count) {
    for (uint32_t first = 0; first < count; first += LANES) {
        trs parts = trs_of(drawn++);
        const real *floats = (const real *)&parts;
        places packed = places_from(to, FLOATS(trs), first);
        scatter8(packed, floats);
        scatter4(places_skip(packed, 6), floats + 6);
    }
}

/* Writes instances one right after another, up to the end of the last one's bundle. */
INLINE void pack_instances(float *to, const instance *drawn, size_t count, pila_layout layout) {
    switch (layout) {
    case PILA_LAYOUT_MAT4_COLUMNS: pack_matrices(to, drawn, count, 4, true); break;
    case PILA_LAYOUT_MAT4_ROWS: pack_matrices(to, drawn, count, 4, false); break;
    case PILA_LAYOUT_MAT3X4_ROWS: pack_matrices(to, drawn, count, 3, false); break;
    case PILA_LAYOUT_MAT3X4_COLUMNS: pack_matrices(to, drawn, count, 3, true); break;
    case PILA_LAYOUT_MAT2X4_ROWS: pack_matrices(to, drawn, count, 2, false); break;
    case PILA_LAYOUT_TRS: pack_trs(to, drawn, count); break;
    }
}

#endif
