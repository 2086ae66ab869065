/* The validator's entry, and its checks of each body by itself. */
#include "validate/validate.h"

#include "validate/checks.h"

static bool same_bits(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }

static const char *validate_body(const pila_world *world, uint32_t id) {
    const pila_store *store = &world->state.graph.store;
    const pila_body_info *info = pila_world_info(world, id);
    REQUIRE(info->row < store->row_ids.count && store->row_ids.at[info->row] == id);
    REQUIRE(!pila_info_has(info, BODY_MARKED) && shape_kind_is_known(info->kind));
    REQUIRE(pila_info_has(info, BODY_ENABLED) || !pila_info_has(info, BODY_AWAKE));
    REQUIRE(world->groups.bodies.at[*pila_world_record(world, id)] == id);

    const pila_extra *extra = extra_of(world, id);
    REQUIRE(extra ? shape_kind_is_known(extra->kind) : !pila_info_has(info, BODY_PLACED));
    REQUIRE(info->kind <= PILA_SHAPE_BOX || pila_info_has(info, BODY_PLACED));
    REQUIRE(slot_of(world, id)->origin == (same_pose(origin_in_frame(world, id), pose_identity())
                                               ? 0
                                               : collider_of(world, id)->extra));

    body_transform in_columns;
    READ_COLUMNS(world, id, transform, &in_columns);
    REQUIRE(same_bits(&in_columns, &collider_of(world, id)->transform, sizeof in_columns));
    const slot_path *path = &slot_of(world, id)->path;
    REQUIRE(same_bits(&path->current, &(pose){in_columns.position, in_columns.rotation},
                      sizeof path->current) &&
            same_bits(&path->current_remainder, &in_columns.remainder, sizeof(vec)));
    for (size_t i = 0; i < FLOATS(body_transform); i++)
        REQUIRE(isfinite(((float *)&in_columns)[i]));
    return NULL;
}

static const char *validate_bodies(const pila_world *world) {
    const pila_state *state = &world->state;
    const pila_store *store = &state->graph.store;
    uint32_t live = 0, unused = 0, pending = 0, redrawn = 0;
    for (uint32_t id = 0; id < store->infos.count; id++) {
        pending += pila_graph_node(&state->graph, id)->pending;
        redrawn += pila_info_has(pila_world_info(world, id), BODY_REDRAWN);
        live += pila_world_is_live(world, id);
        if (pila_world_is_live(world, id)) REQUIRE_VALID(validate_body(world, id));
    }
    uint64_t still_hash = 0;
    for (uint32_t id = 0; id < store->infos.count; id++)
        if (pila_world_is_live(world, id) && pila_graph_node(&state->graph, id)->tile == STILL_TILE)
            still_hash ^= pila_body_hash(&state->graph, id);
    REQUIRE(still_hash == state->graph.still_hash);
    for (uint32_t id = store->first_free; id != NONE; id = store->infos.at[id].row)
        REQUIRE(unused++ < store->infos.count && !pila_world_is_live(world, id));
    REQUIRE(live == store->count && live + unused == store->infos.count);

    REQUIRE(pending == state->graph.pending.count && redrawn == state->redrawn.count);
    for (uint32_t i = 0; i < pending; i++)
        REQUIRE(pila_graph_node(&state->graph, state->graph.pending.at[i])->pending);
    /* Calls that never allocate may list any body in these. */
    REQUIRE(state->graph.pending.capacity >= store->infos.count);
    REQUIRE(state->graph.found.capacity >= store->infos.count);
    REQUIRE(state->redrawn.capacity >= store->infos.count);
    return NULL;
}

static const char *validate_origins(const pila_groups *groups, const pila_group *group) {
    uint32_t origins = 0;
    for (uint32_t place = 0; place < group->count; place++)
        origins += ((const slot *)groups->slots.at)[pila_group_record(group, place)].origin > 0;
    REQUIRE(origins == group->origin_count);
    return NULL;
}

/* Each extra is one body's, or free, and each group counts those that it draws. */
static const char *validate_extras(const pila_world *world) {
    const pila_store *store = &world->state.graph.store;
    uint32_t extras = 0;
    for (uint32_t id = 0; id < store->infos.count; id++)
        extras += pila_world_is_live(world, id) && extra_of(world, id);
    for (uint32_t index = store->extras.first_free; index;
         index = store->extras.items.at[index].next_free)
        REQUIRE(++extras < store->extras.items.count && !store->extras.items.at[index].geometry);
    for (uint32_t i = 0; i < world->groups.groups.count; i++)
        REQUIRE_VALID(validate_origins(&world->groups, &world->groups.groups.at[i]));
    REQUIRE(extras + 1 == max_u32(store->extras.items.count, 1));
    return NULL;
}

const char *PILA_N(world_validate)(const PILA_N(world) *world) {
    REQUIRE_VALID(validate_bodies(&world->core));
    REQUIRE_VALID(validate_extras(&world->core));
    REQUIRE_VALID(PILA_N(validate_graph)(&world->core));
    REQUIRE_VALID(PILA_N(validate_tiles)(&world->core));
    return PILA_N(validate_trees)(&world->core);
}
