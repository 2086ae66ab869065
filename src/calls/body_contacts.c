/* Reading the contacts of a body. */
#include <float.h>

#include "calls/checks.h"
#include "world/manifolds.h"

typedef PILA_N(contact) public_contact;

static public_contact describe_contact(const pila_world *world, const pila_edge *edge,
                                       const manifold *held) {
    const pila_pair *pair = pila_pair_at(&world->state.pairs, edge->index);
    uint32_t b = pair->link.bodies[1];
    frame f = frame_of(held->geometry.normal);
    float side = edge->is_b ? 1.0f : -1.0f, rate = 1 / world->state.last_step_seconds;
    vec centre = vec_add(collider_of(world, b)->transform.position, held->geometry.anchor_b);
    vec friction = vec_scale(wrench_of_friction(&f, held->cached.friction).linear, side);
    public_contact contact = {
        .other = pila_handle_of(world, edge->other),
        .normal = vec_out(vec_scale(f.normal, side)),
        .normal_force = sum_of_points(held->cached.impulses) * rate,
        .friction_force = vec_out(friction),
        .mean_friction_force = vec_out(
            vec_scale(wrench_of_friction(&f, held->cached.friction_impulse).linear, side * rate)),
        .part = public_part_of(world, pair, edge->is_b),
        .other_part = public_part_of(world, pair, !edge->is_b)};
    for (int i = 0; i < POINTS && point_in_use(held->cached.separations[i]); i++)
        contact.points[contact.point_count++] = (PILA_N(contact_point)){
            vec_out(vec_add(centre, offset_of_arm(&f, held->geometry.arms[i]))),
            held->cached.separations[i], held->cached.impulses[i] * rate};
    return contact;
}

pila_status PILA_N(body_get_contacts)(const public_world *world, pila_body body,
                                      public_contact *contacts, size_t capacity, size_t *count) {
    world_call on;
    if (begin_body(&on, __func__, world, body) &&
        pila_check_array(&on.call, "contacts", contacts, capacity) &&
        check_pointer(&on, "count", count)) {
        *count = 0;
        const pila_edges *pairs = &pairs_of(&on)->edges;
        for (pila_edge edge = pila_edges_of(pairs, on.id); pila_edges_next(pairs, &edge);) {
            manifold held;
            if (!read_touching_manifold(on.world, edge.index, &held)) continue;
            public_contact contact = describe_contact(on.world, &edge, &held);
            if (contact.point_count == 0) continue;
            if (*count < capacity) contacts[*count] = contact;
            ++*count;
        }
        pila_check_capacity(&on.call, "capacity", capacity, *count);
    }
    return end(&on);
}

/* The impulse of a contact on its body b over the step, and its torque about the centre from which
 * `anchor` is measured. */
static motion step_wrench(const manifold *held, vec anchor, float seconds) {
    frame f = frame_of(held->geometry.normal);
    motion wrench = wrench_of_friction(&f, held->cached.friction_impulse);
    if (has_surface(held->budget))
        wrench.angular = spin_add_scaled(wrench.angular, held->surface.torque, seconds);
    for (int i = 0; i < POINTS; i++) {
        float impulse = held->cached.impulses[i];
        wrench.linear = vec_add_scaled(wrench.linear, f.normal, impulse);
        wrench.angular =
            spin_add_scaled(wrench.angular, spin_of_tilt(&f, held->geometry.arms[i]), impulse);
    }
    return (motion){wrench.linear, spin_add(wrench.angular, cross(anchor, wrench.linear))};
}

static motion contact_force_on(const pila_world *world, uint32_t id) {
    const pila_edges *constraints = &world->state.graph.constraints;
    motion sum = motion_zero();
    float seconds = world->state.last_step_seconds;
    for (pila_edge edge = pila_edges_of(constraints, id); pila_edges_next(constraints, &edge);) {
        manifold held = manifold_load(stored_manifold(world, edge.index));
        sum = edge.is_b ? motion_add(sum, step_wrench(&held, held.geometry.anchor_b, seconds))
                        : motion_sub(sum, step_wrench(&held, held.geometry.anchor_a, seconds));
    }
    if (pila_world_info(world, id)->type == PILA_BODY_STATIC) {
        vec origin = vec_turned(collider_of(world, id)->transform.rotation,
                                origin_in_frame(world, id).position);
        sum.angular = spin_sub(sum.angular, cross(origin, sum.linear));
    }
    sum = motion_scale(sum, reciprocal_above(seconds, 0));
    return (motion){vec_clamp_within(sum.linear, vec_all(FLT_MAX)),
                    spin_clamp_within(sum.angular, FLT_MAX)};
}

pila_status PILA_N(body_get_contact_force)(const public_world *world, pila_body body,
                                           public_vec *force, public_spin *torque) {
    world_call on;
    if (begin_body(&on, __func__, world, body) && check_pointer(&on, "force", force) &&
        check_pointer(&on, "torque", torque)) {
        motion sum = contact_force_on(on.world, on.id);
        *force = vec_out(sum.linear);
        *torque = spin_out(sum.angular);
    }
    return end(&on);
}
