/* A body joining and leaving the broad phase and its instance group, and the properties that the
 * world keeps a count of. Creating a body and changing one both go through these. */
#ifndef PILA_CALLS_MEMBERSHIP_H
#define PILA_CALLS_MEMBERSHIP_H

#include "calls/checks.h"
#include "graph/islands.h"
#include "world/events.h"
#include "world/joint_life.h"

INLINE bool reserve_proxy(const world_call *on, unsigned type) {
    return PILA_N(tree_reserve)(&on->world->state.broad.trees[type], &on->world->memory);
}
INLINE bool reserve_slot(const world_call *on, uint32_t group) {
    return pila_groups_reserve(&on->world->groups, &on->world->memory, group);
}

/* The next step sees which of them can still act, and how. */
INLINE void suspend_joints(const world_call *on) {
    for (pila_edge edge = pila_joints_of(joints_of(on), on->id);
         pila_edges_next(&joints_of(on)->edges, &edge);) {
        pila_island_wake(graph_of(on), edge.other);
        pila_joint_suspend(joints_of(on), graph_of(on), edge.index);
        forget_forces(joints_of(on), edge.index);
        record_of_joint(pila_joint_at(joints_of(on), edge.index))->memory.wrench = motion_zero();
    }
}

INLINE void enter_broad_phase(const world_call *on) {
    suspend_joints(on);
    const body_transform *transform = &collider_of(on->world, on->id)->transform;
    pila_body_info *info = info_of(on);
    *bounds_of(on->world, on->id) = fresh_bounds(on->world, transform);
    PILA_N(tree_insert)(tree_of(on->world, on->id), on->id, *bounds_of(on->world, on->id));
    *column_of(on->world, on->id, COLUMN_REST_SECONDS) = 0;
    pila_graph_node(graph_of(on), on->id)->reassign = true;
    bool awake = pila_info_is_dynamic(info) || !motion_is_zero(transform->velocity);
    pila_graph_pend(graph_of(on), on->id, BODY_ENABLED | BODY_EDITED | (awake ? BODY_AWAKE : 0));
}

INLINE void drop_pairs(const world_call *on) {
    for (pila_edge edge = pila_edges_of(&pairs_of(on)->edges, on->id);
         pila_pairs_next_whole(pairs_of(on), &edge);)
        pila_events_drop_pair(on->world, edge.index);
}

INLINE void outdate_contacts(const world_call *on) {
    pila_island_wake_around(graph_of(on), on->id);
    pila_graph_pend(graph_of(on), on->id, BODY_EDITED);
}

INLINE bool is_enabled(const world_call *on) { return pila_info_has(info_of(on), BODY_ENABLED); }

/* Wakes whatever touched the body. */
INLINE void leave_broad_phase(const world_call *on) {
    pila_graph *graph = graph_of(on);
    pila_island_wake_around(graph, on->id);
    drop_pairs(on);
    suspend_joints(on);
    PILA_N(tree_remove)(tree_of(on->world, on->id), on->id);
    pila_info_set(info_of(on), BODY_ENABLED | BODY_AWAKE, false);
    pila_graph_pend(graph, on->id, 0);
}

/* The group that holds the body's slot. */
INLINE uint32_t drawn_group(const world_call *on) {
    return pila_info_has(info_of(on), BODY_ENABLED) ? details_of(on)->group : PILA_GROUP_NONE;
}

INLINE void take_slot(const world_call *on, uint32_t group, const slot *contents) {
    pila_groups *groups = &on->world->groups;
    details_of(on)->slot = pila_groups_add(groups, group, on->id);
    uint32_t record = *pila_world_record(on->world, on->id) =
        pila_group_record(pila_groups_find(groups, group), details_of(on)->slot);
    *slot_of(on->world, on->id) = *contents;
    pila_groups_find(groups, group)->origin_count += contents->origin > 0;
    if (*column_of(on->world, on->id, COLUMN_STILL_STEPS) == 0)
        pila_groups_mark_moved(groups, record);
    pila_world_mark_redrawn(on->world, on->id, true);
}

INLINE void give_up_slot(const world_call *on, uint32_t group) {
    pila_groups_find(&on->world->groups, group)->origin_count -=
        slot_of(on->world, on->id)->origin > 0;
    uint32_t successor = pila_groups_remove(&on->world->groups, group, details_of(on)->slot);
    if (successor == NONE) return;
    pila_world_details(on->world, successor)->slot = details_of(on)->slot;
    *pila_world_record(on->world, successor) = *pila_world_record(on->world, on->id);
    pila_world_mark_dirty(on->world, successor);
}

INLINE void write_material(const world_call *on, float friction, float restitution) {
    collider *own = collider_of(on->world, on->id);
    own->friction = friction;
    own->restitution = restitution;
}

INLINE void write_reports(const world_call *on, uint32_t reports) {
    on->world->state.sleep_report_count +=
        (uint32_t)(!!(reports & PILA_REPORT_SLEEP) - !!(info_of(on)->reports & PILA_REPORT_SLEEP));
    info_of(on)->reports = (uint8_t)reports;
    collider_of(on->world, on->id)->reporting =
        reports & (PILA_REPORT_TOUCH | PILA_REPORT_HIT) ? 1.0f : 0.0f;
}

INLINE void write_filter(const world_call *on, pila_filter filter, uint32_t family) {
    details_of(on)->filter = filter;
    details_of(on)->family = family;
    pila_info_set(info_of(on), BODY_FILTERED, family || !(filter.category & filter.mask & 1));
}

INLINE bool check_material(world_call *on, float friction, float restitution) {
    return check_factor(on, "friction", friction) &&
           pila_check_between(&on->call, "restitution", restitution, 0, 1);
}

INLINE bool check_type(world_call *on, pila_body_type type) {
    return pila_check_between(&on->call, "type", (int)type, PILA_BODY_DYNAMIC, PILA_BODY_KINEMATIC);
}

INLINE bool check_reports(world_call *on, uint32_t reports) {
    return pila_check_bits(&on->call, "reports", reports,
                           PILA_REPORT_TOUCH | PILA_REPORT_HIT | PILA_REPORT_SLEEP);
}

INLINE bool check_velocity(world_call *on, const char *linear_field, public_vec linear,
                           const char *angular_field, public_spin angular) {
    return check_vec(on, linear_field, linear, PILA_MAX_SPEED * on->world->metre) &&
           check_spin(on, angular_field, angular, PILA_MAX_SPIN);
}

/* A velocity as it is stored: within the limits, with nothing tiny, and nothing along a locked
 * axis. */
INLINE motion storable_velocity(const world_call *on, motion velocity) {
    float locks = 0, metre = on->world->metre;
    if (pila_info_is_dynamic(info_of(on))) READ_COLUMNS(on->world, on->id, locks, &locks);
    if (locks > 0) velocity = motion_mul(velocity, freedom_of(locks));
    return (motion){vec_clamp_within(vec_flush(velocity.linear, LEAST_SPEED * metre),
                                     vec_all(PILA_MAX_SPEED * metre)),
                    spin_clamp_within(spin_flush(velocity.angular, LEAST_SPEED), PILA_MAX_SPIN)};
}

#endif
