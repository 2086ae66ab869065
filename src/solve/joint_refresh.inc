/* Where a joint's frames are now, and the directions and couplings that follow. */
#include "solve/joint_row.h"

/* An axis that has no more than this share of its response left, once the locked ones before it are
 * held, only repeats those. */
#define REDUNDANT_SHARE 2e-6f

/* How far each centre has moved in this step, and each body's rotation. */
typedef struct pose_pair {
    pose a, b;
} pose_pair;

INLINE pose gather_pose(const pila_tile_task *task, const lane_indices *index) {
    return gather_record(records_at(task->scratch.poses, index)).pose;
}

INLINE pose_pair joint_poses(const pila_tile_task *task, const joint_row *row, float seconds,
                             bool ground) {
    pose b = gather_pose(task, &row->true_b);
    if (!ground) return (pose_pair){gather_pose(task, &row->true_a), b};
    motion moved = motion_scale(row->ground_velocity, splat(seconds));
    pose fixed = {moved.linear, rotor_turned(row->ground_rotation, moved.angular)};
    mask flipped = is_set(row->flipped);
    return (pose_pair){pose_select(flipped, b, fixed), pose_select(flipped, fixed, b)};
}

INLINE turn_measures turns_between(const joint_row *row, pose_pair poses, basis *axes) {
    rotor a = rotor_mul(poses.a.rotation, row->frame_a.rotation),
          b = rotor_mul(poses.b.rotation, row->frame_b.rotation);
    *axes = basis_of(a);
    return measure_turns(rotor_mul(rotor_inverse(a), b));
}

/* A lane that does not use an axis has no direction for it, so the other lanes cannot matter. */
INLINE void place_axis(joint_row *row, int axis, real position, axis_direction direction) {
    const ruled_axis *rule = rule_at(row, axis);
    real start = real_select(is_set(rule->locked), rule->lower, zero());
    row->axes[axis].position =
        axis == TWIST_AXIS ? winding_less(row->twist, start) : sub(position, start);
    if (axis_turns(axis))
        direction_at(&row->jacobian, axis)->angular = spin_scale(direction.angular, rule->in_use);
    else
        direction_at(&row->jacobian, axis)->linear = vec_scale(direction.linear, rule->in_use);
}

/* `turned` is the relative turn since the twist was last measured. */
INLINE void place_ruled_axes(joint_row *row, pose_pair poses, vec gap, spin turned, float metre) {
    basis axes;
    turn_measures turns = turns_between(row, poses, &axes);
    UNROLL
    for (int i = FIRST_RULED; i < AXES; i++)
        place_axis(row, i, vec_dot(basis_axis(axes, i), gap),
                   (axis_direction){.linear = basis_axis(axes, i)});
    UNROLL
    for (int i = 0; i < TURNS; i++) {
        spin direction = spin_from_basis(axes, turns.directions[i]);
        if (FIRST_TURN + i == TWIST_AXIS)
            row->twist = winding_at(row->twist, turns.angles[i], spin_dot(direction, turned));
        place_axis(row, FIRST_TURN + i, turns.angles[i], (axis_direction){.angular = direction});
    }
    if (!has_axis(used_axes(row), DISTANCE_AXIS)) return;
    real length = vec_length(gap);
    place_axis(row, OWN_DISTANCE, length,
               (axis_direction){.linear = vec_scale(gap, reciprocal_above(length, 1e-6f * metre))});
}

INLINE void place_frames(joint_row *row, pose_pair poses, spin turned, float metre) {
    vec own_a = vec_turned(poses.a.rotation, row->frame_a.position),
        own_b = vec_turned(poses.b.rotation, row->frame_b.position);
    vec gap =
        vec_add(vec_add(row->start_gap, own_b), vec_sub(vec_sub(poses.b.position, poses.a.position),
                                                        vec_sub(own_a, row->start_arm)));
    row->jacobian.arm_a = vec_add(own_a, gap);
    row->jacobian.arm_b = own_b;
    if (!IS_PIVOT) place_ruled_axes(row, poses, gap, turned, metre);
    UNROLL
    for (int i = 0; i < AXES; i++)
        if (IS_PINNED) row->axes[i].position = vec_at(gap, i);
}

/* What a unit impulse on an axis does to each body. */
INLINE motions axis_response(const joint_row *row, int axis) {
    motion unit = motion_zero();
    add_along_axis(&unit, &row->jacobian, axis, one());
    return velocity_changes(row, body_impulses(&row->jacobian, unit));
}

INLINE void sweep_axis(joint_row *row, int k) {
    real *swept = row->swept, pivot = swept[triangle_index(k, k)], column[ROW_AXES] = {zero()};
    mask locked = axis_is_locked(row, k);
    mask holds =
        both(locked, above(pivot, add(times(row->couplings[triangle_index(k, k)], REDUNDANT_SHARE),
                                      splat(1e-35f))));
    real inverse = real_select(holds, reciprocal(pivot), zero());
    EACH_AXIS(i, used_axes(row)) column[i] = swept[triangle_index(i, k)];
    EACH_AXIS(i, used_axes(row)) {
        if (i == k) continue;
        real share = mul(column[i], inverse);
        EACH_AXIS(j, used_axes(row))
        if (j <= i && j != k)
            swept[triangle_index(i, j)] =
                sub_product(swept[triangle_index(i, j)], share, column[j]);
        swept[triangle_index(i, k)] = where_locked(row, k, share, column[i]);
    }
    swept[triangle_index(k, k)] = where_locked(row, k, negate(inverse), pivot);
}

