/* The triangles of a height field, which are made as they are needed. In plain floats, for any
 * width. */
#ifndef PILA_SURFACES_CELLS_H
#define PILA_SURFACES_CELLS_H

#include "surfaces/surface.h"

/* An index that has wrapped round below zero is outside too. */
INLINE bool has_cell(const pila_surface *surface, uint32_t i, uint32_t k) {
    const height_field *field = &surface->field;
    return i < field->count_x - 1 && k < field->count_z - 1 &&
           (!surface->material_indices ||
            surface->material_indices[k * (field->count_x - 1) + i] != HOLE);
}

INLINE const float *cell_heights(const height_field *field, uint32_t i, uint32_t k) {
    return field->heights + (size_t)k * field->count_x + i;
}

/* The first triangle of a cell runs (0, 0), (0, 1), (1, 0), and the second (1, 1), (1, 0), (0, 1).
 */
INLINE void write_cell_triangle(const height_field *field, uint32_t i, uint32_t k, uint32_t second,
                                float *to, size_t stride) {
    UNROLL
    for (size_t corner = 0; corner < 3; corner++) {
        uint32_t x = i + ((corner == 2) ^ second), z = k + ((corner == 1) ^ second);
        to[(3 * corner + 0) * stride] = (float)x * field->spacing;
        to[(3 * corner + 1) * stride] = *cell_heights(field, x, z);
        to[(3 * corner + 2) * stride] = (float)z * field->spacing;
    }
}

/* Two triangles make a parallelogram in plan. `bend` is by how much the heights at the ends of
 * their common edge exceed those of the other two corners. */
INLINE uint32_t flags_of_bend(float bend, float spacing, int edge, bool answers) {
    if (fabsf(bend) <= FLAT_BEND * spacing) return 0;
    if (bend < 0) return (uint32_t)EDGE_CONCAVE << edge;
    return (uint32_t)(answers ? EDGE_CONVEX | EDGE_COLLIDES : EDGE_CONVEX) << edge |
           (bend > SHARP_BEND * spacing ? TRIANGLE_AT_RIM : 0);
}

/* A cell's first triangle answers for its edges, and the second only for open ones. */
INLINE void cell_flags(const pila_surface *surface, uint32_t i, uint32_t k, uint32_t flags[2]) {
    const height_field *field = &surface->field;
    const ptrdiff_t row = (ptrdiff_t)field->count_x;
    bool open = false;
    UNROLL
    for (uint32_t second = 0; second < 2; second++) {
        const ptrdiff_t x = second ? -1 : 1, z = x * row;
        const float *at = cell_heights(field, i + second, k + second);
        bool across_x = has_cell(surface, i + 2 * second - 1, k),
             across_z = has_cell(surface, i, k + 2 * second - 1);
        flags[second] =
            flags_of_bend((at[x] + at[z]) - (at[0] + at[x + z]), field->spacing, 1, !second);
        flags[second] |= across_x ? flags_of_bend((at[0] + at[z]) - (at[x] + at[z - x]),
                                                  field->spacing, 0, !second)
                                  : EDGE_COLLIDES;
        flags[second] |= across_z ? flags_of_bend((at[0] + at[x]) - (at[z] + at[x - z]),
                                                  field->spacing, 2, !second)
                                  : EDGE_COLLIDES << 2;
        open |= !across_x || !across_z;
    }
    UNROLL
    for (int second = 0; second < 2; second++) flags[second] |= open ? TRIANGLE_AT_RIM : 0;
}

#endif
