/* One pass over a joint row: its locks, and then its springs, motors and limits. */
#include "solve/joint_row.h"

typedef enum joint_law { JOINT_BIASED, JOINT_RELAXED, JOINT_PLAIN } joint_law;

/* An error is closed no faster than this, in metres or radians a second. */
#define MAX_CLOSING_SPEED 5.0f
#define MAX_CLOSING_SPIN 15.0f

/* A larger error, in metres or radians, pulls no harder. That keeps joints that contradict each
 * other calm. */
#define MAX_PULLING_ERROR 0.25f

typedef struct joint_work {
    /* Of a free axis, its speed. Of a locked one, minus the change of its impulse. The swept matrix
     * says what an impulse on a free axis does to both. */
    real values[ROW_AXES];
    real changes[ROW_AXES]; /* of the impulses on the free axes */
    real starts[ROW_AXES];  /* the speeds, before this pass */
    real mass_scale;
} joint_work;

/* The speed at which a soft constraint opens: its error pulls it shut, and its impulse, which gives
 * `response`, stretches it. */
INLINE real soft_bias(const pila_step_context *step, const joint_row *row, int axis, real error,
                      real response) {
    float unit = axis_turns(axis) ? 1 : step->metre;
    real pull = times(clamp_within(error, splat(MAX_PULLING_ERROR * unit)), step->joint_bias_rate);
    return clamp_within(add_product(pull, row->compliance, response),
                        splat(axis_turns(axis) ? MAX_CLOSING_SPIN : MAX_CLOSING_SPEED * unit));
}

/* Half a substep of an acceleration that comes of turning. To leave that out would cut each corner
 * of an arc, and drain a pendulum. It fades where a body turns so far in a substep that the series
 * would fail. */
INLINE vec over_half_substep(const pila_step_context *step, motions v, vec acceleration) {
    real turn =
        times(real_max(spin_dot(v.a.angular, v.a.angular), spin_dot(v.b.angular, v.b.angular)),
              step->substep_seconds * step->substep_seconds);
    return vec_scale(acceleration,
                     divide(splat(0.5f * step->substep_seconds), add(one(), square(turn))));
}

INLINE vec centripetal(spin turning, vec arm) {
    return spin_cross(turning, spin_cross(turning, arm));
}

/* That of b's frame within a's. */
INLINE vec curving_velocity(const pila_step_context *step, const joint_row *row, motions v,
                            vec relative) {
    /* Where the frames cannot slide, their relative velocity is only an error. */
    mask pinned = everywhere();
    for (int i = 0; i < AXES; i++) pinned = both(pinned, axis_is_locked(row, i));
    vec of_a = spin_cross(v.a.angular, row->jacobian.arm_a);
    if (!IS_PINNED) of_a = vec_select(pinned, of_a, vec_add(of_a, vec_add(relative, relative)));
    return over_half_substep(
        step, v,
        vec_sub(centripetal(v.b.angular, row->jacobian.arm_b), spin_cross(v.a.angular, of_a)));
}

/* That of the distance. It is found in the world's axes, so that a body may spin on its rope. */
INLINE real lengthening_speed(const pila_step_context *step, const joint_row *row, motions v) {
    const int axis = OWN_DISTANCE;
    const ruled_axis *rule = rule_at(row, axis);
    real length =
        add(row->axes[axis].position, real_select(is_set(rule->locked), rule->lower, zero()));
    vec along = direction_at(&row->jacobian, axis)->linear, arm_b = row->jacobian.arm_b,
        arm_a = vec_sub_scaled(row->jacobian.arm_a, along, length);
    vec curving = over_half_substep(
        step, v, vec_sub(centripetal(v.b.angular, arm_b), centripetal(v.a.angular, arm_a)));
    vec passing = vec_sub(motion_at(v.b, arm_b), motion_at(v.a, arm_a));
    real across = vec_length_squared(vec_sub_scaled(passing, along, vec_dot(passing, along)));
    real room = real_max(
        length, add(times(real_sqrt(across), step->substep_seconds), splat(1e-6f * step->metre)));
    return add(vec_dot(along, curving), divide(times(across, 0.5f * step->substep_seconds), room));
}

