/* The outcome of joint rows back into their joints, after the substeps. */
#include "solve/joint_row.h"

/* A strain is taken of no less than this length, in metres. */
#define LEAST_STRAINED_LENGTH 0.05f

/* A bend counts as this much strain for each radian. */
#define BEND_STRAIN 2.0f

/* What a strain keeps from step to step, and how much more it counts for in a joint that is solved
 * directly. These keep a joint from going to and fro between the two ways. Of a blow, only so much
 * strain is kept, and the opening that it made is soon forgotten. */
#define STRAIN_MEMORY 0.9f
#define OPENING_MEMORY 0.7f
#define MAX_KEPT_STRAIN 0.025f
#define STRAIN_HYSTERESIS 2.0f

/* Iterations are slow to move many bodies through a hub that is lighter than they are, so its
 * joints count as having this much strain. */
#define LIGHT_HUB_STRAIN 0.06f

/* A pivot's twist matters only to the caller, so it is followed once a step. */
INLINE void follow_twist(const pila_tile_task *task, joint_row *row, bool ground) {
    const pila_step_context *step = &task->step;
    basis axes;
    turn_measures turns = turns_between(row, joint_poses(task, row, step->seconds, ground), &axes);
    spin of_b = gather_record(records_at(task->scratch.totals, &row->true_b)).motion.angular;
    spin of_a = ground
                    ? spin_scale(row->ground_velocity.angular, splat((float)step->substeps))
                    : gather_record(records_at(task->scratch.totals, &row->true_a)).motion.angular;
    real turned =
        times(spin_dot(spin_from_basis(axes, turns.directions[TURNS - 1]), spin_sub(of_b, of_a)),
              step->substep_seconds);
    row->twist =
        winding_at(row->twist, turns.angles[TURNS - 1],
                   ground ? real_select(is_set(row->flipped), negate(turned), turned) : turned);
}

/* The length that a joint's errors are compared with. */
INLINE real size_of_joint(const pila_step_context *step, const joint_row *row, bool ground) {
    real of_a = vec_length(row->jacobian.arm_a), of_b = vec_length(row->jacobian.arm_b);
    real size =
        ground ? times(real_select(is_set(row->flipped), of_a, of_b), 2.0f) : add(of_a, of_b);
    if (has_axis(used_axes(row), DISTANCE_AXIS))
        size = real_max(
            size, real_select(is_set(real_abs(row->axes[OWN_DISTANCE].hard)),
                              real_min(rule_at(row, DISTANCE_AXIS)->upper, splat(1e15f)), zero()));
    return real_max(size, splat(LEAST_STRAINED_LENGTH * step->metre));
}

INLINE real gap_in_locks(const joint_row *row) {
    real sum = zero();
    EACH_AXIS(i, locked_axes(row))
    if (!axis_turns(i)) sum = add(sum, where_locked(row, i, square(row->axes[i].position), zero()));
    return real_sqrt(sum);
}

/* The error at which a soft joint would bear the impulses of its locks and of its limit of
 * distance. */
INLINE real strain_of(const pila_step_context *step, const joint_row *row, real size) {
    real stretch = zero(), bend = zero(), bearing[ROW_AXES] = {zero()};
    EACH_AXIS(i, used_axes(row))
    bearing[i] =
        i == DISTANCE_AXIS ? row->axes[i].hard : where_locked(row, i, row->axes[i].hard, zero());
    EACH_AXIS(i, used_axes(row)) {
        real response = zero();
        EACH_AXIS(j, used_axes(row))
        response = add_product(response, row->couplings[triangle_index(i, j)], bearing[j]);
        response = real_select(is_set(real_abs(bearing[i])), response, zero());
        *(axis_turns(i) ? &bend : &stretch) =
            add_product(axis_turns(i) ? bend : stretch, response, response);
    }
    return times(real_max(divide(real_sqrt(stretch), size), times(real_sqrt(bend), BEND_STRAIN)),
                 step->joint_compliance / step->joint_bias_rate);
}

