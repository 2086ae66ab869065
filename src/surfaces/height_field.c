/* Building a height field, in 3D only. It keeps its heights, and a byte for each cell if it has
 * materials or holes. */
#include <stdio.h>

#include "surfaces/builders.h"
#include "surfaces/cells.h"

#if AXES == 3

static uint32_t patches_along(size_t samples) { return (uint32_t)(samples - 2) / PATCH_CELLS + 1; }

static bool check_field(pila_call *call, const pila3_height_field_def *def) {
    if (!pila_check_signed(call, "count_x times count_z",
                           (double)def->count_x * (double)def->count_z, PILA_MAX_SAMPLES) ||
        !pila_check_between(call, "count_x", (double)def->count_x, 2, PILA_MAX_SAMPLES) ||
        !pila_check_between(call, "count_z", (double)def->count_z, 2, PILA_MAX_SAMPLES) ||
        !pila_check_positive(call, "spacing", def->spacing, PILA_MIN_GEOMETRY_LENGTH,
                             PILA_MAX_GEOMETRY_LENGTH /
                                 (float)max_u32((uint32_t)def->count_x, (uint32_t)def->count_z)) ||
        !pila_check_pointer(call, "heights", def->heights))
        return false;
    for (size_t i = 0; i < def->count_x * def->count_z; i++) {
        if (fabsf(def->heights[i]) <= PILA_MAX_GEOMETRY_LENGTH) continue;
        char name[32];
        snprintf(name, sizeof name, "heights[%u]", (unsigned)i);
        return pila_check_signed(call, name, def->heights[i], PILA_MAX_GEOMETRY_LENGTH);
    }
    return pila3_check_materials(call, &def->materials, (def->count_x - 1) * (def->count_z - 1));
}

static bounds bounds_of_patch(const pila_surface *surface, uint32_t leaf) {
    const height_field *field = &surface->field;
    uint32_t first_i = field->patches[leaf] % field->count_x,
             first_k = field->patches[leaf] / field->count_x;
    uint32_t last_i = min_u32(first_i + PATCH_CELLS, field->count_x - 1),
             last_k = min_u32(first_k + PATCH_CELLS, field->count_z - 1);
    float lowest = INFINITY, highest = -INFINITY;
    for (uint32_t k = first_k; k <= last_k; k++) {
        for (uint32_t i = first_i; i <= last_i; i++) {
            lowest = real_min(*cell_heights(field, i, k), lowest);
            highest = real_max(*cell_heights(field, i, k), highest);
        }
    }
    return (bounds){{(float)first_i * field->spacing, lowest, (float)first_k * field->spacing},
                    {(float)last_i * field->spacing, highest, (float)last_k * field->spacing}};
}

/* The patches are ordered by their places in plan alone. */
static void order_patches(const surface_order *order, const pila3_height_field_def *def,
                          tree_item *items) {
    uint32_t across = patches_along(def->count_x);
    for (uint32_t patch = 0; patch < order->leaves; patch++) {
        uint32_t i = patch % across * PATCH_CELLS, k = patch / across * PATCH_CELLS;
        items[patch] = (tree_item){{(float)i, 0, (float)k}, 0, k * (uint32_t)def->count_x + i};
    }
    pila3_surface_tree_order(items, order->leaves, 1);
    for (uint32_t leaf = 0; leaf < order->leaves; leaf++) order->indices[leaf] = items[leaf].index;
}

static void write_field(const surface_order *order, const pila3_height_field_def *def,
                        uint32_t cells) {
    order->surface->field = (height_field){memcpy(order->shape, def->heights, order->shape_bytes),
                                           (uint32_t)def->count_x, (uint32_t)def->count_z,
                                           def->spacing, order->indices};
    order->surface->triangle_count = 2 * cells;
    if (def->materials.count) memcpy(order->material_indices, def->materials.indices, cells);
    for (uint32_t cell = 0; def->holes && cell < cells; cell++) {
        if (!def->holes[cell]) continue;
        order->material_indices[cell] = HOLE;
        order->surface->triangle_count -= 2;
    }
}

pila3_geometry *pila3_build_height_field(pila_call *call, const pila3_height_field_def *def) {
    if (!check_field(call, def)) return NULL;
    uint32_t cells = (uint32_t)((def->count_x - 1) * (def->count_z - 1));
    uint32_t patches = patches_along(def->count_x) * patches_along(def->count_z);
    surface_order order = {PILA_SHAPE_HEIGHT_FIELD, patches,
                           .shape_bytes = def->count_x * def->count_z * sizeof(float),
                           .index_bytes = patches * sizeof(uint32_t),
                           .material_bytes = def->holes || def->materials.count ? cells : 0};

    pila_memory memory = {.allocator = def->allocator};
    tree_item *items = pila_allocate(&memory, patches * sizeof *items);
    bool allocated = pila_check_memory(call, items) &&
                     pila3_surface_allocate(call, &def->allocator, &def->materials, &order);
    if (allocated) {
        order_patches(&order, def, items);
        write_field(&order, def, cells);
    }
    pila_release(&memory, items, patches * sizeof *items);
    return allocated ? pila3_surface_finish(&order, bounds_of_patch) : NULL;
}

#endif