/* Takes the speeds in `work`, and leaves in each `settled` what they change by on a locked axis. */
INLINE void solve_locks(const pila_step_context *step, joint_row *row, joint_work *work,
                        joint_law law) {
    real residuals[ROW_AXES] = {zero()};
    EACH_AXIS(i, locked_axes(row)) {
        real residual = work->values[i];
        if (law == JOINT_BIASED) {
            real response = zero();
            EACH_AXIS(j, locked_axes(row))
            response = add_product(response, row->couplings[triangle_index(i, j)],
                                   where_locked(row, j, row->axes[j].hard, zero()));
            residual = mul(add(residual, soft_bias(step, row, i, row->axes[i].position, response)),
                           work->mass_scale);
        }
        residuals[i] = where_locked(row, i, residual, zero());
        row->axes[i].settled = sub(row->axes[i].settled, residuals[i]);
    }
    EACH_AXIS(i, used_axes(row)) {
        real value = where_locked(row, i, zero(), work->values[i]);
        EACH_AXIS(j, locked_axes(row))
        value = sub_product(value, row->swept[triangle_index(i, j)], residuals[j]);
        work->values[i] = value;
    }
}

INLINE void push_axis(const joint_row *row, joint_work *work, int axis, real change) {
    work->changes[axis] = add(work->changes[axis], change);
    EACH_AXIS(i, used_axes(row))
    work->values[i] = add_product(work->values[i], row->swept[triangle_index(i, axis)], change);
}

/* What a unit impulse does to a free axis's speed, or zero if the locks leave it no way to move. */
INLINE real free_response(const joint_row *row, int axis) {
    real response = row->swept[triangle_index(axis, axis)];
    return real_select(
        above(response, times(row->couplings[triangle_index(axis, axis)], REDUNDANT_SHARE)),
        response, zero());
}

/* Each half of a substep is one implicit kick. A spring that the substep resolves is then stepped
 * by velocity Verlet, and keeps its energy. One that is too stiff for it gains the damping of the
 * backward Euler method, which keeps it stable. */
INLINE void solve_spring(const pila_step_context *step, joint_row *row, joint_work *work, int axis,
                         joint_law law) {
    ruled_axis *rule = rule_at(row, axis);
    float h = step->substep_seconds, kick = law == JOINT_PLAIN ? h : h / 2;
    real response = free_response(row, axis),
         stiffness = times(mul(rule->stiffness, response), 2 * h * h);
    real damping =
        add_product(rule->damping, times(rule->stiffness, h),
                    law == JOINT_PLAIN ? one() : divide(stiffness, add(one(), stiffness)));
    real error = axis == TWIST_AXIS ? winding_less(row->twist, rule->target)
                                    : sub(row->axes[axis].position, rule->target);
    real old = sub(rule->spring, rule->spring_so_far);
    real wanted = times(add(mul(rule->stiffness, error), mul(damping, work->values[axis])), -kick);
    real impulse =
        add(old, divide(sub(wanted, old), add(one(), times(mul(damping, response), kick))));
    real change =
        real_select(is_set(rule->stiffness),
                    sub(clamp_within(impulse, times(rule->max_spring_force, kick)), old), zero());
    rule->spring = add(rule->spring, change);
    push_axis(row, work, axis, change);
}

INLINE void solve_motor(joint_row *row, joint_work *work, int axis) {
    ruled_axis *rule = rule_at(row, axis);
    real old = rule->motor, mass = reciprocal_above(free_response(row, axis), 1e-35f);
    rule->motor =
        clamp_within(sub_product(old, mass, sub(work->values[axis], rule->speed)), rule->max_motor);
    push_axis(row, work, axis, sub(rule->motor, old));
}

