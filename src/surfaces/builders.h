/* Making surfaces, from definitions whose cookie and allocator are checked. Compiled at one lane.
 */
#ifndef PILA_SURFACES_BUILDERS_H
#define PILA_SURFACES_BUILDERS_H

#include "surfaces/tree.h"

/* These return NULL once they have failed the call. */
pila3_geometry *pila3_build_mesh(pila_call *call, const pila3_mesh_def *def);
pila3_geometry *pila3_build_height_field(pila_call *call, const pila3_height_field_def *def);
pila2_geometry *pila2_build_chain(pila_call *call, const pila2_chain_def *def);

/* A mesh or a chain, from the corners of `count` triangles or segments. It is the same, bit for
 * bit, as one that was given them with shared vertices. */
public_geometry *PILA_N(build_from_corners)(pila_call *call, const vec *corners, uint32_t count,
                                            bool two_sided, const pila_surface_materials *materials,
                                            const pila_allocator *allocator);

/* ---- What they share ---- */

/* `items` is how many indices there are. */
bool PILA_N(check_materials)(pila_call *call, const pila_surface_materials *materials,
                             size_t items);

/* What a builder asks for, and then the memory that it has to fill. */
typedef struct surface_order {
    pila_shape_kind kind;
    uint32_t leaves;
    size_t shape_bytes, index_bytes, material_bytes;
    public_geometry *geometry;
    pila_surface *surface;
    void *shape;
    uint32_t *indices;
    uint8_t *material_indices; /* NULL if it asked for none */
} surface_order;

bool PILA_N(surface_allocate)(pila_call *call, const pila_allocator *allocator,
                              const pila_surface_materials *materials, surface_order *order);

/* Fits the tree, and measures the geometry. */
public_geometry *PILA_N(surface_finish)(const surface_order *order, leaf_bounds *bounds_of);

#endif
