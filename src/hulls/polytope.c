/* From a cloud of points to a polytope: check them, grow their hull on an integer grid, drop the
 * vertices that hardly stand out, simplify if too many are left, and merge coplanar facets.
 *
 * Tolerances only choose which points to keep. The surface is always the exact hull of those, so
 * no choice can leave it open or concave. */
#include "hulls/builder.h"

#include <stdio.h>

static bool check_point(pila_call *call, const public_vec *points, size_t index) {
    bool is_valid = true;
    for (int k = 0; k < AXES; k++)
        is_valid &= fabsf(vec_at(vec_in(points[index]), k)) <= PILA_MAX_GEOMETRY_LENGTH;
    if (is_valid) return true;
    char field[32];
    snprintf(field, sizeof field, "points[%u]", (unsigned)index);
    return pila_check_components(call, field, &points[index], AXES, PILA_MAX_GEOMETRY_LENGTH);
}

static bool check_points(pila_call *call, const public_vec *points, size_t count) {
    if (!pila_check_array(call, "points", points, count)) return false;
    if (count <= AXES)
        return pila_fail(call, PILA_ERROR_ARGUMENT, "count is %u, and a hull needs %d points",
                         (unsigned)count, AXES + 1);
    if (count > PILA_MAX_HULL_POINTS)
        return pila_fail(call, PILA_ERROR_LIMIT, "count is %llu, past the limit of %d",
                         (unsigned long long)count, PILA_MAX_HULL_POINTS);
    for (size_t i = 0; i < count; i++)
        if (!check_point(call, points, i)) return false;
    return true;
}

/* With no block, this only counts. */
static void *carve(char *block, size_t *used, size_t size) {
    *used += size;
    return block ? block + *used - size : NULL;
}

/* Returns the size of the block. The arrays that hold doubles come first, to be aligned. */
static size_t lay_out(hull_builder *builder, char *block, uint32_t count) {
    uint32_t vertices = min_u32(count, MAX_MESH_VERTICES), facets = mesh_facet_capacity(vertices);
    size_t used = 0;
    builder->mesh.vertices = carve(block, &used, vertices * sizeof(mesh_vertex));
    builder->mesh.facets = carve(block, &used, facets * sizeof(mesh_facet));
    builder->loose = carve(block, &used, vertices * sizeof(loose_vertex));
    builder->mesh.visible = carve(block, &used, facets * sizeof(uint32_t));
    builder->kept = carve(block, &used, min_u32(count, vertices + facets) * sizeof(public_vec));
    builder->snapped = carve(block, &used, count * sizeof(snapped_point));
    return used;
}

static bool regrow(hull_builder *builder, growth_order order) {
    return PILA_N(hull_grow)(builder, builder->kept, builder->kept_count, MAX_HULL_VERTICES, order);
}

/* Whether the mesh stopped growing while more than noise was left outside. */
static bool is_unfinished(const hull_builder *builder) {
    for (uint32_t f = 0; f < builder->mesh.facet_count; f++)
        if (builder->mesh.facets[f].excess > 2 * builder->grid.greatest_tolerance / GRID_CELLS)
            return true;
    return false;
}

/* The mesh's vertices and the peak above each facet stand in for the whole cloud. */
static bool simplify(hull_builder *builder, const public_vec *points) {
    for (uint32_t f = 0; f < builder->mesh.facet_count; f++)
        if (builder->mesh.facets[f].peak != NONE)
            builder->kept[builder->kept_count++] = points[builder->mesh.facets[f].peak];
    if (!regrow(builder, HIGHEST_FIRST)) return false;
    PILA_N(hull_inflate)(builder);
    if (!regrow(builder, OUTERMOST_FIRST)) return false;
    PILA_N(hull_prune)(builder);
    return true;
}

/* Fails if the points that are kept are flat. */
static bool build_mesh(hull_builder *builder, const public_vec *points, uint32_t count) {
    if (!PILA_N(hull_grow)(builder, points, count, MAX_MESH_VERTICES, OUTERMOST_FIRST))
        return false;
    PILA_N(hull_prune)(builder);
    bool is_too_detailed = builder->kept_count > MAX_HULL_VERTICES || is_unfinished(builder);
    if (is_too_detailed && !simplify(builder, points)) return false;
    return builder->kept_count == builder->mesh.vertex_count || regrow(builder, OUTERMOST_FIRST);
}

bool PILA_N(polytope_of_points)(pila_call *call, pila_memory *memory, const public_vec *points,
                                size_t count, polytope *hull) {
    hull_builder builder = {0};
    if (!check_points(call, points, count) ||
        !PILA_N(hull_grid_fit)(call, points, (uint32_t)count, &builder.grid))
        return false;

    size_t size = lay_out(&builder, NULL, (uint32_t)count);
    char *block = pila_allocate(memory, size);
    if (!block) return pila_check_memory(call, false);
    lay_out(&builder, block, (uint32_t)count);
    bool is_solid = build_mesh(&builder, points, (uint32_t)count);
    if (is_solid) PILA_N(hull_write_faces)(&builder, hull);
    pila_release(memory, block, size);
    return is_solid || refuse_flat(call);
}
