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
    spin turn = inertia_apply(b.angular, row.press->lever_b);
    real turning = spin_dot(turn, row.press->lever_b);
    if (!ground) {
        spin turn_a = inertia_apply(a.angular, row.press->lever_a);
        both = (body_mass){add(both.linear, a.linear), inertia_add(both.angular, a.angular)};
        turn = spin_add(turn, turn_a);
        turning = add(turning, spin_dot(turn_a, row.press->lever_a));
    }
    real k = add(both.linear, turning);
    flat g = tilt_of_spin(&row.press->frame, turn);
    flat_matrix t = tilt_response(&row.press->frame, both.angular);
    UNROLL
    for (int i = 0; i < POINTS; i++) {

        real parting = add(k, flat_dot(g, row.press->arms[i]));
        flat tilt = flat_add(g, flat_apply(t, row.press->arms[i]));
        /* The sum cancels where a thin body's mass lies off the centre; the floor covers its
         * rounding. */
        real least = add_product(both.linear, turning, splat(1e-6f));
        row.press->masses[i] =
            reciprocal(greater(add(parting, flat_dot(tilt, row.press->arms[i])), least));
        UNROLL
        for (int j = 0; j < POINTS; j++)
            if (j > i)
                row.press->couplings[coupling_index(i, j)] =
                    add(parting, flat_dot(tilt, row.press->arms[j]));
    }
}

/* Notes how fast the points approach, for restitution and for hits. */
INLINE void prepare_impact(pila_tile_task *task, contact_row row, const patch *patch, bool ground) {
    mask wanted = either(is_set(patch->restitution), is_set(patch->watched));
    row.rub->approach_speed = zero();
    row.press->bouncy = false;
    row.press->watched = (uint16_t)mask_bits(is_set(patch->watched));
    if (!any(wanted)) return;
    real speeds[POINTS], fastest = zero();
    row_speeds(row, row_gather(row, task->scratch.velocities, ground), POINTS, speeds);
    mask bouncy = nowhere();
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        real approach = choose(point_in_use(row.press->separations[i]), negate(speeds[i]), zero());
        mask bounces =
            both(above(approach, splat(task->rules.min_bounce_speed)), is_set(patch->restitution));
        row.bounce->speeds[i] = choose(bounces, mul(approach, patch->restitution), zero());
        row.bounce->shares[i] = choose(bounces, patch->restitution, zero());
        row.bounce->impulses[i] = zero();
        fastest = greater(approach, fastest);
        bouncy = either(bouncy, bounces);
    }
    row.rub->approach_speed = choose(wanted, fastest, zero());
    row.press->bouncy = any(bouncy);
    if (row.press->bouncy) atomic_store_explicit(&task->bouncy, true, memory_order_relaxed);
}

/* `accelerate` adds to each velocity what it exceeds the unpushed one by. So the first warm start
 * is the last step's impulses, taken away from the unpushed velocities. */
INLINE void prepare_warm_start(const pila_tile_task *task, contact_row row, bool ground) {
    pressure sum = {0};
    UNROLL
    for (int i = 0; i < POINTS; i++) sum = pressure_add(sum, row, i, row.press->impulses[i]);
    motion friction = wrench_of_grip(&row.press->frame, row.rub->grip);
    vec impulse = vec_negate(vec_add_scaled(friction.linear, row.press->frame.normal, sum.normal));
    spin torque = spin_add(friction.angular, spin_of_tilt(&row.press->frame, sum.tilt));
    motions v = row_apply(row, row_gather(row, task->scratch.unpushed, ground), impulse,
                          spin_sub(cross(row.rub->anchor_a, impulse), torque),
                          spin_sub(cross(row.rub->anchor_b, impulse), torque), ground);
    row_scatter(row, task->scratch.unpushed, v, ground);
}

INLINE void prepare_geometry(contact_row row, const patch *patch, const bearing *bearing,
                             real warm_seconds) {
    row.press->frame = frame_of(patch->normal);
    row.rub->anchor_a = patch->anchor_a;
    row.rub->anchor_b = patch->anchor_b;
    row.press->lever_a = cross(patch->anchor_a, patch->normal);
    row.press->lever_b = cross(patch->anchor_b, patch->normal);
    row.rub->friction.coefficient = patch->friction;
    row.rub->grip = grip_scale(bearing->friction, warm_seconds);
    row.rub->first_gap = least_of_points(bearing->separations);
    row.press->single = true;
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        row.press->arms[i] = patch->arms[i];
        row.press->separations[i] = bearing->separations[i];
        row.press->impulses[i] = mul(bearing->forces[i], warm_seconds);
        row.rub->step_impulses[i] = zero();
        if (i > 0 && any(point_in_use(bearing->separations[i]))) row.press->single = false;
    }
}

