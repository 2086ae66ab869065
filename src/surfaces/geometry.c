/* The geometry that holds a surface of any kind: its materials, its memory and its measures. */
#include "surfaces/builders.h"

enum {
    WHOLE,
    SURFACE,
    INFO,
    PART,
    MATERIALS,
    PADDING,
    BOXES,
    SHAPE,
    INDICES,
    MATERIAL_INDICES,
    ARRAYS
};

static bool check_table(pila_call *call, const pila_surface_materials *materials) {
    call->list = "materials.table";
    for (call->item = 0; call->item < materials->count; call->item++) {
        pila_material given = materials->table[call->item];
        if (!pila_check_not_negative(call, "friction", given.friction, PILA_MAX_FACTOR) ||
            !pila_check_between(call, "restitution", given.restitution, 0, 1))
            return false;
    }
    call->list = NULL;
    return true;
}

bool PILA_N(check_materials)(pila_call *call, const pila_surface_materials *materials,
                             size_t items) {
    if (materials->count == 0 && !materials->table && !materials->indices) return true;
    if (!pila_check_positive(call, "materials.count", (double)materials->count, 1,
                             PILA_MAX_MATERIALS) ||
        !pila_check_pointer(call, "materials.table", materials->table) ||
        !pila_check_pointer(call, "materials.indices", materials->indices) ||
        !check_table(call, materials))
        return false;
    for (size_t i = 0; i < items; i++)
        if (materials->indices[i] >= materials->count)
            return pila_fail(
                call, PILA_ERROR_ARGUMENT,
                "materials.indices[%u] is %u, and must be below materials.count, which is %u",
                (unsigned)i, (unsigned)materials->indices[i], (unsigned)materials->count);
    return true;
}

bool PILA_N(surface_allocate)(pila_call *call, const pila_allocator *allocator,
                              const pila_surface_materials *materials, surface_order *order) {
    surface_tree tree = PILA_N(surface_tree_plan)(order->leaves);
    const size_t sizes[ARRAYS] = {[WHOLE] = sizeof(public_geometry),
                                  [SURFACE] = sizeof(pila_surface),
                                  [INFO] = sizeof(pila_part_info),
                                  [PART] = sizeof(part_record),
                                  [MATERIALS] = materials->count * sizeof(pila_material),
                                  [PADDING] = CACHE_LINE,
                                  [BOXES] = surface_tree_bytes(&tree),
                                  [SHAPE] = order->shape_bytes,
                                  [INDICES] = order->index_bytes,
                                  [MATERIAL_INDICES] = order->material_bytes};
    void *arrays[ARRAYS];
    if (!pila_check_memory(call, pila_geometry_allocate(allocator, sizes, arrays, ARRAYS)))
        return false;

    /* The boxes move back into the padding, to the start of a cache line, and the shape follows. */
    tree.boxes = (float *)((char *)arrays[BOXES] - (uintptr_t)arrays[BOXES] % CACHE_LINE);
    order->shape = (char *)tree.boxes + sizes[BOXES];
    order->geometry = arrays[WHOLE];
    order->surface = arrays[SURFACE];
    order->indices = arrays[INDICES];
    order->material_indices = order->material_bytes ? arrays[MATERIAL_INDICES] : NULL;
    *order->surface = (pila_surface){.tree = tree,
                                     .material_count = (uint32_t)materials->count,
                                     .material_indices = order->material_indices};
    if (materials->count)
        order->surface->materials = memcpy(arrays[MATERIALS], materials->table, sizes[MATERIALS]);

    *(pila_part_info *)arrays[INFO] = (pila_part_info){.kind = (uint8_t)order->kind};
    pila_geometry *core = &order->geometry->core;
    core->kind = (uint8_t)order->kind;
    core->part_count = 1;
    core->infos = arrays[INFO];
    core->records = arrays[PART];
    order->geometry->surface = order->surface;
    return true;
}

/* The box is padded against rounding, and so has a size even if the surface is flat. Any will do
 * for one that is empty. */
public_geometry *PILA_N(surface_finish)(const surface_order *order, leaf_bounds *bounds_of) {
    bounds all = PILA_N(surface_tree_fit)(order->surface, order->leaves, bounds_of);
    if (order->surface->triangle_count == 0) all = bounds_around(vec_zero(), vec_all(1));
    vec centre = vec_scale(vec_add(all.lower, all.upper), 0.5f), half = vec_sub(all.upper, centre);
    float reach = vec_max_component(vec_add(vec_abs(centre), half));
    order->surface->reach = reach;
    half = vec_add(half, vec_all(1e-6f * reach + PILA_MIN_GEOMETRY_LENGTH));

    enclosure around = {{centre, rotor_identity()}, {half, 0}};
    float size = vec_max_component(half);
    *(part_record *)order->geometry->core.records =
        (part_record){around.at, around.box, 1, size, 0, -1, -1};
    order->geometry->measures =
        (shape_measures){0, spin_all(size * size), around, around, size, size};
    return order->geometry;
}
