/* Reading bodies. */
#include "calls/build.h"
#include "draw/blend.h"

pila_status PILA_N(body_get_state)(const public_world *world, pila_body body,
                                   PILA_N(body_state) *state) {
    world_call on;
    if (begin_body(&on, __func__, world, body) && check_pointer(&on, "state", state)) {
        body_transform transform = public_transform(on.world, on.id);
        const pila_details *details = details_of(&on);
        bool drawn = pila_info_has(info_of(&on), BODY_ENABLED) && details->group != PILA_GROUP_NONE;
        *state = (PILA_N(body_state)){vec_out(transform.position),
                                      rotation_out(transform.rotation),
                                      vec_out(transform.velocity.linear),
                                      spin_out(transform.velocity.angular),
                                      pila_info_has(info_of(&on), BODY_AWAKE),
                                      drawn ? details->slot : PILA_SLOT_NONE,
                                      details->group};
    }
    return end(&on);
}

static void describe_body(world_call *on, body_def *def) {
    const pila_body_info *info = info_of(on);
    const pila_details *details = details_of(on);
    const collider *own = collider_of(on->world, on->id);
    body_transform transform = public_transform(on->world, on->id);
    body_columns columns;
    columns_read(on->world, on->id, 0, &columns, FLOATS(body_columns));
    body_build build;
    *def = PILA_N(given_build)(on);
    if (extra_of(on->world, on->id) && PILA_N(check_build)(on, def, &build)) {
        PILA_N(describe_mass)(&build.mass, def);
    } else {
        def->mass = details->mass;
        def->inertia = spin_out(spin_reciprocal(columns.moments.inverse));
    }
    def->position = vec_out(transform.position);
    def->rotation = rotation_out(transform.rotation);
    def->linear_velocity = vec_out(transform.velocity.linear);
    def->angular_velocity = spin_out(transform.velocity.angular);
    def->friction = own->friction;
    def->restitution = own->restitution;
    def->group = details->group;
    def->scale = vec_out(slot_of(on->world, on->id)->scale);
    def->cookie = PILA_COOKIE;
    def->linear_damping = columns.linear_damping;
    def->angular_damping = columns.angular_damping;
    def->gravity_scale = columns.gravity_scale;
    def->user = details->user;
    def->filter = details->filter;
    def->family = details->family;
    def->locks = (uint32_t)columns.locks;
    def->reports = info->reports;
    def->sensor = pila_info_has(info, BODY_SENSOR);
    def->can_sleep = pila_info_has(info, BODY_CAN_SLEEP);
    def->enabled = pila_info_has(info, BODY_ENABLED);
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
        uint32_t id = pila_handle_id(bodies[i]);
        const slot *held = slot_of(world, id);
        pose drawn = pose_between(&blend, held->path.previous, held->path.current);
        if (held->origin > 0) drawn = pose_mul(drawn, origin_in_frame(world, id));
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

static vec centre_of_mass(world_call *on) {
    if (pila_info_is_dynamic(info_of(on)))
        return collider_of(on->world, on->id)->transform.position;
    body_def def;
    describe_body(on, &def);
    body_transform origin = public_transform(on->world, on->id);
    return vec_add(origin.position, vec_turned(origin.rotation, vec_in(def.centre_of_mass)));
}

pila_status PILA_N(body_get_centre_of_mass)(const public_world *world, pila_body body,
                                            public_vec *centre) {
    world_call on;
    if (begin_body(&on, __func__, world, body) && check_pointer(&on, "centre", centre))
        *centre = vec_out(centre_of_mass(&on));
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