/* One side of a limit, which may only push its gap open. */
typedef struct limit_side {
    real gap, speed, impulse, response;
} limit_side;

/* As for a contact, an open limit lets its gap close in this substep, and no more. */
INLINE real solve_limit_side(const pila_step_context *step, const joint_row *row,
                             const joint_work *work, int axis, limit_side side, joint_law law) {
    float unit = axis_turns(axis) ? 1 : step->metre;
    real mass = reciprocal_above(side.response, 1e-35f);
    mask open =
        above(side.gap, splat((law == JOINT_RELAXED ? RELAXED_DISTANCE : CLOSED_DISTANCE) * unit));
    real closed = side.speed;
    if (law == JOINT_BIASED)
        closed =
            mul(add(closed, soft_bias(step, row, axis, side.gap, mul(side.response, side.impulse))),
                work->mass_scale);
    real speculative = add(side.speed, times(real_min(side.gap, splat(1e15f)), step->substep_rate));
    real impulse =
        real_max(sub_product(side.impulse, mass, real_select(open, speculative, closed)), zero());
    mask holds = both(is_set(mass), below(side.gap, splat(1e15f)));
    return real_select(law == JOINT_RELAXED ? unless(holds, open) : holds, impulse, zero());
}

INLINE void solve_limits(const pila_step_context *step, joint_row *row, joint_work *work, int axis,
                         joint_law law) {
    const ruled_axis *rule = rule_at(row, axis);
    real position = row->axes[axis].position, old = row->axes[axis].hard,
         response = free_response(row, axis);
    real above_lower =
        axis == TWIST_AXIS ? winding_less(row->twist, rule->lower) : sub(position, rule->lower);
    real above_upper =
        axis == TWIST_AXIS ? winding_less(row->twist, rule->upper) : sub(position, rule->upper);
    real up = solve_limit_side(step, row, work, axis,
                               (limit_side){above_lower, work->values[axis], old, response}, law);
    real down = solve_limit_side(
        step, row, work, axis,
        (limit_side){negate(above_upper), negate(work->values[axis]), negate(old), response}, law);
    mask apart = is_set(rule->locked);
    if (AXES == 3 && (axis == FIRST_TURN || axis == FIRST_TURN + 1))
        apart = either(apart, is_set(row->cone));
    row->axes[axis].hard = real_select(apart, old, sub(up, down));
    push_axis(row, work, axis, sub(row->axes[axis].hard, old));
}

#if AXES == 3
/* The ellipse is one limit, along its inward normal (x, y) among the two axes of swing. Its gap is
 * how far that ellipse's own measure is from one, over the measure's slope. */
INLINE void solve_cone(const pila_step_context *step, joint_row *row, joint_work *work,
                       joint_law law) {
    const int axes[2] = {FIRST_TURN % ROW_AXES, (FIRST_TURN + 1) % ROW_AXES};
    real places[2], slopes[2];
    UNROLL
    for (int i = 0; i < 2; i++) {
        const ruled_axis *rule = rule_at(row, axes[i]);
        real scale = reciprocal(real_max(halve(sub(rule->upper, rule->lower)), splat(1e-6f)));
        places[i] =
            mul(sub(row->axes[axes[i]].position, halve(add(rule->lower, rule->upper))), scale);
        slopes[i] = mul(places[i], scale);
    }
    real measure = real_sqrt(add(square(places[0]), square(places[1]))),
         slope = real_sqrt(add(square(slopes[0]), square(slopes[1])));
    mask acts = both(is_set(row->cone), above(measure, splat(1e-6f)));
    real x = negate(divide(slopes[0], slope)), y = negate(divide(slopes[1], slope));
    real response = add(add(mul(square(x), free_response(row, axes[0])),
                            mul(square(y), free_response(row, axes[1]))),
                        times(mul(mul(x, y), row->swept[triangle_index(axes[0], axes[1])]), 2.0f));
    /* The normal has moved, so the old impulse is first turned to it. */
    real old =
        real_max(add(mul(x, row->axes[axes[0]].hard), mul(y, row->axes[axes[1]].hard)), zero());
    real impulse = old;
    for (int round = 0; round < 2; round++) {
        UNROLL
        for (int i = 0; i < 2; i++) {
            real before = row->axes[axes[i]].hard;
            row->axes[axes[i]].hard = real_select(
                is_set(row->cone), real_select(acts, mul(i ? y : x, impulse), zero()), before);
            push_axis(row, work, axes[i], sub(row->axes[axes[i]].hard, before));
        }
        real speed = add(mul(x, work->values[axes[0]]), mul(y, work->values[axes[1]]));
        if (round == 0)
            impulse =
                solve_limit_side(step, row, work, FIRST_TURN,
                                 (limit_side){divide(mul(sub(one(), measure), measure), slope),
                                              speed, old, response},
                                 law);
    }
}
#endif

