/* Manifolds into contact rows, before the substeps. */
#include "solve/find_records.h"
#include "solve/impulses.h"

/* K_ij = k + (arm_i + arm_j) . g + arm_i . T arm_j, where a unit impulse at the centre separates it
 * by k and tilts it by g, and T is the tilt that a unit tilting impulse causes. `linear` is the
 * part of k that is due to the masses. */
INLINE void prepare_points(contact_row row, real linear, inertia a, inertia b, bool ground) {
    spin turn = inertia_apply(b, row.normal->lever_b);
    real turning = spin_dot(turn, row.normal->lever_b);
    if (!ground)
        turning =
            add(turning, spin_dot(inertia_apply(a, row.normal->lever_a), row.normal->lever_a));
    /* Sums cancel where a thin body's mass lies off the centre, and the floor covers their
     * rounding. */
    real k = add(linear, turning), least = add_product(linear, real_abs(turning), splat(1e-6f));
#if ROW_POINTS == 1
    row.normal->masses[0] = reciprocal(real_max(k, least));
#else
    if (!ground) turn = spin_add(turn, inertia_apply(a, row.normal->lever_a));
    tangent_vec g = tilt_of_spin(&row.normal->frame, turn);
    tangent_matrix t = tilt_response(&row.normal->frame, ground ? b : inertia_add(b, a));
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) {
        real centre = add(k, tangent_dot(g, row.normal->arms[i]));
        tangent_vec tilt = tangent_add(g, tangent_apply(t, row.normal->arms[i]));
        row.normal->masses[i] =
            reciprocal(real_max(add(centre, tangent_dot(tilt, row.normal->arms[i])), least));
        UNROLL
        for (int j = 0; j < ROW_POINTS; j++)
            if (j > i)
                *coupling_of(row, i, j) = add(centre, tangent_dot(tilt, row.normal->arms[j]));
    }
#endif
}

/* Notes how fast the points approach, for hits. */
INLINE void prepare_rare(pila_tile_task *task, contact_row row, const manifold_geometry *geometry,
                         bool ground) {
    bool bouncy = any(is_set(geometry->restitution));
    row.normal->flags = bouncy ? ROW_BOUNCY : 0;
    row.normal->reporting = (uint16_t)mask_bits(is_set(geometry->reporting));
    if (!bouncy && !row.normal->reporting) return;
    if (bouncy) atomic_store_explicit(&task->bouncy, true, memory_order_relaxed);
    real speeds[ROW_POINTS], fastest = zero();
    row_speeds(row, row_gather(row, task->scratch.velocities, ground), speeds);
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++)
        fastest = real_max(
            real_select(point_in_use(row.normal->separations[i]), negate(speeds[i]), zero()),
            fastest);
    row.rare->restitution = geometry->restitution;
    row.rare->approach_speed = fastest;
}

INLINE void prepare_geometry(const pila_step_context *step, contact_row row, const manifold *kept) {
    const manifold_geometry *geometry = &kept->geometry;
    real warm_seconds = splat(step->plain ? 0 : step->substep_seconds);
    row.normal->frame = frame_of(geometry->normal);
    row.normal->lever_a = cross(geometry->anchor_a, geometry->normal);
    row.normal->lever_b = cross(geometry->anchor_b, geometry->normal);
    row.normal->least_bias = times(geometry->push_share, -step->max_push_speed);
    row.friction->anchor_a = geometry->anchor_a;
    row.friction->anchor_b = geometry->anchor_b;
    friction_begin(&row.friction->row, geometry);
    row.friction->impulse = friction_warm(kept->cached.friction, warm_seconds,
                                          point_in_use(kept->cached.separations[1]));
    row.friction->step_friction = (friction_impulse){0};
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) {
#if ROW_POINTS > 1
        row.normal->arms[i] = geometry->arms[i];
#endif
        row.normal->separations[i] = kept->cached.separations[i];
        row.normal->impulses[i] = mul(kept->cached.forces[i], warm_seconds);
        row.friction->step_impulses[i] = zero();
    }
    row.friction->warm_impulse = row_sum(row.normal->impulses);
}

/* A point of a turning ground goes along the chord of its arc in a step. Riders that followed the
 * tangent would creep outward. Friction acts at the ends of the substeps, so the velocity is that
 * of their mean time. */
INLINE motion along_chord(motion ground, const manifold_geometry *geometry,
                          const pila_step_context *step) {
    float seconds = 0.5f * (step->seconds + step->substep_seconds);
    spin half_turn =
        spin_clamp_within(spin_scale(ground.angular, splat(seconds)), splat(MAX_CHORD_TURN));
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
    prepare_geometry(&task->step, row, &kept);
    find_records(&row.normal->b, task, place, 1, count);
    if (ground) {
        lane_indices ids = indices_padded(bundle->a + lane, count);
        body_record given =
            gather_record(places_at(task->ground_velocities, task->ground_stride, ids.at));
        row.bodies->ground_velocity = along_chord(given.motion, &kept.geometry, &task->step);
    } else {
        find_records(&row.normal->a, task, place, 0, count);
    }
    prepare_rare(task, row, &kept.geometry, ground);
    if (!any(has_surface(kept.budget)) || task->step.plain) return;
    row.normal->flags |= ROW_SURFACE;
    float *manifolds = manifold_at(task->manifolds, place);
    memcpy(row.rare->manifolds, (const void *)&manifolds, sizeof manifolds);
}

