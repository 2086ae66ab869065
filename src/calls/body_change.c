/* Changing a live body's type, shape, mass and other properties. */
#include "calls/mass.h"
#include "calls/membership.h"
#include "contacts/forces.h"
#include "world/manifolds.h"

static bool is_enabled(const world_call *on) { return pila_info_has(info_of(on), BODY_ENABLED); }

static void outdate_contacts(const world_call *on) {
    pila_island_wake_around(graph_of(on), on->id);
    pila_graph_pend(graph_of(on), on->id, BODY_EDITED);
}

static void replace_mass(const world_call *on, const mass_properties *mass) {
    float kept = real_min(mass->mass / details_of(on)->mass, 1);
    PILA_N(write_mass)(on, mass);
    if (pila_info_is_dynamic(info_of(on))) scale_contact_forces(graph_of(on), on->id, kept);
}

static void change_type(const world_call *on, pila_body_type type) {
    bool enabled = is_enabled(on);
    if (enabled) leave_broad_phase(on);
    info_of(on)->type = (uint8_t)type;
    pila_info_set(info_of(on), BODY_HAS_TARGET, false);
    motion velocity = collider_of(on->world, on->id)->transform.velocity;
    write_velocity(on->world, on->id,
                   type == PILA_BODY_STATIC ? motion_zero() : storable_velocity(on, velocity));
    if (enabled) enter_broad_phase(on);
}

pila_status PILA_N(body_set_type)(public_world *world, pila_body body, pila_body_type type) {
    world_call on;
    mass_properties mass;
    if (begin_body(&on, __func__, world, body) && check_type(&on, type) &&
        type != info_of(&on)->type &&
        PILA_N(check_mass)(&on, PILA_N(mass_request_of)(&on), type == PILA_BODY_DYNAMIC, &mass) &&
        pila_check_memory(&on.call, reserve_proxy(&on, type)))
        change_type(&on, type);
    return end(&on);
}

static void change_shape(world_call *on, int kind, rounded_box shape) {
    mass_request request = PILA_N(mass_request_of)(on);
    request.kind = kind;
    request.shape = shape;
    mass_properties mass;
    if (!PILA_N(check_mass)(on, request, pila_info_is_dynamic(info_of(on)), &mass)) return;
    collider *own = collider_of(on->world, on->id);
    own->kind = (float)kind;
    own->transform.shape = shape;
    info_of(on)->kind = (uint8_t)kind;
    WRITE_COLUMNS(on->world, on->id, transform.shape, &shape);
    replace_mass(on, &mass);
    outdate_contacts(on);
    follow_edit(on->world, on->id);
}

pila_status PILA_N(body_set_shape)(public_world *world, pila_body body, PILA_N(shape) shape) {
    world_call on;
    rounded_box checked;
    if (begin_body(&on, __func__, world, body) && check_shape(&on, shape, &checked))
        change_shape(&on, shape.kind, checked);
    return end(&on);
}

pila_status PILA_N(body_set_material)(public_world *world, pila_body body, float friction,
                                      float restitution) {
    world_call on;
    if (begin_body(&on, __func__, world, body) && check_material(&on, friction, restitution)) {
        write_material(&on, friction, restitution);
        outdate_contacts(&on);
    }
    return end(&on);
}

static void change_mass(world_call *on, float mass, spin inertia) {
    mass_request request = PILA_N(mass_request_of)(on);
    request.mass = mass;
    request.inertia = inertia;
    mass_properties checked;
    if (!PILA_N(check_mass)(on, request, pila_info_is_dynamic(info_of(on)), &checked)) return;
    replace_mass(on, &checked);
    pila_island_wake(graph_of(on), on->id);
}

pila_status PILA_N(body_set_mass)(public_world *world, pila_body body, float mass,
                                  public_spin inertia) {
    world_call on;
    if (begin_body(&on, __func__, world, body)) change_mass(&on, mass, spin_in(inertia));
    return end(&on);
}