/* What a unit impulse along an axis of the world does to the relative velocity. */
INLINE motion response_to_push(const joint_row *row, int axis) {
    const joint_jacobian *at = &row->jacobian;
    spin of_a = spin_for_unit_push(row->mass_a.angular, at->arm_a, axis),
         of_b = spin_for_unit_push(row->mass_b.angular, at->arm_b, axis);
    vec linear = vec_add(spin_cross(of_a, at->arm_a), spin_cross(of_b, at->arm_b));
    ((real *)&linear)[axis] = add(vec_at(linear, axis), add(vec_at(row->mass_a.linear, axis),
                                                            vec_at(row->mass_b.linear, axis)));
    return (motion){linear, spin_add(of_a, of_b)};
}

/* The same for one of the row's axes. For a turn, it gives only the spin. */
INLINE motion response_to_axis(const joint_row *row, int axis, const motion pushes[AXES]) {
    if (!is_ruled(axis)) return pushes[axis % AXES];
    axis_direction direction = *direction_at(&row->jacobian, axis);
    if (axis_turns(axis))
        return (motion){vec_zero(),
                        inertia_apply(inertia_add(row->mass_a.angular, row->mass_b.angular),
                                      direction.angular)};
    motion sum = motion_scale(pushes[0], direction.linear.x);
    UNROLL
    for (int i = 1; i < AXES; i++)
        sum = motion_add(sum, motion_scale(pushes[i], vec_at(direction.linear, i)));
    return sum;
}

INLINE void couple_axes(joint_row *row) {
    motion pushes[AXES], responses[ROW_AXES] = {motion_zero()};
    UNROLL
    for (int i = 0; i < AXES; i++) pushes[i] = response_to_push(row, i);
    EACH_AXIS(i, used_axes(row)) {
        responses[i] = response_to_axis(row, i, pushes);
        EACH_AXIS(j, used_axes(row))
        if (j <= i)
            row->swept[triangle_index(i, j)] = row->couplings[triangle_index(i, j)] =
                axis_turns(i) ? along_axis(&row->jacobian, i, responses[j])
                              : along_axis(&row->jacobian, j, responses[i]);
    }
}

/* Each sweep waits for a division, so the rows of a group take turns. */
INLINE void sweep_locks(joint_group group) {
    AXIS_UNROLL
    for (int axis = 0; axis < ROW_AXES; axis++) {
        for (uint32_t k = 0; k < group.count; k++)
            if (has_axis(locked_axes(row_in(group, k)), axis)) sweep_axis(row_in(group, k), axis);
    }
}

/* The force of the locked axes of moving, which should not turn with a light body a as it shakes.
 */
INLINE vec locking_force(const joint_row *row) {
    vec force = vec_zero();
    EACH_AXIS(i, locked_axes(row))
    if (i < AXES)
        force = vec_add_scaled(force, direction_at(&row->jacobian, i)->linear,
                               where_locked(row, i, row->axes[i].hard, zero()));
    return force;
}

INLINE void keep_locking_force(joint_row *row, vec force) {
    EACH_AXIS(i, locked_axes(row))
    if (i < AXES)
        row->axes[i].hard = where_locked(
            row, i, vec_dot(direction_at(&row->jacobian, i)->linear, force), row->axes[i].hard);
}

/* How far b has just turned past a. */
INLINE spin substep_turn(const pila_tile_task *task, const joint_row *row, bool ground) {
    motions moved = joint_gather(row, task->scratch.substep_motions, ground);
    return spin_scale(spin_sub(moved.b.angular, moved.a.angular),
                      splat(task->step.substep_seconds));
}

/* The bodies have moved. The second half of the substep's impulses was applied along the old
 * directions, and is turned to the new ones, as velocity Verlet asks. Returns what that adds to
 * each body's impulse.  */
INLINE motions follow_bodies(const pila_tile_task *task, joint_row *row, float seconds,
                             bool ground) {
    motions old = body_impulses(&row->jacobian, joint_wrench(row));
    pose_pair poses = joint_poses(task, row, seconds, ground);
    spin turned = IS_PIVOT ? spin_zero() : substep_turn(task, row, ground);
    if (IS_PINNED) {
        place_frames(row, poses, turned, task->step.metre);
    } else {
        vec force = locking_force(row);
        place_frames(row, poses, turned, task->step.metre);
        keep_locking_force(row, force);
    }
    motions change = motions_sub(body_impulses(&row->jacobian, joint_wrench(row)), old);
    EACH_RULED_AXIS(i, row->sets.sprung)
    rule_at(row, i)->spring_so_far = sub(rule_at(row, i)->spring, rule_at(row, i)->spring_so_far);
    return (motions){motion_scale(change.a, splat(0.5f)), motion_scale(change.b, splat(0.5f))};
}
