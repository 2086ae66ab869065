/* Moving bodies and pushing them. */
#include "calls/membership.h"

/* A body that is teleported clear of its bounds is inserted into the tree afresh. It would
 * otherwise enlarge its leaf across the world, and every search would visit every such leaf. */
static bool reinsert_if_far(const world_call *on, bounds box) {
    if (!pila_info_has(info_of(on), BODY_ENABLED) ||
        bounds_overlap(*bounds_of(on->world, on->id), box))
        return true;
    if (!reserve_proxy(on, info_of(on)->type)) return false;
    PILA_N(tree_remove)(tree_of(on->world, on->id), on->id);
    PILA_N(tree_insert)(tree_of(on->world, on->id), on->id, box);
    return true;
}

static void teleport(world_call *on, vec position, rotor rotation) {
    body_transform transform = collider_of(on->world, on->id)->transform;
    transform =
        (body_transform){position, vec_zero(), rotation, transform.velocity, transform.shape};
    transform_reframe(&transform, pose_inverse(origin_in_frame(on->world, on->id)));
    if (!pila_check_memory(&on->call, reinsert_if_far(on, fresh_bounds(on->world, &transform))))
        return;
    pila_island_wake_around(graph_of(on), on->id);
    write_transform(on->world, on->id, &transform);
    follow_edit(on->world, on->id);
    slot_of(on->world, on->id)->path = path_at_rest(&transform);
    pila_groups_mark_edited(&on->world->groups, *pila_world_record(on->world, on->id));
    pila_world_mark_redrawn(on->world, on->id, true);
}

pila_status PILA_N(body_teleport)(public_world *world, pila_body body, public_vec position,
                                  public_rotation rotation) {
    world_call on;
    rotor checked;
    if (begin_edit(&on, __func__, world, body) && check_position(&on, "position", position) &&
        check_rotation(&on.call, "rotation", rotation, &checked))
        teleport(&on, vec_in(position), checked);
    return end(&on);
}

/* A body that is given enough speed to tunnel needs its pairs found and tested before it next
 * moves. */
static void look_ahead(const world_call *on) {
    const body_transform *transform = &collider_of(on->world, on->id)->transform;
    float displacement =
        vec_length(transform->velocity.linear) * (float)on->world->state.settings.step_seconds;
    if (displacement > contact_margin(transform->shape, on->world->metre))
        follow_edit(on->world, on->id);
}

static void set_velocity(const world_call *on, motion velocity) {
    pila_body_info *info = info_of(on);
    velocity = storable_velocity(on, velocity);
    bool moves = !motion_is_zero(velocity);
    write_velocity(on->world, on->id, velocity);
    pila_info_set(info, BODY_HAS_TARGET, false);
    if (pila_info_is_dynamic(info)) {
        if (moves) pila_island_wake(graph_of(on), on->id);
        look_ahead(on);
    } else if (pila_info_has(info, BODY_ENABLED) && moves != pila_info_has(info, BODY_AWAKE)) {
        if (moves) pila_island_wake_around(graph_of(on), on->id);
        pila_info_set(info, BODY_AWAKE, moves);
        pila_graph_pend(graph_of(on), on->id, 0);
    }
}

pila_status PILA_N(body_set_velocity)(public_world *world, pila_body body, public_vec linear,
                                      public_spin angular) {
    world_call on;
    motion velocity = {vec_in(linear), spin_in(angular)};
    if (begin_edit(&on, __func__, world, body) &&
        check_velocity(&on, "linear", linear, "angular", angular) &&
        (info_of(&on)->type != PILA_BODY_STATIC || motion_is_zero(velocity) ||
         pila_fail(&on.call, PILA_ERROR_ARGUMENT, "body is static, and cannot have a velocity")))
        set_velocity(&on, velocity);
    return end(&on);
}

