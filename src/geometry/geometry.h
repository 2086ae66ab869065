/* Geometry, whatever its dimension: a counted, immutable list of convex parts. A hull is one part.
 */
#ifndef PILA_GEOMETRY_GEOMETRY_H
#define PILA_GEOMETRY_GEOMETRY_H

#include <stdatomic.h>

#include "base/memory.h"
#include "shapes/hull.h"

typedef struct pila_geometry pila_geometry;

/* What a part has beside its `part_record`. */
typedef struct pila_part_info {
    const pila_hull *hull;
    pila_geometry *held; /* whose hull that is, in a compound */
    pila_filter filter;
    uint16_t index; /* as the caller knows it. Parts are stored in the order of their tree. */
    uint8_t kind;
    bool filter_given;
    bool has_seams; /* it touches another part */
} pila_part_info;

/* The start of the one block of memory that holds it all. */
struct pila_geometry {
    _Atomic size_t references;
    uint8_t axes, kind;
    bool has_filters; /* some part does */
    uint32_t part_count;
    const pila_part_info *infos;
    const float *records;
    pila_allocator allocator;
    size_t size;
    uint64_t user;
};

/* Both ignore NULL. */
void pila_geometry_retain(pila_geometry *geometry);
void pila_geometry_release(pila_geometry *geometry);

/* Allocates a zeroed block of `count` arrays with these sizes in bytes, and gives their addresses.
 * The first starts with the geometry, which has one reference. Returns NULL if memory runs out. */
pila_geometry *pila_geometry_allocate(const pila_allocator *allocator, const size_t *sizes,
                                      void **arrays, size_t count);

#endif