/* A point of a turning ground goes along the chord of its arc in a step. Riders that followed the
 * tangent would creep outward. */
INLINE motion along_chord(motion ground, const patch *patch, float seconds) {
    spin half_turn =
        spin_clamp_within(spin_scale(ground.angular, splat(0.5f * seconds)), splat(MAX_CHORD_TURN));
    vec inward = spin_cross(half_turn, spin_cross(ground.angular, patch->anchor_a));
    return (motion){vec_add(ground.linear,
                            vec_sub_scaled(inward, patch->normal, vec_dot(inward, patch->normal))),
                    ground.angular};
}

INLINE void prepare_manifold(pila_tile_task *task, contact_row row, const pila_bundle *bundle,
                             uint32_t lane, uint32_t count, bool ground) {
    lane_indices pairs = indices_padded(bundle->pairs + lane, count);
    patch patch;
    bearing bearing;
    gather(&patch, manifolds_at(task, &pairs), FLOATS(struct patch));
    gather(&bearing, places_skip(manifolds_at(task, &pairs), FLOATS(struct patch)),
           FLOATS(struct bearing));
    prepare_geometry(row, &patch, &bearing,
                     splat(task->rules.plain ? 0 : task->rules.substep_seconds));

    row.press->b = locals_of(task, bundle->b + lane, count);
    if (ground) {
        lane_indices ids = indices_padded(bundle->a + lane, count);
        body_record given =
            gather_record(places_at(task->ground_velocities, task->ground_stride, ids.at));
        row.bodies->ground_velocity = along_chord(given.motion, &patch, task->rules.seconds);
    } else {
        row.press->a = locals_of(task, bundle->a + lane, count);
    }
    prepare_impact(task, row, &patch, ground);
}

INLINE void prepare_masses(const pila_tile_task *task, contact_row row, bool ground) {
    body_mass a = {0}, b = gather_record(records_at(task->scratch.masses, &row.press->b)).mass;
    friction_response response =
        friction_response_add((friction_response){0}, &row.press->frame, b, row.rub->anchor_b);
    if (!ground) {
        a = gather_record(records_at(task->scratch.masses, &row.press->a)).mass;
        response = friction_response_add(response, &row.press->frame, a, row.rub->anchor_a);
    }
    row.press->inverse_mass_a = a.linear;
    row.press->inverse_mass_b = b.linear;
    row.press->even_inertia_a = even_inertia(a.angular);
    row.press->even_inertia_b = even_inertia(b.angular);
    row.press->even = all(both(inertia_is_even(a.angular), inertia_is_even(b.angular)));
    if (!row.press->even && !ground) row.bodies->inertia_a = a.angular;
    if (!row.press->even) row.bodies->inertia_b = b.angular;
    friction_prepare(&row.rub->friction, row.press->arms, response);
    prepare_points(row, a, b, ground);
}

INLINE void prefetch_manifolds(const pila_tile_task *task, uint32_t use) {
    if (use >= task->colour_starts[COLOURS]) return;
    const pila_bundle *bundle = &task->bundles[task->bundle_uses[use].block];
    for (uint32_t lane = 0; lane < task->bundle_uses[use].count; lane++)
        prefetch_record(task->manifolds, bundle->pairs[lane], FLOATS(manifold));
}

INLINE void prepare_bundles(pila_tile_task *task, uint32_t first, uint32_t end, bool ground) {
    for (uint32_t i = first; i < end; i++) {
        pila_block_use use = task->bundle_uses[i];
        prefetch_manifolds(task, i + 1);
        for (uint32_t lane = 0; lane < use.count; lane += LANES)
            prepare_manifold(task, row_at(task, i, lane), &task->bundles[use.block], lane,
                             use.count - lane, ground);
    }
    row_range range = rows_of(task, first, end);
    for (uint32_t k = 0; k < range.count; k++)
        prepare_masses(task, row_after(range.first, k), ground);
    for (uint32_t k = 0; k < range.count; k++)
        prepare_warm_start(task, row_after(range.first, k), ground);
}

static void prepare_contacts(void *context, uint32_t first, uint32_t end, int worker) {
    pila_tile_task *task = ((const pila_pass *)context)->task;
    (void)worker;
    for (uint32_t i = first; i < end; i += GROUP_ROWS) {
        if (first < task->colour_starts[FIRST_GROUND_COLOUR])
            prepare_bundles(task, i, fewer(i + GROUP_ROWS, end), false);
        else
            prepare_bundles(task, i, fewer(i + GROUP_ROWS, end), true);
    }
}