static void aim_at(world_call *on, vec position, rotor rotation) {
    const body_transform *transform = &collider_of(on->world, on->id)->transform;
    motion displacement = {
        vec_sub(vec_sub(position, transform->position), transform->remainder),
        spin_flush(turn_of_rotor(rotor_mul(rotation, rotor_inverse(transform->rotation))), 1e-6f)};
    /* A body that is at its target already must stop, even if rounding left it a remainder. */
    if (vec_length_squared(vec_sub(position, transform->position)) == 0)
        displacement.linear = vec_zero();
    motion velocity =
        motion_scale(displacement, (float)(1 / on->world->state.settings.step_seconds));
    if (!check_velocity(on, "the velocity to reach position", vec_out(velocity.linear),
                        "the velocity to reach rotation", spin_out(velocity.angular)))
        return;
    set_velocity(on, velocity);
    pila_info_set(info_of(on), BODY_HAS_TARGET, pila_info_has(info_of(on), BODY_AWAKE));
    on->world->state.has_targets = true;
}

pila_status PILA_N(body_set_target)(public_world *world, pila_body body, public_vec position,
                                    public_rotation rotation) {
    world_call on;
    rotor checked;
    if (begin_edit(&on, __func__, world, body) && check_position(&on, "position", position) &&
        check_rotation(&on.call, "rotation", rotation, &checked) &&
        ((info_of(&on)->type == PILA_BODY_KINEMATIC && pila_info_has(info_of(&on), BODY_ENABLED)) ||
         pila_fail(&on.call, PILA_ERROR_ARGUMENT,
                   "body must be kinematic and enabled to have a target")))
        aim_at(&on, vec_in(position), checked);
    return end(&on);
}

pila_status PILA_N(body_set_force)(public_world *world, pila_body body, public_vec force,
                                   public_spin torque) {
    world_call on;
    if (begin_edit(&on, __func__, world, body) && check_vec(&on, "force", force, PILA_MAX_FORCE) &&
        check_spin(&on, "torque", torque, PILA_MAX_FORCE)) {
        motion old, given = {vec_flush(vec_in(force), 1e-20f), spin_flush(spin_in(torque), 1e-20f)};
        READ_COLUMNS(on.world, on.id, force, &old);
        WRITE_COLUMNS(on.world, on.id, force, &given);
        if (!motion_is_zero(
                (motion){vec_sub(given.linear, old.linear), spin_sub(given.angular, old.angular)}))
            pila_island_wake(graph_of(&on), on.id);
    }
    return end(&on);
}

static void apply_impulse(const world_call *on, vec linear, spin angular) {
    if (!pila_info_is_dynamic(info_of(on)) || motion_is_zero((motion){linear, angular})) return;
    const body_transform *transform = &collider_of(on->world, on->id)->transform;
    moments own;
    float locks;
    READ_COLUMNS(on->world, on->id, moments, &own);
    READ_COLUMNS(on->world, on->id, locks, &locks);
    inertia inverse = inertia_in_world(own, transform->rotation, locks);
    motion velocity = {vec_add_scaled(transform->velocity.linear, linear,
                                      *column_of(on->world, on->id, COLUMN_INVERSE_MASS)),
                       spin_add(transform->velocity.angular, inertia_apply(inverse, angular))};
    write_velocity(on->world, on->id, storable_velocity(on, velocity));
    pila_island_wake(graph_of(on), on->id);
    look_ahead(on);
}

pila_status PILA_N(body_apply_impulse)(public_world *world, pila_body body, public_vec impulse) {
    world_call on;
    if (begin_edit(&on, __func__, world, body) &&
        check_vec(&on, "impulse", impulse, PILA_MAX_FORCE))
        apply_impulse(&on, vec_in(impulse), spin_zero());
    return end(&on);
}

pila_status PILA_N(body_apply_impulse_at)(public_world *world, pila_body body, public_vec impulse,
                                          public_vec point) {
    world_call on;
    if (begin_edit(&on, __func__, world, body) &&
        check_vec(&on, "impulse", impulse, PILA_MAX_FORCE) && check_position(&on, "point", point))
        apply_impulse(
            &on, vec_in(impulse),
            cross(vec_sub(vec_in(point), collider_of(on.world, on.id)->transform.position),
                  vec_in(impulse)));
    return end(&on);
}

pila_status PILA_N(body_apply_angular_impulse)(public_world *world, pila_body body,
                                               public_spin impulse) {
    world_call on;
    if (begin_edit(&on, __func__, world, body) &&
        check_spin(&on, "impulse", impulse, PILA_MAX_FORCE))
        apply_impulse(&on, vec_zero(), spin_in(impulse));
    return end(&on);
}
