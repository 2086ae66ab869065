/* Building a mesh, or in 2D a chain. Each triangle is stored whole, so that 16 load with no gather.
 */
#include "lanes/columns.h"
#include "surfaces/builders.h"
#include "surfaces/soup.h"

/* A triangle that is narrower than these shares of its length and of its coordinates has no normal
 * but what rounding gives it. */
#define LEAST_WIDTH_SHARE 1e-6f
#define LEAST_COORDINATE_SHARE 2e-7f

static bool check_vertices(pila_call *call, const char *list, const soup *from) {
    for (uint32_t i = 0; i < from->vertex_count; i++) {
        vec vertex = soup_vertex(from, i);
        if (vec_sum(vec_abs(vertex)) <= PILA_MAX_GEOMETRY_LENGTH) continue;
        call->list = list;
        call->item = i;
        for (int axis = 0; axis < AXES; axis++)
            if (!pila_check_signed(call, (char[]){"xyz"[axis], 0}, vec_at(vertex, axis),
                                   PILA_MAX_GEOMETRY_LENGTH))
                return false;
        call->list = NULL;
    }
    return true;
}

/* Lists the triangles that have an area, and returns how many. */
static uint32_t list_triangles(const soup *from, tree_item *items) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < from->triangle_count; i++) {
        triangle face = soup_triangle(from, i), unit = triangle_at_unit_size(face);
        items[count] = tree_item_of(triangle_bounds(&face), i);
        float width = triangle_width(&unit), reach = vec_max_component(vec_abs(face.corners[0]));
        count +=
            width > LEAST_WIDTH_SHARE && width * items[count].size > LEAST_COORDINATE_SHARE * reach;
    }
    return count;
}

static bounds bounds_of_block(const pila_surface *surface, uint32_t block) {
    bounds box = bounds_empty();
    for (uint32_t lane = 0; lane < triangles_in_block(surface, block); lane++) {
        triangle face = triangles_load(&surface->blocks[block], lane);
        box = bounds_union(box, triangle_bounds(&face));
    }
    return box;
}

static void write_blocks(const surface_order *order, const soup *from, const tree_item *items,
                         const uint16_t *flags, const uint8_t *materials) {
    triangle_block *blocks = order->shape;
    for (uint32_t place = 0; place < order->surface->triangle_count; place++) {
        uint32_t index = order->indices[place] = items[place].index;
        uint32_t last = order->surface->triangle_count - 1,
                 later = items[min_u32(place + 2 * BLOCK, last)].index;
        if (from->indices) prefetch(from->indices + (size_t)AXES * later);
        prefetch(
            soup_address(from, soup_index(from, items[min_u32(place + BLOCK, last)].index, 1)));
        triangle face = soup_triangle(from, index);
        store_columns(&blocks[place / BLOCK].columns[0][place % BLOCK], &face, FLOATS(triangle));
        blocks[place / BLOCK].flags[place % BLOCK] = flags[index];
        if (materials) order->material_indices[place] = materials[index];
    }
    order->surface->blocks = blocks;
    order->surface->indices = order->indices;
    order->surface->two_sided = from->two_sided;
}

static public_geometry *build(pila_call *call, const soup *from,
                              const pila_surface_materials *materials,
                              const pila_allocator *allocator) {
    pila_memory memory = {.allocator = *allocator};
    size_t bytes = from->triangle_count * (sizeof(tree_item) + sizeof(uint16_t));
    tree_item *items = pila_allocate(&memory, bytes);
    if (!pila_check_memory(call, items)) return NULL;
    uint16_t *flags = memset(items + from->triangle_count, 0, from->triangle_count * sizeof *flags);

    uint32_t count = list_triangles(from, items);
    surface_order order = {AXES == 3 ? PILA_SHAPE_MESH : PILA_SHAPE_CHAIN, blocks_for(count),
                           .shape_bytes = blocks_for(count) * sizeof(triangle_block),
                           .index_bytes = count * sizeof(uint32_t),
                           .material_bytes = materials->count ? count : 0};
    bool allocated =
        pila_check_memory(call, PILA_N(find_edges)(&memory, from, items, count, flags)) &&
        PILA_N(surface_allocate)(call, allocator, materials, &order);
    if (allocated) {
        order.surface->triangle_count = count;
        PILA_N(surface_tree_order)(items, count, BLOCK);
        write_blocks(&order, from, items, flags, materials->indices);
    }
    pila_release(&memory, items, bytes);
    return allocated ? PILA_N(surface_finish)(&order, bounds_of_block) : NULL;
}

