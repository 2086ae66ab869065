/* Rolling resistance: a torque against the relative spin, of up to a lever times the normal force.
 * Its Jacobian is (0, d) on each body, where d is the direction of that spin. */
#ifndef PILA_SOLVE_ROLLING_H
#define PILA_SOLVE_ROLLING_H

#include "solve/impulses.h"

/* The factor that brings a spin within a length, with no square that could overflow. */
INLINE real limiting_factor(spin a, real limit) {
    real scale =
        reciprocal_above(spin_dot(spin_max(a, spin_sub(spin_zero(), a)), spin_all(one())), 1e-30f);
    return real_min(divide(mul(limit, scale), spin_length(spin_scale(a, scale))), one());
}

RARE void resist_rolling(const pila_tile_task *task, contact_row row, bool ground) {
    const pila_step_context *step = &task->step;
    contact_surface surface = row_surface(row);
    mask resists = is_set(surface.rolling_lever);
    if (!any(resists)) return;
    motions v = row_gather(row, task->scratch.velocities, ground);
    spin relative = spin_sub(v.b.angular, v.a.angular);
    spin direction = spin_scale(relative, reciprocal_above(spin_length(relative), 1e-15f));
    motions trial = row_apply(row, (motions){motion_zero(), motion_zero()}, vec_zero(), direction,
                              direction, ground);
    real mass =
        reciprocal_above(spin_dot(direction, spin_sub(trial.b.angular, trial.a.angular)), 1e-30f);

    real rate = splat(step->substep_rate);
    spin torque = spin_clamp_within(spin_sub(surface.torque, spin_scale(relative, mul(mass, rate))),
                                    splat(MAX_STORED));
    torque = spin_scale(torque, limiting_factor(torque, mul(mul(surface.rolling_lever, rate),
                                                            row_sum(row.normal->impulses))));
    torque = spin_flush(torque, splat(1e-30f));
    row_set_torque(row, resists, torque);
    spin impulse = spin_scale(spin_sub(torque, surface.torque), splat(step->substep_seconds));
    motions after = row_apply(row, v, vec_zero(), impulse, impulse, ground);
    v.a.angular = spin_select(resists, after.a.angular, v.a.angular);
    v.b.angular = spin_select(resists, after.b.angular, v.b.angular);
    row_scatter(row, task->scratch.velocities, v, ground);
}

#endif
