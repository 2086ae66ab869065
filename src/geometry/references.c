/* The memory of geometry, and the count that keeps it alive. */
#include <string.h>

#include "geometry/geometry.h"

static size_t aligned(size_t size) { return (size + 15) & ~(size_t)15; }

pila_geometry *pila_geometry_allocate(const pila_allocator *allocator, const size_t *sizes,
                                      void **arrays, size_t count) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        if (sizes[i] > SIZE_MAX / 2 || size > SIZE_MAX / 2 - sizes[i]) return NULL;
        size += aligned(sizes[i]);
    }
    pila_memory memory = {.allocator = *allocator};
    pila_geometry *geometry = pila_allocate(&memory, size);
    if (!geometry) return NULL;
    char *next = memset(geometry, 0, size);
    for (size_t i = 0; i < count; next += aligned(sizes[i++])) arrays[i] = next;
    atomic_init(&geometry->references, 1);
    geometry->allocator = *allocator;
    geometry->size = memory.bytes;
    return geometry;
}

void pila_geometry_retain(pila_geometry *geometry) {
    if (geometry) atomic_fetch_add_explicit(&geometry->references, 1, memory_order_relaxed);
}

void pila_geometry_release(pila_geometry *geometry) {
    if (!geometry || atomic_fetch_sub_explicit(&geometry->references, 1, memory_order_acq_rel) > 1)
        return;
    for (uint32_t i = 0; i < geometry->part_count; i++)
        pila_geometry_release(geometry->infos[i].held);
    pila_release(&(pila_memory){.allocator = geometry->allocator}, geometry, geometry->size);
}
