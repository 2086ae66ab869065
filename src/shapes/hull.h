/* A hull as collision reads it, about its centroid and in its principal axes. */
#ifndef PILA_SHAPES_HULL_H
#define PILA_SHAPES_HULL_H

#include <stdint.h>

/* Vertices and planes are records of four floats. Both lists are padded to a multiple of this with
 * copies of their first, so that lanes with different hulls can walk them in step. */
enum { HULL_CHUNK = 4, HULL_RECORD = 4 };

/* A face's outline is as many of its corners as contacts are clipped to. */
enum { MAX_OUTLINE = 16 };

typedef struct pila_hull {
    uint32_t vertex_count, face_count;
    const float *vertices; /* in 2D, each is followed by the normal of the edge that it starts */
    const float *planes;   /* the outward normal, and last its distance from the centre */
    const uint32_t *face_starts, *corners;
    const uint16_t *outline_starts;
    const uint8_t *outlines;
    float reach; /* of its furthest vertex */
} pila_hull;

static inline uint32_t hull_padded(uint32_t count) {
    return (count + HULL_CHUNK - 1) / HULL_CHUNK * HULL_CHUNK;
}

#endif