/* Returns the inverse mass along the normal, and takes what the locks hold from that of friction.
 * A contact that locks leave almost no way to open would throw its body along that way, so the
 * effective masses count a little of each locked axis as free. */
INLINE real prepare_locks(contact_row row, body_mass a, body_mass b, friction_response *response) {
    vec normal = row.normal->frame.normal;
    row.normal->flags |= ROW_LOCKED | ROW_ANISOTROPIC;
    row.rare->inverse_mass_a = vec_scale(freedom_of(a.locks).linear, a.linear);
    row.rare->inverse_mass_b = vec_scale(freedom_of(b.locks).linear, b.linear);
    vec held = vec_add(vec_sub(vec_all(a.linear), row.rare->inverse_mass_a),
                       vec_sub(vec_all(b.linear), row.rare->inverse_mass_b));
    *response = friction_response_hold(*response, &row.normal->frame,
                                       vec_scale(held, splat(1 - LOCKED_FREEDOM * LOCKED_FREEDOM)));
    return sub(add(a.linear, b.linear),
               real_min(vec_dot(vec_mul(normal, normal), held),
                        times(vec_max_component(held), 1 - LOCKED_FREEDOM)));
}

INLINE void prepare_masses(const pila_tile_task *task, contact_row row, bool ground) {
    body_mass a = {0}, b = gather_record(records_at(task->scratch.masses, &row.normal->b)).mass;
    friction_response response = friction_response_add((friction_response){0}, &row.normal->frame,
                                                       b, row.friction->anchor_b);
    if (!ground) {
        a = gather_record(records_at(task->scratch.masses, &row.normal->a)).mass;
        response = friction_response_add(response, &row.normal->frame, a, row.friction->anchor_a);
    }
    real linear = any(is_set(add(a.locks, b.locks))) ? prepare_locks(row, a, b, &response)
                                                     : add(a.linear, b.linear);
    row.normal->inverse_mass_a = a.linear;
    row.normal->inverse_mass_b = b.linear;
    row.normal->isotropic_inertia_a = isotropic_inertia(a.angular);
    row.normal->isotropic_inertia_b = isotropic_inertia(b.angular);
    if (!all(both(inertia_is_isotropic(a.angular), inertia_is_isotropic(b.angular))))
        row.normal->flags |= ROW_ANISOTROPIC;
    if (row.normal->flags & ROW_ANISOTROPIC) {
        if (!ground) row.bodies->inertia_a = a.angular;
        row.bodies->inertia_b = b.angular;
    }
    friction_prepare(&row.friction->row, response);
    prepare_points(row, linear, a.angular, b.angular, ground);
}

/* Those fields of a bundle's manifolds that this class of row is made from. */
INLINE void prefetch_manifolds(const pila_tile_task *task, uint32_t bundle) {
    const float *stored = manifold_at(task->manifolds, bundle * BLOCK);
    prefetch_bytes(task->bundles[bundle].a, 2 * sizeof task->bundles->a);
    prefetch_columns(stored, ROW_POINTS > 1 ? FLOATS_BEFORE(manifold, geometry.friction)
                                            : FLOATS_BEFORE(manifold, geometry.arms));
    prefetch_columns(MANIFOLD_FIELD(stored, geometry.friction),
                     FLOATS_BEFORE(manifold, cached) - FLOATS_BEFORE(manifold, geometry.friction) +
                         ROW_POINTS);
    prefetch_columns(MANIFOLD_FIELD(stored, cached.forces), ROW_POINTS);
    prefetch_columns(MANIFOLD_FIELD(stored, cached.friction), FLOATS(friction_impulse));
    prefetch_columns(MANIFOLD_FIELD(stored, budget), 1);
}

INLINE void prepare_bundles(const pila_pass *pass, uint32_t first, uint32_t end, bool ground) {
    pila_tile_task *task = pass->task;
    for (uint32_t i = first; i < end; i++) {
        pila_block_use use = task->bundle_uses[i];
        const pila_block_use *ahead = pila_bundle_ahead(pass, i, GROUP_ROWS);
        if (ahead) prefetch_manifolds(task, ahead->block);
        for (uint32_t lane = 0; lane < use.count; lane += LANES)
            prepare_manifold(task, row_at(pass, i, lane), use.block * BLOCK + lane,
                             use.count - lane, ground);
    }
    row_range range = rows_of(pass, first, end);
    for (uint32_t k = 0; k < range.count; k++) {
        prepare_masses(task, row_after(range.first, k), ground);
        prefetch_normal_ahead(task, row_after(range.first, k), ground);
    }
    /* The first substep's warm start is the last step's impulses. */
    for (uint32_t k = 0; k < range.count; k++) {
        shift_warm_start(task, row_after(range.first, k), splat(-1.0f), ground);
        prefetch_friction_ahead(task, row_after(range.first, k));
    }
}

static void prepare_contacts(const pila_pass *pass, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i += GROUP_ROWS) {
        if (pass->ground)
            prepare_bundles(pass, i, min_u32(i + GROUP_ROWS, end), true);
        else
            prepare_bundles(pass, i, min_u32(i + GROUP_ROWS, end), false);
    }
}
