/* Reading bodies. */
#include "calls/mass.h"
#include "draw/blend.h"

typedef PILA_N(contact) public_contact;

pila_status PILA_N(body_get_state)(const public_world *world, pila_body body,
                                   PILA_N(body_state) *state) {
    world_call on;
    if (begin_body(&on, __func__, world, body) && check_pointer(&on, "state", state)) {
        const body_transform *transform = &collider_of(on.world, on.id)->transform;
        const pila_details *details = details_of(&on);
        bool drawn = pila_node_has(node_of(&on), BODY_ENABLED) && details->group != PILA_GROUP_NONE;
        *state = (PILA_N(body_state)){vec_out(transform->position),
                                      rotation_out(transform->rotation),
                                      vec_out(transform->velocity.linear),
                                      spin_out(transform->velocity.angular),
                                      pila_node_has(node_of(&on), BODY_AWAKE),
                                      drawn ? details->slot : PILA_SLOT_NONE,
                                      details->group};
    }
    return end(&on);
}

static void describe_body(const world_call *on, PILA_N(body_def) *def) {
    const pila_node *node = node_of(on);
    const pila_details *details = details_of(on);
    const collider *own = collider_of(on->world, on->id);
    body_columns columns;
    columns_read(on->world, on->id, 0, &columns, FLOATS(body_columns));
    *def = (PILA_N(body_def)){.type = (pila_body_type)node->type,
                              .shape = PILA_N(shape_of)(node->kind, own->transform.shape),
                              .position = vec_out(own->transform.position),
                              .rotation = rotation_out(own->transform.rotation),
                              .linear_velocity = vec_out(own->transform.velocity.linear),
                              .angular_velocity = spin_out(own->transform.velocity.angular),
                              .density = details->density,
                              .friction = own->friction,
                              .restitution = own->restitution,
                              .group = details->group,
                              .scale = vec_out(slot_of(on->world, on->id)->scale),
                              .cookie = PILA_COOKIE,
                              .mass = details->mass,
                              .inertia = spin_out(spin_reciprocal(columns.moments.inverse)),
                              .linear_damping = columns.linear_damping,
                              .angular_damping = columns.angular_damping,
                              .gravity_scale = columns.gravity_scale,
                              .user = details->user,
                              .filter = details->filter,
                              .locks = (uint32_t)columns.locks,
                              .reports = node->reports,
                              .sensor = pila_node_has(node, BODY_SENSOR),
                              .can_sleep = pila_node_has(node, BODY_CAN_SLEEP),
                              .enabled = pila_node_has(node, BODY_ENABLED)};
    describe_gyroscopic(def, columns.moments);
}

pila_status PILA_N(body_get_def)(const public_world *world, pila_body body, PILA_N(body_def) *def) {
    world_call on;
    if (begin_body(&on, __func__, world, body) && check_pointer(&on, "def", def))
        describe_body(&on, def);
    return end(&on);
}

static void read_poses(const pila_world *world, const pila_body *bodies, size_t count, float alpha,
                       PILA_N(pose) *poses) {
    blending blend;
    blending_init(&blend, alpha);
    for (size_t i = 0; i < count; i++) {
        const slot_path *path = &slot_of(world, pila_handle_id(bodies[i]))->path;
        pose drawn = pose_between(&blend, path->previous, path->current);
        poses[i] = (PILA_N(pose)){vec_out(drawn.position), rotation_out(drawn.rotation)};
    }
}

pila_status PILA_N(body_get_pose)(const public_world *world, pila_body body, float alpha,
                                  PILA_N(pose) *pose) {
    world_call on;
    if (begin_body(&on, __func__, world, body) && check_alpha(&on, alpha) &&
        check_pointer(&on, "pose", pose))
        read_poses(on.world, &body, 1, alpha, pose);
    return end(&on);
}

static bool check_handles(world_call *on, const pila_body *bodies, size_t count) {
    on->call.list = "bodies";
    for (on->call.item = 0; on->call.item < count; on->call.item++)
        if (!pila_check_handle(&on->call, on->world, "id", bodies[on->call.item])) return false;
    return true;
}

