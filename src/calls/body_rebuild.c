/* Changing a live body's type, shape, mass or surface. Each call alters one field of the definition
 * that the caller gave, and the body is built afresh from that. */
#include "calls/build.h"
#include "calls/membership.h"
#include "contacts/forces.h"

/* The forces that suited a body's old mass would throw it. */
static void forget_joint_forces(const world_call *on) {
    for (pila_edge edge = pila_joints_of(joints_of(on), on->id);
         pila_edges_next(&joints_of(on)->edges, &edge);)
        forget_forces(joints_of(on), edge.index);
}

/* Moves the body's frame to `inner` within the old one. No point of the body moves, or changes its
 * velocity. */
static void reframe(const world_call *on, pose inner) {
    body_transform transform = collider_of(on->world, on->id)->transform;
    vec shift = transform_reframe(&transform, inner);
    transform.velocity.linear = motion_at(transform.velocity, shift);
    write_transform(on->world, on->id, &transform);
    shift_contact_anchors(graph_of(on), on->id, shift);
    for (pila_edge edge = pila_joints_of(joints_of(on), on->id);
         pila_edges_next(&joints_of(on)->edges, &edge);) {
        joint_setup *setup = &record_of_joint(pila_joint_at(joints_of(on), edge.index))->setup;
        pose *frame = edge.is_b ? &setup->frame_b : &setup->frame_a;
        *frame = pose_mul(pose_inverse(inner), *frame);
        pila_joint_mark_dirty(joints_of(on), edge.index);
    }
    slot_path *path = &slot_of(on->world, on->id)->path;
    reframe_pose(&path->previous, &path->previous_remainder, inner);
    reframe_pose(&path->current, &path->current_remainder, inner);
    pila_groups_mark_edited(&on->world->groups, *pila_world_record(on->world, on->id));
}

/* `holder` is the group that has the body's slot. Returns whether its frame moved. */
static bool replace_build(const world_call *on, const body_build *build, uint32_t holder) {
    pose old_origin = origin_in_frame(on->world, on->id);
    float kept = real_min(build->mass.mass / details_of(on)->mass, 1);
    PILA_N(write_build)(on, build);
    collider_of(on->world, on->id)->transform.shape = build->shape.box;
    WRITE_COLUMNS(on->world, on->id, transform.shape, &build->shape.box);
    if (pila_info_is_dynamic(info_of(on))) scale_contact_forces(graph_of(on), on->id, kept);
    if (kept < 1) forget_joint_forces(on);

    slot *drawn = slot_of(on->world, on->id);
    pila_group *group = pila_groups_find(&on->world->groups, holder);
    group->origin_count -= drawn->origin > 0;
    drawn->origin = drawn_origin(on);
    group->origin_count += drawn->origin > 0;
    if (same_pose(old_origin, origin_in_frame(on->world, on->id))) return false;
    reframe(on, pose_mul(old_origin, build->shape.frame));
    return true;
}

static bool prepare_build(world_call *on, const body_def *def, body_build *build) {
    return PILA_N(check_build)(on, def, build) &&
           (extra_of(on->world, on->id) || pila_check_memory(&on->call, reserve_build(on, build)));
}

static void tidy_velocity(const world_call *on) {
    motion velocity = collider_of(on->world, on->id)->transform.velocity;
    write_velocity(on->world, on->id,
                   info_of(on)->type == PILA_BODY_STATIC ? motion_zero()
                                                         : storable_velocity(on, velocity));
}

static void change_type(world_call *on, pila_body_type type) {
    body_def def = PILA_N(given_build)(on);
    body_build build;
    def.type = type;
    if (!prepare_build(on, &def, &build) || !pila_check_memory(&on->call, reserve_proxy(on, type)))
        return;
    bool enabled = is_enabled(on);
    uint32_t holder = drawn_group(on);
    if (enabled) leave_broad_phase(on);
    info_of(on)->type = (uint8_t)type;
    pila_info_set(info_of(on), BODY_HAS_TARGET, false);
    replace_build(on, &build, holder);
    tidy_velocity(on);
    if (enabled) enter_broad_phase(on);
}

