/* Changing a live body's material, filter, group and other properties. */
#include "calls/membership.h"
#include "world/manifolds.h"

pila_status PILA_N(body_set_material)(public_world *world, pila_body body, float friction,
                                      float restitution) {
    world_call on;
    if (begin_edit(&on, __func__, world, body) && check_material(&on, friction, restitution)) {
        write_material(&on, friction, restitution);
        outdate_contacts(&on);
    }
    return end(&on);
}

pila_status PILA_N(body_set_damping)(public_world *world, pila_body body, float linear,
                                     float angular) {
    world_call on;
    if (begin_edit(&on, __func__, world, body) && check_factor(&on, "linear", linear) &&
        check_factor(&on, "angular", angular)) {
        WRITE_COLUMNS(on.world, on.id, linear_damping, &linear);
        WRITE_COLUMNS(on.world, on.id, angular_damping, &angular);
        pila_island_wake(graph_of(&on), on.id);
    }
    return end(&on);
}

pila_status PILA_N(body_set_gravity_scale)(public_world *world, pila_body body,
                                           float gravity_scale) {
    world_call on;
    if (begin_edit(&on, __func__, world, body) &&
        pila_check_signed(&on.call, "gravity_scale", gravity_scale, PILA_MAX_FACTOR)) {
        WRITE_COLUMNS(on.world, on.id, gravity_scale, &gravity_scale);
        pila_island_wake(graph_of(&on), on.id);
    }
    return end(&on);
}

pila_status PILA_N(body_set_locks)(public_world *world, pila_body body, uint32_t locks) {
    world_call on;
    if (begin_edit(&on, __func__, world, body) &&
        pila_check_bits(&on.call, "locks", locks, KNOWN_LOCKS)) {
        WRITE_COLUMNS(on.world, on.id, locks, &(float){(float)locks});
        write_velocity(on.world, on.id,
                       storable_velocity(&on, collider_of(on.world, on.id)->transform.velocity));
        pila_island_wake(graph_of(&on), on.id);
    }
    return end(&on);
}

/* A filter may also decide which of a parent's children there are. */
static bool has_part_filters(const pila_world *world, uint32_t id) {
    return pila_world_info(world, id)->kind == PILA_SHAPE_COMPOUND &&
           extra_of(world, id)->geometry->has_filters;
}

static void change_filter(const world_call *on, pila_filter filter, uint32_t family) {
    pila_filter old = details_of(on)->filter;
    bool differs = old.category != filter.category || old.mask != filter.mask;
    write_filter(on, filter, family);
    if (!is_enabled(on)) return;
    outdate_contacts(on);
    for (pila_edge edge = pila_edges_of(&pairs_of(on)->edges, on->id);
         pila_pairs_next_whole(pairs_of(on), &edge);)
        if (!pila_pair_allowed(&graph_of(on)->store, joints_of(on), on->id, edge.other) ||
            (differs && has_part_filters(on->world, edge.other)))
            pila_events_drop_pair(on->world, edge.index);
    PILA_N(tree_forget_pairs)(tree_of(on->world, on->id), on->id);
}

pila_status PILA_N(body_set_filter)(public_world *world, pila_body body, pila_filter filter) {
    world_call on;
    if (begin_edit(&on, __func__, world, body)) change_filter(&on, filter, details_of(&on)->family);
    return end(&on);
}

pila_status PILA_N(body_set_family)(public_world *world, pila_body body, uint32_t family) {
    world_call on;
    if (begin_edit(&on, __func__, world, body)) change_filter(&on, details_of(&on)->filter, family);
    return end(&on);
}

static void change_reports(const world_call *on, uint32_t reports) {
    const pila_edges *pairs = &pairs_of(on)->edges;
    write_reports(on, reports);
    for (pila_edge edge = pila_edges_of(pairs, on->id); pila_edges_next(pairs, &edge);) {
        pila_pair *pair = pila_pair_edit(pairs_of(on), edge.index);
        pila_pair_update_reporting(pairs_of(on), &graph_of(on)->store, pair);
        if (!(pair->flags & PAIR_CONTACT)) continue;
        *MANIFOLD_FIELD(stored_manifold(on->world, pair->constraint), geometry.reporting) =
            pair->flags & PAIR_REPORTS_EVENTS ? 1.0f : 0.0f;
        pila_constraint_mark_dirty(graph_of(on), pair->constraint);
    }
}

pila_status PILA_N(body_set_reports)(public_world *world, pila_body body, uint32_t reports) {
    world_call on;
    if (begin_edit(&on, __func__, world, body) && check_reports(&on, reports))
        change_reports(&on, reports);
    return end(&on);
}

static void change_slot(const world_call *on, uint32_t from, uint32_t to) {
    if (from == to) return;
    slot contents = *slot_of(on->world, on->id);
    give_up_slot(on, from);
    take_slot(on, to, &contents);
}

static void change_enabled(world_call *on, bool enabled) {
    uint32_t group = enabled ? details_of(on)->group : PILA_GROUP_NONE;
    if (!pila_check_memory(&on->call, reserve_slot(on, group) &&
                                          (!enabled || reserve_proxy(on, info_of(on)->type))))
        return;
    if (pila_info_has(info_of(on), BODY_HAS_TARGET))
        write_velocity(on->world, on->id, motion_zero());
    pila_info_set(info_of(on), BODY_HAS_TARGET, false);
    slot_of(on->world, on->id)->path = path_at_rest(&collider_of(on->world, on->id)->transform);
    change_slot(on, drawn_group(on), group);
    if (enabled)
        enter_broad_phase(on);
    else
        leave_broad_phase(on);
}

pila_status PILA_N(body_set_enabled)(public_world *world, pila_body body, bool enabled) {
    world_call on;
    if (begin_edit(&on, __func__, world, body) && enabled != is_enabled(&on))
        change_enabled(&on, enabled);
    return end(&on);
}

pila_status PILA_N(body_set_group)(public_world *world, pila_body body, uint32_t group) {
    world_call on;
    if (begin_edit(&on, __func__, world, body) && check_group(&on, "group", group) &&
        pila_check_memory(&on.call, reserve_slot(&on, group))) {
        uint32_t from = drawn_group(&on);
        details_of(&on)->group = group;
        change_slot(&on, from, drawn_group(&on));
    }
    return end(&on);
}

pila_status PILA_N(body_set_scale)(public_world *world, pila_body body, public_vec scale) {
    world_call on;
    if (begin_edit(&on, __func__, world, body) && check_vec(&on, "scale", scale, PILA_MAX_FACTOR)) {
        slot_of(on.world, on.id)->scale = vec_in(scale);
        pila_groups_mark_edited(&on.world->groups, *pila_world_record(on.world, on.id));
    }
    return end(&on);
}

pila_status PILA_N(body_set_user)(public_world *world, pila_body body, uint64_t user) {
    world_call on;
    if (begin_edit(&on, __func__, world, body)) {
        details_of(&on)->user = user;
        pila_groups_mark_edited(&on.world->groups, *pila_world_record(on.world, on.id));
    }
    return end(&on);
}
