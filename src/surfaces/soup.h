/* The caller's triangles, or the segments of a chain, read where they lie. Compiled at one lane. */
#ifndef PILA_SURFACES_SOUP_H
#define PILA_SURFACES_SOUP_H

#include "surfaces/tree.h"

typedef struct soup {
    const void *vertices;
    size_t stride;
    uint32_t vertex_count, triangle_count;
    const uint32_t *indices; /* a chain has neither of these */
    const uint16_t *indices_16;
    bool two_sided;
    bool unshared; /* each has its own vertices, in order, and there are no indices */
} soup;

INLINE uint32_t soup_index(const soup *from, uint32_t face, int corner) {
    if (from->unshared) return face * AXES + (uint32_t)corner;
    if (AXES == 2)
        return face + (uint32_t)corner < from->vertex_count ? face + (uint32_t)corner : 0;
    size_t at = (size_t)face * AXES + (size_t)corner;
    return from->indices ? from->indices[at] : from->indices_16[at];
}

INLINE const void *soup_address(const soup *from, uint32_t index) {
    return (const char *)from->vertices + index * from->stride;
}

/* Adding zero makes the two zeros one. */
INLINE vec soup_vertex(const soup *from, uint32_t index) {
    vec vertex;
    memcpy(&vertex, soup_address(from, index), sizeof vertex);
    return vec_add(vertex, vec_zero());
}

INLINE triangle soup_triangle(const soup *from, uint32_t face) {
    triangle found;
    UNROLL
    for (int i = 0; i < AXES; i++) found.corners[i] = soup_vertex(from, soup_index(from, face, i));
    return found;
}

/* With its first corner at the origin and a size of one, so that no product leaves the floats. */
INLINE triangle triangle_at_unit_size(triangle face) {
    bounds box = triangle_bounds(&face);
    float scale = reciprocal_above(vec_max_component(vec_sub(box.upper, box.lower)), 1e-30f);
    for (int i = AXES - 1; i >= 0; i--)
        face.corners[i] = vec_scale(vec_sub(face.corners[i], face.corners[0]), scale);
    return face;
}

/* Finds how the triangles of `items` meet each other, and sets their `flags`, which are by index
 * and start as zero. False if memory runs out. */
bool PILA_N(find_edges)(pila_memory *memory, const soup *from, const tree_item *items,
                        uint32_t count, uint16_t *flags);

#endif