pila_status PILA_N(body_set_type)(public_world *world, pila_body body, pila_body_type type) {
    world_call on;
    if (begin_edit(&on, __func__, world, body) && check_type(&on, type) &&
        type != info_of(&on)->type)
        change_type(&on, type);
    return end(&on);
}

typedef enum change_kind { CHANGES_MASS, CHANGES_SURFACE, CHANGES_SHAPE } change_kind;

static void rebuild(world_call *on, const body_def *def, change_kind change) {
    body_build build;
    if (!prepare_build(on, def, &build)) return;
    if (change == CHANGES_SHAPE && is_enabled(on) &&
        !(shape_kind_is_convex(info_of(on)->kind) && shape_kind_is_convex(build.shape.kind))) {
        outdate_contacts(on);
        drop_pairs(on);
        PILA_N(tree_forget_pairs)(tree_of(on->world, on->id), on->id);
    }
    bool moved = replace_build(on, &build, drawn_group(on));
    if (moved) tidy_velocity(on);
    if (moved || change != CHANGES_MASS) outdate_contacts(on);
    if (moved || change == CHANGES_SHAPE) follow_edit(on->world, on->id);
    pila_island_wake(graph_of(on), on->id);
}

static bool begin_rebuild(world_call *on, const char *name, public_world *world, pila_body body,
                          body_def *def) {
    if (!begin_edit(on, name, world, body)) return false;
    *def = PILA_N(given_build)(on);
    return true;
}

pila_status PILA_N(body_set_shape)(public_world *world, pila_body body, PILA_N(shape) shape) {
    world_call on;
    body_def def;
    if (begin_rebuild(&on, __func__, world, body, &def)) {
        def.shape = shape;
        rebuild(&on, &def, CHANGES_SHAPE);
    }
    return end(&on);
}

pila_status PILA_N(body_set_rolling_resistance)(public_world *world, pila_body body,
                                                float resistance) {
    world_call on;
    body_def def;
    if (begin_rebuild(&on, __func__, world, body, &def)) {
        def.rolling_resistance = resistance;
        rebuild(&on, &def, CHANGES_SURFACE);
    }
    return end(&on);
}

pila_status PILA_N(body_set_surface_velocity)(public_world *world, pila_body body,
                                              public_vec velocity) {
    world_call on;
    body_def def;
    if (begin_rebuild(&on, __func__, world, body, &def)) {
        def.surface_velocity = velocity;
        rebuild(&on, &def, CHANGES_SURFACE);
    }
    return end(&on);
}

pila_status PILA_N(body_set_mass)(public_world *world, pila_body body, float mass,
                                  public_spin inertia) {
    world_call on;
    body_def def;
    if (begin_rebuild(&on, __func__, world, body, &def)) {
        def.mass = mass;
        def.inertia = inertia;
        set_products(&def, spin_out(spin_zero()));
        rebuild(&on, &def, CHANGES_MASS);
    }
    return end(&on);
}

pila_status PILA_N(body_set_centre_of_mass)(public_world *world, pila_body body,
                                            const public_vec *centre) {
    world_call on;
    body_def def;
    if (begin_rebuild(&on, __func__, world, body, &def)) {
        def.centre_given = centre != NULL;
        if (centre) def.centre_of_mass = *centre;
        rebuild(&on, &def, CHANGES_MASS);
    }
    return end(&on);
}

#if AXES == 3
pila_status pila3_body_set_inertia(public_world *world, pila_body body, pila_vec3 inertia,
                                   pila_vec3 products) {
    world_call on;
    body_def def;
    if (begin_rebuild(&on, __func__, world, body, &def)) {
        def.inertia = inertia;
        def.inertia_products = products;
        rebuild(&on, &def, CHANGES_MASS);
    }
    return end(&on);
}
#endif
