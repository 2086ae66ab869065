/* Finding a surface's triangles, 16 at a time, and casting rays at them. */
#include "lanes/unit.h"
#include "surfaces/walk.h"

typedef struct collector {
    triangle_search *search;
    walk_probe probe;
    float radius; /* unscaled */
    triangle_batch batch;
} collector;

static bool hand_in(collector *found) {
    bool goes_on = found->batch.count == 0 || found->search->visit(found->search, &found->batch);
    found->batch.count = 0;
    return goes_on;
}

/* The corners are in the batch's next lane. */
INLINE bool add_triangle(collector *found, uint32_t place, uint32_t flags) {
    triangle_batch *batch = &found->batch;
    if (!found->search->visit) return false;
    batch->places[batch->count] = place;
    batch->block.flags[batch->count] = (uint16_t)flags;
    return ++batch->count < BLOCK || hand_in(found);
}

INLINE mask is_within_ball(const collector *found, bounds box) {
    vec centre = vec_splat(found->probe.centre);
    return at_most(
        vec_length_squared(vec_sub(vec_min(vec_max(centre, box.lower), box.upper), centre)),
        splat(found->radius * found->radius));
}

INLINE bool collect_block(collector *found, search_kind kind, uint32_t index) {
    const pila_surface *surface = found->search->view.surface;
    const triangle_block *block = &surface->blocks[index];
    float boxes[NODE_FLOATS], distances[BLOCK];
    uint32_t met = 0;
    UNROLL
    for (uint32_t lane = 0; lane < BLOCK; lane += LANES) {
        triangle face = triangles_load(block, lane);
        bounds box = triangle_bounds(&face);
        store_columns(boxes + lane, &box, FLOATS(bounds));
        mask meets =
            probe_meets(&found->probe, kind, boxes + lane, found->search->limit, distances + lane);
        if (kind == SEARCH_BOX) meets = both(meets, is_within_ball(found, box));
        met |= mask_bits(meets) << lane;
    }
    for (met &= first_bits(triangles_in_block(surface, index)); met;) {
        uint32_t lane = take_bit(&met), to = found->batch.count;
        UNROLL
        for (int i = 0; i < AXES * AXES; i++)
            found->batch.block.columns[i][to] = block->columns[i][lane];
        if (!add_triangle(found, index * BLOCK + lane, block->flags[lane])) return false;
    }
    return true;
}

#if AXES == 3
#include "surfaces/search_cells.inc"
#endif

INLINE bool collect_leaf(collector *found, search_kind kind, uint32_t leaf) {
#if AXES == 3
    if (is_height_field(found->search->view.surface)) return collect_patch(found, leaf);
#endif
    return collect_block(found, kind, leaf);
}

/* A search that has a limit hands in each leaf's triangles at once, since they may lower it. */
INLINE bool collect(collector *found, search_kind kind) {
    const triangle_search *search = found->search;
    tree_walk walk;
    tree_walk_begin(&walk);
    if (kind == SEARCH_SWEEP) walk_probe_aim(&found->probe);
    for (uint32_t leaf; (leaf = next_leaf(&walk, search->view.surface, &found->probe, kind,
                                          search->limit)) != NONE;)
        if (!collect_leaf(found, kind, leaf) || (kind != SEARCH_BOX && !hand_in(found)))
            return false;
    return hand_in(found);
}

static bool search_surface(triangle_search *search) {
    collector found;
    found.search = search;
    found.batch.count = 0;
    UNROLL
    for (int i = 0; i < AXES * AXES; i++) UNROLL
    for (uint32_t lane = 0; lane < BLOCK; lane += LANES)
        store(found.batch.block.columns[i] + lane, zero());
    walk_probe_init(&found.probe, &search->view, search->centre, search->half, search->travel);
    found.radius = search->radius / search->view.scale + 2 * found.probe.rounding;
    for (uint32_t i = 0; i < search->slab_count; i++) {
        found.probe.slabs[i] = search->slabs[i];
        found.probe.slabs[i].half =
            search->slabs[i].half / search->view.scale + 4 * found.probe.rounding;
    }
    found.probe.slab_count = search->slab_count;
    return search->kind == SEARCH_BOX     ? collect(&found, SEARCH_BOX)
           : search->kind == SEARCH_SWEEP ? collect(&found, SEARCH_SWEEP)
                                          : collect(&found, SEARCH_NEAREST);
}

#include "surfaces/search_rays.inc"

const pila_surface_kernels KERNEL_UNIT(surfaces) = {search_surface, cast_ray};