pila_status PILA_N(body_set_damping)(public_world *world, pila_body body, float linear,
                                     float angular) {
    world_call on;
    if (begin_body(&on, __func__, world, body) && check_factor(&on, "linear", linear) &&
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
    if (begin_body(&on, __func__, world, body) &&
        pila_check_signed(&on.call, "gravity_scale", gravity_scale, PILA_MAX_FACTOR)) {
        WRITE_COLUMNS(on.world, on.id, gravity_scale, &gravity_scale);
        pila_island_wake(graph_of(&on), on.id);
    }
    return end(&on);
}

pila_status PILA_N(body_set_locks)(public_world *world, pila_body body, uint32_t locks) {
    world_call on;
    if (begin_body(&on, __func__, world, body) &&
        pila_check_bits(&on.call, "locks", locks, KNOWN_LOCKS)) {
        WRITE_COLUMNS(on.world, on.id, locks, &(float){(float)locks});
        write_velocity(on.world, on.id,
                       storable_velocity(&on, collider_of(on.world, on.id)->transform.velocity));
        pila_island_wake(graph_of(&on), on.id);
    }
    return end(&on);
}

static void change_filter(const world_call *on, pila_filter filter) {
    const pila_edges *pairs = &pairs_of(on)->edges;
    write_filter(on, filter);
    if (!is_enabled(on)) return;
    outdate_contacts(on);
    for (pila_edge edge = pila_edges_of(pairs, on->id); pila_edges_next(pairs, &edge);)
        if (!pila_pair_allowed(&graph_of(on)->store, on->id, edge.other))
            pila_events_drop_pair(on->world, edge.index);
    PILA_N(tree_forget_pairs)(tree_of(on->world, on->id), on->id);
}

pila_status PILA_N(body_set_filter)(public_world *world, pila_body body, pila_filter filter) {
    world_call on;
    if (begin_body(&on, __func__, world, body)) change_filter(&on, filter);
    return end(&on);
}

static void change_reports(const world_call *on, uint32_t reports) {
    const pila_edges *pairs = &pairs_of(on)->edges;
    write_reports(on, reports);
    for (pila_edge edge = pila_edges_of(pairs, on->id); pila_edges_next(pairs, &edge);) {
        pila_pair *pair = pila_pair_at(pairs_of(on), edge.index);
        pila_pair_update_reporting(pairs_of(on), &graph_of(on)->store, pair);
        if (pair->flags & PAIR_CONTACT)
            *MANIFOLD_FIELD(stored_manifold(on->world, pair->constraint), geometry.reporting) =
                pair->flags & PAIR_REPORTS_EVENTS ? 1.0f : 0.0f;
    }
}

pila_status PILA_N(body_set_reports)(public_world *world, pila_body body, uint32_t reports) {
    world_call on;
    if (begin_body(&on, __func__, world, body) && check_reports(&on, reports))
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
    if (begin_body(&on, __func__, world, body) && enabled != is_enabled(&on))
        change_enabled(&on, enabled);
    return end(&on);
}

pila_status PILA_N(body_set_group)(public_world *world, pila_body body, uint32_t group) {
    world_call on;
    if (begin_body(&on, __func__, world, body) && check_group(&on, "group", group) &&
        pila_check_memory(&on.call, reserve_slot(&on, group))) {
        uint32_t from = drawn_group(&on);
        details_of(&on)->group = group;
        change_slot(&on, from, drawn_group(&on));
    }
    return end(&on);
}

pila_status PILA_N(body_set_scale)(public_world *world, pila_body body, public_vec scale) {
    world_call on;
    if (begin_body(&on, __func__, world, body) && check_vec(&on, "scale", scale, PILA_MAX_FACTOR)) {
        slot_of(on.world, on.id)->scale = vec_in(scale);
        pila_groups_mark_edited(&on.world->groups, *pila_world_record(on.world, on.id));
    }
    return end(&on);
}

pila_status PILA_N(body_set_user)(public_world *world, pila_body body, uint64_t user) {
    world_call on;
    if (begin_body(&on, __func__, world, body)) {
        details_of(&on)->user = user;
        pila_groups_mark_edited(&on.world->groups, *pila_world_record(on.world, on.id));
    }
    return end(&on);
}
