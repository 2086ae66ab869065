/* Manifolds into contact rows, before the substeps. */
#include "solve/row.h"

INLINE lane_indices locals_of(const pila_tile_task *task, const uint32_t *ids, uint32_t count) {
    lane_indices padded = indices_padded(ids, count), locals;
    UNROLL
    for (uint32_t lane = 0; lane < LANES; lane++)
        locals.at[lane] = task->locals[padded.at[lane]] * RECORD_FLOATS;
    return locals;
}

/* K_ij = k + (arm_i + arm_j) . g + arm_i . T arm_j, where a unit impulse at the centre parts it by
 * k and tilts it by g, and T is the tilt that a unit tilting impulse causes. */
INLINE void prepare_points(contact_row row, body_mass a, body_mass b, bool ground) {
    body_mass both = b;
    spin turn = inertia_apply(b.angular, row.normal->lever_b);
    real turning = spin_dot(turn, row.normal->lever_b);
    if (!ground) {
        spin turn_a = inertia_apply(a.angular, row.normal->lever_a);
        both = (body_mass){add(both.linear, a.linear), inertia_add(both.angular, a.angular)};
        turn = spin_add(turn, turn_a);
        turning = add(turning, spin_dot(turn_a, row.normal->lever_a));
    }
    real k = add(both.linear, turning);
#if ROW_POINTS == 1
    row.normal->masses[0] = reciprocal(k);
#else
    tangent_vec g = tilt_of_spin(&row.normal->frame, turn);
    tangent_matrix t = tilt_response(&row.normal->frame, both.angular);
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) {
        real parting = add(k, tangent_dot(g, row.normal->arms[i]));
        tangent_vec tilt = tangent_add(g, tangent_apply(t, row.normal->arms[i]));
        /* The sum cancels where a thin body's mass lies off the centre; the floor covers its
         * rounding. */
        real least = add_product(both.linear, turning, splat(1e-6f));
        row.normal->masses[i] =
            reciprocal(real_max(add(parting, tangent_dot(tilt, row.normal->arms[i])), least));
        UNROLL
        for (int j = 0; j < ROW_POINTS; j++)
            if (j > i)
                *coupling_of(row, i, j) = add(parting, tangent_dot(tilt, row.normal->arms[j]));
    }
#endif
}

/* Notes how fast the points approach, for restitution and for hits. */
INLINE void prepare_impact(pila_tile_task *task, contact_row row, const manifold_geometry *geometry,
                           bool ground) {
    mask wanted = either(is_set(geometry->restitution), is_set(geometry->reporting));
    row.friction->approach_speed = zero();
    row.normal->bouncy = false;
    row.normal->reporting = (uint16_t)mask_bits(is_set(geometry->reporting));
    if (!any(wanted)) return;
    real speeds[ROW_POINTS], fastest = zero();
    row_speeds(row, row_gather(row, task->scratch.velocities, ground), speeds);
    mask bouncy = nowhere();
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) {
        real approach =
            real_select(point_in_use(row.normal->separations[i]), negate(speeds[i]), zero());
        mask bounces = both(above(approach, splat(task->step.min_bounce_speed)),
                            is_set(geometry->restitution));
        row.bounce->speeds[i] = real_select(bounces, mul(approach, geometry->restitution), zero());
        row.bounce->shares[i] = real_select(bounces, geometry->restitution, zero());
        row.bounce->impulses[i] = zero();
        fastest = real_max(approach, fastest);
        bouncy = either(bouncy, bounces);
    }
    row.friction->approach_speed = real_select(wanted, fastest, zero());
    row.normal->bouncy = any(bouncy);
    if (row.normal->bouncy) atomic_store_explicit(&task->bouncy, true, memory_order_relaxed);
}

/* `accelerate` adds to each velocity what it exceeds the unpushed one by. So the first warm start
 * is the last step's impulses, taken away from the unpushed velocities. */
INLINE void prepare_warm_start(const pila_tile_task *task, contact_row row, bool ground) {
    point_impulses sum = {0};
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++)
        sum = add_point_impulse(sum, row, i, row.normal->impulses[i]);
    motion friction = wrench_of_friction(&row.normal->frame, row.friction->impulse);
    vec impulse = vec_negate(vec_add_scaled(friction.linear, row.normal->frame.normal, sum.normal));
    spin torque = plus_tilting(friction.angular, row, sum);
    motions v = row_apply(row, row_gather(row, task->scratch.unconstrained, ground), impulse,
                          spin_sub(cross(row.friction->anchor_a, impulse), torque),
                          spin_sub(cross(row.friction->anchor_b, impulse), torque), ground);
    row_scatter(row, task->scratch.unconstrained, v, ground);
}