RARE real light_hub_strain(const joint_row *row) {
    float sides[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++)
        sides[lane] = (float)((row->a.at[lane] != row->true_a.at[lane]) -
                              (row->b.at[lane] != row->true_b.at[lane]));
    real lighter =
        sub(vec_max_component(row->mass_a.linear), vec_max_component(row->mass_b.linear));
    return real_select(is_set(mul(load(sides), lighter)), splat(LIGHT_HUB_STRAIN), zero());
}

/* Where masses, sizes and speeds near their limits meet, a force can be more than a float holds.
 * It is then forgotten. */
INLINE real storable(real value) {
    return real_select(below(real_abs(value), splat(MAX_STORED)), flush(value, splat(1e-25f)),
                       zero());
}

/* Returns the lanes in which a motor is moving its axis. */
INLINE mask store_axes(const pila_tile_task *task, const joint_row *row) {
    real rate = splat(task->step.substep_rate);
    mask driving = nowhere();
    EACH_RULED_AXIS(i, used_axes(row)) {
        const ruled_axis *rule = rule_at(row, i);
        axis_forces forces = {storable(mul(row->axes[i].hard, rate)),
                              storable(mul(rule->spring, rate)), storable(mul(rule->motor, rate)),
                              zero()};
        scatter(axis_places(task, row, i, FLOATS_BEFORE(axis_record, forces)), &forces);
        driving = either(driving,
                         both(is_set(rule->max_motor), above(mul(row->axes[i].settled, rule->speed),
                                                             times(square(rule->speed), 0.1f))));
    }
    return driving;
}

INLINE void store_joint_row(pila_tile_task *task, joint_row *row, const joint_lanes *at,
                            bool ground) {
    const pila_step_context *step = &task->step;
    joint_record record;
    gather(&record, joint_places(task, row, 0));
    joint_memory *memory = &record.memory;
    mask driving = IS_PIVOT ? nowhere() : store_axes(task, row);

    for (int i = 0; i < FIRST_RULED; i++)
        ((real *)&memory->pivot_force)[i] = storable(times(row->axes[i].hard, step->substep_rate));
    for (size_t i = 0; i < FLOATS(motion); i++)
        ((real *)&memory->wrench)[i] =
            storable(times(((real *)&row->step_impulse)[i], 1 / step->seconds));
    memory->twist = (winding){storable(row->twist.angle), storable(row->twist.turns)};

    real size = size_of_joint(step, row, ground);
    real opening = real_min(storable(divide(gap_in_locks(row), size)), one());
    memory->opening =
        real_max(opening, times(flush(memory->opening, splat(1e-6f)), OPENING_MEMORY));
    real strain = mul(storable(strain_of(step, row, size)),
                      real_select(is_set(memory->stiffening), splat(STRAIN_HYSTERESIS), one()));
    if (!ground && task->hubs.copy_count) strain = real_max(strain, light_hub_strain(row));
    strain = real_max(real_min(real_max(strain, opening), one()),
                      times(real_min(flush(memory->strain, splat(1e-6f)), splat(MAX_KEPT_STRAIN)),
                            STRAIN_MEMORY));
    memory->strain = real_select(is_set(memory->resting), zero(), strain);
    memory->opening = real_select(is_set(memory->resting), zero(), memory->opening);
    memory->adrift = real_max(sub(memory->adrift, one()), zero());
    memory->resting = real_max(sub(memory->resting, one()), zero());
    memory->stiffening = zero();
    scatter(joint_places(task, row, FLOATS_BEFORE(joint_record, memory)), memory);
    mask strained = is_notably_strained(memory);
    store(task->bundles[at->place / BLOCK].budget + at->place % BLOCK,
          real_select(strained, zero(), one()));
    if (any(strained)) atomic_store_explicit(&task->joints.strained, true, memory_order_relaxed);
    if (task->joints.noted)
        pila_shared_append(task->joints.noted, row->items.at,
                           live_bits(either(driving, joint_breaks(&record)), at->count));
}
