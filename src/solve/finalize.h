/* A body after the substeps: from the tile's scratch back to its columns, within the caps. */
#ifndef PILA_SOLVE_FINALIZE_H
#define PILA_SOLVE_FINALIZE_H

#include "bodies/columns.h"
#include "bodies/tolerances.h"
#include "solve/records.h"
#include "solve/task.h"
#include "tumbling.h"

/* The factor that brings a squared length down to the limit: exactly 1 where it is within. */
INLINE real slowing(real length_squared, float limit) {
    mask too_fast = above(length_squared, splat(limit * limit));
    return any(too_fast)
               ? real_select(too_fast, divide(splat(limit), real_sqrt(length_squared)), one())
               : one();
}

/* Whatever goes in, what comes out is finite, no faster than the caps times `count`, and not tiny.
 */
INLINE motion motion_capped(motion a, const pila_step_context *step, float count) {
    const real huge = splat(1e18f);
    vec linear =
        vec_clamp_within(vec_flush(a.linear, splat(LEAST_SPEED * step->metre)), vec_all(huge));
    spin angular = spin_clamp_within(spin_flush(a.angular, splat(LEAST_SPEED)), huge);
    return (motion){
        vec_scale(linear, slowing(vec_length_squared(linear), count * step->max_speed)),
        spin_scale(angular, slowing(spin_dot(angular, angular), count * step->max_spin))};
}

INLINE mask exceeds_caps(motion a, const pila_step_context *step, float count) {
    mask within =
        both(at_most(vec_length_squared(a.linear), square(splat(count * step->max_speed))),
             at_most(spin_dot(a.angular, a.angular), square(splat(count * step->max_spin))));
    return unless(everywhere(), within);
}

typedef struct finalized {
    motion displacement;
    mask capped; /* the body went less far than its contacts believe */
} finalized;

/* A body with joints turned substep by substep, and they hold it to that rotation. */
RARE void turn_jointed(const pila_tile_task *task, body_columns *body, uint32_t local, rotor from,
                       spin world_spin) {
    rotor to = gather_record(records_from(task->scratch.poses, local)).pose.rotation;
    mask jointed = is_set(body->joints);
    body->transform.rotation = rotor_select(jointed, to, body->transform.rotation);
    body->transform.velocity.angular =
        spin_select(jointed, spin_after_turning(body->moments, body->locks, from, to, world_spin),
                    body->transform.velocity.angular);
}

/* Writes the new pose and velocity to the columns. */
INLINE finalized finalize_lanes(const pila_tile_task *task, body_columns *body, uint32_t local) {
    const pila_step_context *step = &task->step;
    motion total = gather_record(records_from(task->scratch.totals, local)).motion;
    motion moved = motion_scale(motion_capped(total, step, (float)step->substeps),
                                splat(step->substep_seconds));
    motion velocity =
        motion_capped(gather_record(records_from(task->scratch.velocities, local)).motion, step, 1);
    transform_shift(&body->transform, moved.linear);
    rotor from = body->transform.rotation;
    spin unturned = velocity.angular;
    mask jointed = pila_task_has_joints(task) ? is_set(body->joints) : nowhere();
    if (any(unless(everywhere(), jointed)))
        tumble(body->moments, body->locks, moved.angular, step->seconds, &body->transform.rotation,
               &velocity.angular);
    body->transform.velocity = velocity;
    if (any(jointed)) turn_jointed(task, body, local, from, unturned);
    return (finalized){moved, exceeds_caps(total, step, (float)step->substeps)};
}

#endif