INLINE void prepare_geometry(contact_row row, const manifold_geometry *geometry,
                             const cached_impulses *cached, real warm_seconds) {
    row.normal->frame = frame_of(geometry->normal);
    row.friction->anchor_a = geometry->anchor_a;
    row.friction->anchor_b = geometry->anchor_b;
    row.normal->lever_a = cross(geometry->anchor_a, geometry->normal);
    row.normal->lever_b = cross(geometry->anchor_b, geometry->normal);
    friction_begin(&row.friction->row, geometry);
    row.friction->impulse = friction_scale(cached->friction, warm_seconds);
    row.friction->first_separation = row_min(cached->separations);
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) {
#if ROW_POINTS > 1
        row.normal->arms[i] = geometry->arms[i];
#endif
        row.normal->separations[i] = cached->separations[i];
        row.normal->impulses[i] = mul(cached->forces[i], warm_seconds);
        row.friction->step_impulses[i] = zero();
    }
}

/* A point of a turning ground goes along the chord of its arc in a step. Riders that followed the
 * tangent would creep outward. */
INLINE motion along_chord(motion ground, const manifold_geometry *geometry, float seconds) {
    spin half_turn =
        spin_clamp_within(spin_scale(ground.angular, splat(0.5f * seconds)), splat(MAX_CHORD_TURN));
    vec inward = spin_cross(half_turn, spin_cross(ground.angular, geometry->anchor_a));
    return (motion){vec_add(ground.linear, vec_sub_scaled(inward, geometry->normal,
                                                          vec_dot(inward, geometry->normal))),
                    ground.angular};
}

INLINE void prepare_manifold(pila_tile_task *task, contact_row row, uint32_t place, uint32_t count,
                             bool ground) {
    const pila_bundle *bundle = &task->bundles[place / BLOCK];
    uint32_t lane = place % BLOCK;
    manifold kept = manifold_load(manifold_at(task->manifolds, place));
    prepare_geometry(row, &kept.geometry, &kept.cached,
                     splat(task->step.plain ? 0 : task->step.substep_seconds));

    row.normal->b = locals_of(task, bundle->b + lane, count);
    if (ground) {
        lane_indices ids = indices_padded(bundle->a + lane, count);
        body_record given =
            gather_record(places_at(task->ground_velocities, task->ground_stride, ids.at));
        row.bodies->ground_velocity = along_chord(given.motion, &kept.geometry, task->step.seconds);
    } else {
        row.normal->a = locals_of(task, bundle->a + lane, count);
    }
    prepare_impact(task, row, &kept.geometry, ground);
}

INLINE void prepare_masses(const pila_tile_task *task, contact_row row, bool ground) {
    body_mass a = {0}, b = gather_record(records_at(task->scratch.masses, &row.normal->b)).mass;
    friction_response response = friction_response_add((friction_response){0}, &row.normal->frame,
                                                       b, row.friction->anchor_b);
    if (!ground) {
        a = gather_record(records_at(task->scratch.masses, &row.normal->a)).mass;
        response = friction_response_add(response, &row.normal->frame, a, row.friction->anchor_a);
    }
    row.normal->inverse_mass_a = a.linear;
    row.normal->inverse_mass_b = b.linear;
    row.normal->isotropic_inertia_a = isotropic_inertia(a.angular);
    row.normal->isotropic_inertia_b = isotropic_inertia(b.angular);
    row.normal->isotropic =
        all(both(inertia_is_isotropic(a.angular), inertia_is_isotropic(b.angular)));
    if (!row.normal->isotropic && !ground) row.bodies->inertia_a = a.angular;
    if (!row.normal->isotropic) row.bodies->inertia_b = b.angular;
    friction_prepare(&row.friction->row, response);
    prepare_points(row, a, b, ground);
}

INLINE void prepare_bundles(const pila_pass *pass, uint32_t first, uint32_t end, bool ground) {
    pila_tile_task *task = pass->task;
    for (uint32_t i = first; i < end; i++) {
        pila_block_use use = task->bundle_uses[i];
        if (i + 1 < task->list_starts[LISTS])
            prefetch_record(task->manifolds, task->bundle_uses[i + 1].block,
                            FLOATS(manifold) * BLOCK);
        for (uint32_t lane = 0; lane < use.count; lane += LANES)
            prepare_manifold(task, row_at(pass, i, lane), use.block * BLOCK + lane,
                             use.count - lane, ground);
    }
    row_range range = rows_of(pass, first, end);
    for (uint32_t k = 0; k < range.count; k++)
        prepare_masses(task, row_after(range.first, k), ground);
    for (uint32_t k = 0; k < range.count; k++)
        prepare_warm_start(task, row_after(range.first, k), ground);
}

static void prepare_contacts(const pila_pass *pass, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i += GROUP_ROWS) {
        if (pass->ground)
            prepare_bundles(pass, i, min_u32(i + GROUP_ROWS, end), true);
        else
            prepare_bundles(pass, i, min_u32(i + GROUP_ROWS, end), false);
    }
}