public_geometry *PILA_N(build_from_corners)(pila_call *call, const vec *corners, uint32_t count,
                                            bool two_sided, const pila_surface_materials *materials,
                                            const pila_allocator *allocator) {
    soup from = {corners, sizeof *corners,        AXES * count,
                 count,   .two_sided = two_sided, .unshared = true};
    bool valid = pila_check_positive(call, "count", count, 1, PILA_MAX_TRIANGLES) &&
                 check_vertices(call, "corners", &from) &&
                 PILA_N(check_materials)(call, materials, count);
    return valid ? build(call, &from, materials, allocator) : NULL;
}

#if AXES == 3

static bool check_indices(pila_call *call, const soup *from) {
    if (!from->indices == !from->indices_16)
        return pila_fail(call, PILA_ERROR_ARGUMENT,
                         "indices and indices_16 are both %s: give one of them",
                         from->indices ? "set" : "NULL");
    for (uint32_t i = 0; i < from->triangle_count; i++)
        for (int corner = 0; corner < 3; corner++)
            if (soup_index(from, i, corner) >= from->vertex_count)
                return pila_fail(
                    call, PILA_ERROR_ARGUMENT,
                    "%s[%u] is %u, and must be below vertex_count, which is %u",
                    from->indices ? "indices" : "indices_16", (unsigned)(3 * i) + (unsigned)corner,
                    (unsigned)soup_index(from, i, corner), (unsigned)from->vertex_count);
    return true;
}

pila3_geometry *pila3_build_mesh(pila_call *call, const pila3_mesh_def *def) {
    enum { MAX_STRIDE = 65536 };
    soup from = {def->vertices,
                 def->vertex_stride ? def->vertex_stride : sizeof(pila_vec3),
                 (uint32_t)def->vertex_count,
                 (uint32_t)def->triangle_count,
                 def->indices,
                 def->indices_16,
                 def->two_sided,
                 false};
    bool valid = pila_check_positive(call, "triangle_count", (double)def->triangle_count, 1,
                                     PILA_MAX_TRIANGLES) &&
                 pila_check_positive(call, "vertex_count", (double)def->vertex_count, 1,
                                     PILA_MAX_VERTICES) &&
                 pila_check_between(call, "vertex_stride", (double)from.stride, sizeof(pila_vec3),
                                    MAX_STRIDE) &&
                 pila_check_pointer(call, "vertices", def->vertices) &&
                 check_indices(call, &from) && check_vertices(call, "vertices", &from) &&
                 pila3_check_materials(call, &def->materials, def->triangle_count);
    return valid ? build(call, &from, &def->materials, &def->allocator) : NULL;
}

#else

pila2_geometry *pila2_build_chain(pila_call *call, const pila2_chain_def *def) {
    soup from = {def->points, sizeof(pila_vec2), (uint32_t)def->count,
                 (uint32_t)def->count - !def->loop, .two_sided = def->two_sided};
    bool valid = pila_check_signed(call, "count", (double)def->count, PILA_MAX_TRIANGLES) &&
                 pila_check_between(call, "count", (double)def->count, def->loop ? 3 : 2,
                                    PILA_MAX_TRIANGLES) &&
                 pila_check_pointer(call, "points", def->points) &&
                 check_vertices(call, "points", &from) &&
                 pila2_check_materials(call, &def->materials, from.triangle_count);
    return valid ? build(call, &from, &def->materials, &def->allocator) : NULL;
}

#endif