pila_status PILA_N(world_read_poses)(const public_world *world, const pila_body *bodies,
                                     size_t count, float alpha, PILA_N(pose) *poses) {
    world_call on;
    if (begin_world(&on, __func__, world) && check_alpha(&on, alpha) &&
        pila_check_array(&on.call, "bodies", bodies, count) &&
        pila_check_array(&on.call, "poses", poses, count) && check_handles(&on, bodies, count))
        read_poses(on.world, bodies, count, alpha, poses);
    return end(&on);
}

pila_status PILA_N(body_get_velocity_at)(const public_world *world, pila_body body,
                                         public_vec point, public_vec *velocity) {
    world_call on;
    if (begin_body(&on, __func__, world, body) && check_position(&on, "point", point) &&
        check_pointer(&on, "velocity", velocity)) {
        const body_transform *transform = &collider_of(on.world, on.id)->transform;
        *velocity =
            vec_out(motion_at(transform->velocity, vec_sub(vec_in(point), transform->position)));
    }
    return end(&on);
}

pila_status PILA_N(body_get_user)(const public_world *world, pila_body body, uint64_t *user) {
    world_call on;
    if (begin_body(&on, __func__, world, body) && check_pointer(&on, "user", user))
        *user = details_of(&on)->user;
    return end(&on);
}

pila_status PILA_N(body_get_force)(const public_world *world, pila_body body, public_vec *force,
                                   public_spin *torque) {
    world_call on;
    if (begin_body(&on, __func__, world, body) && check_pointer(&on, "force", force) &&
        check_pointer(&on, "torque", torque)) {
        motion held;
        READ_COLUMNS(on.world, on.id, force, &held);
        *force = vec_out(held.linear);
        *torque = spin_out(held.angular);
    }
    return end(&on);
}

static public_contact describe_contact(const pila_world *world, const pila_edge *edge) {
    const manifold *held = manifold_of(world, edge->index);
    frame f = frame_of(held->geometry.normal);
    float side = edge->is_b ? 1.0f : -1.0f, rate = 1 / world->state.last_step_seconds;
    vec centre = vec_add(collider_of(world, edge->pair->bodies[1])->transform.position,
                         held->geometry.anchor_b);
    vec friction = vec_scale(wrench_of_friction(&f, held->cached.friction).linear, side);
    public_contact contact = {
        .other = pila_handle_of(world, edge->other),
        .normal = vec_out(vec_scale(f.normal, side)),
        .normal_force = reportable(sum_of_points(held->cached.impulses) * rate),
        .friction_force = vec_out(vec_clamp_within(friction, vec_all(MAX_REPORTED)))};
    for (int i = 0; i < POINTS && point_in_use(held->cached.separations[i]); i++)
        contact.points[contact.point_count++] = (PILA_N(contact_point)){
            vec_out(vec_add(centre, offset_of_arm(&f, held->geometry.arms[i]))),
            reportable(held->cached.separations[i]), reportable(held->cached.impulses[i] * rate)};
    return contact;
}

pila_status PILA_N(body_get_contacts)(const public_world *world, pila_body body,
                                      public_contact *contacts, size_t capacity, size_t *count) {
    world_call on;
    if (begin_body(&on, __func__, world, body) &&
        pila_check_array(&on.call, "contacts", contacts, capacity) &&
        check_pointer(&on, "count", count)) {
        *count = 0;
        for (pila_edge edge = pila_edges_of(graph_of(&on), on.id);
             pila_edges_next(graph_of(&on), &edge);) {
            if (!(edge.pair->flags & PAIR_CONTACT) ||
                !manifold_touches(manifold_of(on.world, edge.index),
                                  edge.pair->flags & PAIR_REPORTED, on.world->metre))
                continue;
            public_contact contact = describe_contact(on.world, &edge);
            if (contact.point_count == 0) continue;
            if (*count < capacity) contacts[*count] = contact;
            ++*count;
        }
        pila_check_capacity(&on.call, "capacity", capacity, *count);
    }
    return end(&on);
}