/* Each rule waits for the one before, so the rows of a group take turns. */
INLINE void solve_free_axes(const pila_step_context *step, joint_group group, joint_work *work,
                            joint_law law) {
    for (uint32_t k = 0; k < group.count; k++) {
        joint_row *row = row_in(group, k);
        EACH_RULED_AXIS(i, row->sets.sprung) solve_spring(step, row, &work[k], i, law);
        EACH_RULED_AXIS(i, row->sets.driven) solve_motor(row, &work[k], i);
    }
    for (uint32_t k = 0; k < group.count; k++) {
        joint_row *row = row_in(group, k);
        EACH_RULED_AXIS(i, row->sets.limited) solve_limits(step, row, &work[k], i, law);
    }
#if AXES == 3
    for (uint32_t k = 0; k < group.count; k++)
        if (row_in(group, k)->sets.cone) solve_cone(step, row_in(group, k), &work[k], law);
#endif
}

/* Begins a pass. */
INLINE void measure_speeds(const pila_step_context *step, joint_row *row, motions v,
                           joint_work *work, joint_law law) {
    motion relative = relative_velocity(&row->jacobian, v);
    vec curving =
        law == JOINT_BIASED ? curving_velocity(step, row, v, relative.linear) : vec_zero();
    work->mass_scale = reciprocal(add(one(), row->compliance));
    UNROLL
    for (int i = FIRST_RULED; i < ROW_AXES; i++)
        work->values[i] = work->starts[i] = work->changes[i] = zero();
    EACH_AXIS(i, used_axes(row)) {
        real speed = row->axes[i].settled = along_axis(&row->jacobian, i, relative);
        if (law == JOINT_BIASED && !axis_turns(i))
            speed = add(speed, i == DISTANCE_AXIS
                                   ? lengthening_speed(step, row, v)
                                   : along_axis(&row->jacobian, i, (motion){curving, spin_zero()}));
        work->values[i] = speed;
        if (is_ruled(i)) work->starts[i] = speed;
    }
}

/* Ends it. Returns the changes of the bodies' velocities. */
INLINE motions take_impulses(joint_row *row, const joint_work *work) {
    motion wrench = motion_zero();
    EACH_AXIS(i, used_axes(row)) {
        axis_row *axis = &row->axes[i];
        real impulse = negate(work->values[i]);
        axis->hard = where_locked(row, i, add(axis->hard, impulse), axis->hard);
        if (is_ruled(i)) {
            axis->settled = where_locked(row, i, axis->settled,
                                         add(axis->settled, sub(work->values[i], work->starts[i])));
            impulse = where_locked(row, i, impulse, work->changes[i]);
        }
        add_along_axis(&wrench, &row->jacobian, i, impulse);
    }
    return velocity_changes(row, body_impulses(&row->jacobian, wrench));
}
