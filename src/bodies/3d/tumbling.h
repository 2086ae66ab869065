/* How a body turns in a step, in 3D, so that it keeps both its angular momentum and its energy.
 *
 * With m the middle moment of inertia, the energy of a body of angular momentum L is half of
 *
 *     |L|^2 / m + the sum over its axes of L_i^2 (1 / I_i - 1 / m).
 *
 * The first term alone turns the body steadily about L, and each other term turns it steadily about
 * one of its own axes. Each keeps L exactly, in world axes, and the body takes them in turn. That
 * is exact if two moments are equal, as a rod's are, and otherwise keeps the energy within a small
 * bound for ever. The splitting is that of McLachlan (1993) and Reich (1994). */
#ifndef PILA_BODIES_TUMBLING_H
#define PILA_BODIES_TUMBLING_H

#include "inertia.h"

/* A bound on how far a turn moves any point of a box. A slender one that turns about its length
 * hardly moves. */
INLINE real core_arc(rotor rotation, vec half, spin turn) {
    real arc = mul(spin_length(turn), vec_length(half));
    mask slender = below(vec_min_component(half), halve(vec_max_component(half)));
    if (!any(slender)) return arc;
    vec w = vec_abs(into_basis(basis_of(rotation), turn));
    vec most = vec_add(vec_mul((vec){w.y, w.z, w.x}, (vec){half.z, half.x, half.y}),
                       vec_mul((vec){w.z, w.x, w.y}, (vec){half.y, half.z, half.x}));
    return real_select(slender, real_min(vec_length(most), arc), arc);
}

/* A fast turn is taken in pieces of at most this many radians, and in at most so many. */
#define MAX_PIECE_TURN 0.3f
enum { MAX_PIECES = 64 };

/* Beyond this, an angle has lost its fraction of a turn to rounding. */
#define MAX_AXIS_TURN 1e6f

/* The moments in units of the middle one. */
typedef struct relative_moments {
    vec moments, inverse;
} relative_moments;

INLINE relative_moments relative_moments_of(moments own) {
    vec a = conditioned(own.inverse);
    real middle = real_max(real_min(a.x, a.y), real_min(real_max(a.x, a.y), a.z));
    return (relative_moments){{divide(middle, a.x), divide(middle, a.y), divide(middle, a.z)},
                              {divide(a.x, middle), divide(a.y, middle), divide(a.z, middle)}};
}

INLINE mask is_gyroscopic_body(moments own) {
    real least = vec_min_component(own.inverse);
    return both(both(is_set(own.gyroscopic), is_set(least)),
                below(least, vec_max_component(own.inverse)));
}

INLINE real spin_energy(relative_moments body, vec own_spin) {
    return vec_dot(vec_mul(own_spin, own_spin), body.moments);
}

/* Slows a spin that has more energy than it may, but for rounding. */
INLINE vec within_energy(relative_moments body, vec own_spin, real most) {
    real ratio = divide(real_max(most, zero()), spin_energy(body, own_spin));
    return vec_scale(own_spin,
                     real_select(below(ratio, splat(1 - 2e-6f)), real_sqrt(ratio), one()));
}

/* A spin in the body's own axes, once the body has turned by `turned` in those axes without it. The
 * angular momentum stays as it was in the world, except that little of it may pass to the long axis
 * of a thin body, where it would be a great spin that no contact could have given. */
INLINE vec spin_left_behind(relative_moments body, rotor turned, vec own_spin) {
    vec momentum = vec_mul(own_spin, body.moments);
    vec change = vec_sub(into_basis(basis_of(turned), momentum), momentum);
    return vec_add(own_spin, vec_mul(change, vec_min(body.inverse, vec_all(one()))));
}

/* A lock exerts no torque about a free axis, so the angular momentum about those is kept. With only
 * one of them, the spin is kept too. */
INLINE spin locked_spin_after(moments own, spin free, basis from, basis to, spin world_spin) {
    vec inverse = conditioned(own.inverse);
    inverse = vec_scale(inverse, reciprocal(vec_min_component(inverse)));
    vec before = into_basis(from, world_spin);
    vec momentum = from_basis(from, (vec){divide(before.x, inverse.x), divide(before.y, inverse.y),
                                          divide(before.z, inverse.z)});
    return vec_select(above(vec_dot(free, free), one()),
                      inertia_apply(locked_inertia(to, inverse, free), momentum), world_spin);
}

/* The spin of a body that was turned other than by its own motion. It gains no energy. */
INLINE spin spin_after_turning(moments own, real locks, rotor from, rotor to, spin world_spin) {
    mask changes =
        both(is_gyroscopic_body(own), above(vec_length_squared(world_spin), splat(1e-12f)));
    if (!any(changes)) return world_spin;
    relative_moments body = relative_moments_of(own);
    basis axes = basis_of(to);
    vec before = into_basis(basis_of(from), world_spin);
    vec after = vec_select(has_turn_lock(locks),
                           into_basis(axes, locked_spin_after(own, freedom_of(locks).angular,
                                                              basis_of(from), axes, world_spin)),
                           spin_left_behind(body, rotor_mul(rotor_inverse(from), to), before));
    after = from_basis(axes, within_energy(body, after, spin_energy(body, before)));
    return vec_select(changes, vec_mul(after, freedom_of(locks).angular), world_spin);
}

/* A free body, seen from its axes at the start of the step. */
typedef struct free_body {
    rotor turned;
    vec momentum; /* in its own axes */
} free_body;

INLINE free_body turn_about_own_axis(free_body body, int axis, vec rates, real seconds) {
    int next = (axis + 1) % 3, last = (axis + 2) % 3;
    real angle = mul(mul(vec_at(body.momentum, axis), vec_at(rates, axis)), seconds);
    half_angle half = half_angle_of(clamp(angle, splat(-MAX_AXIS_TURN), splat(MAX_AXIS_TURN)));
    real sine = times(mul(half.sine, half.cosine), 2.0f),
         cosine = sub(one(), times(square(half.sine), 2.0f));
    free_body after = body;
    real *momentum = (real *)&after.momentum, *q = (real *)&after.turned.sine;
    momentum[next] =
        add(mul(vec_at(body.momentum, next), cosine), mul(vec_at(body.momentum, last), sine));
    momentum[last] =
        sub(mul(vec_at(body.momentum, last), cosine), mul(vec_at(body.momentum, next), sine));
    vec s = body.turned.sine;
    q[axis] = add(mul(vec_at(s, axis), half.cosine), mul(body.turned.cosine, half.sine));
    q[next] = add(mul(vec_at(s, next), half.cosine), mul(vec_at(s, last), half.sine));
    q[last] = sub(mul(vec_at(s, last), half.cosine), mul(vec_at(s, next), half.sine));
    after.turned.cosine =
        sub(mul(body.turned.cosine, half.cosine), mul(vec_at(s, axis), half.sine));
    return after;
}

/* `own_turn` is the body's spin times the time, so the time here is one. */
INLINE free_body turn_freely(relative_moments relative, vec own_turn, mask active) {
    vec momentum = vec_mul(own_turn, relative.moments),
        rates = vec_sub(relative.inverse, vec_all(one()));
    real pieces = real_min(
        add(nearest_whole(sub(times(vec_length(own_turn), 1 / MAX_PIECE_TURN), splat(0.5f))),
            one()),
        splat(MAX_PIECES));
    pieces = real_max(pieces, one());
    real whole = reciprocal(pieces), half = halve(whole);
    free_body body = {rotor_identity(), momentum};
    for (int piece = 1; any(active); piece++) {
        free_body next =
            turn_about_own_axis(turn_about_own_axis(body, 0, rates, half), 1, rates, half);
        next = turn_about_own_axis(next, 2, rates, whole);
        next = turn_about_own_axis(turn_about_own_axis(next, 1, rates, half), 0, rates, half);
        body = (free_body){rotor_select(active, next.turned, body.turned),
                           vec_select(active, next.momentum, body.momentum)};
        active = both(active, above(pieces, splat((float)piece)));
    }
    return (free_body){
        rotor_mul(rotor_of_turn(vec_clamp_within(momentum, vec_all(splat(MAX_AXIS_TURN)))),
                  body.turned),
        body.momentum};
}

/* The solver, for which the body did not turn, gave it `turn` over the step and `*world_spin` at
 * its end. The body turns freely from its mean spin, and then takes the rest of its spin. */
INLINE void tumble(moments own, real locks, spin turn, float seconds, rotor *rotation,
                   spin *world_spin) {
    rotor from = *rotation;
    mask gyroscopic = both(is_gyroscopic_body(own), above(vec_length_squared(turn), splat(1e-14f)));
    mask free = unless(gyroscopic, has_turn_lock(locks)), locked = unless(gyroscopic, free);
    if (!all(free)) *rotation = rotor_turned(from, turn);
    if (any(locked))
        *world_spin = vec_select(
            locked, spin_after_turning(own, locks, from, *rotation, *world_spin), *world_spin);
    if (!any(free)) return;

    relative_moments relative = relative_moments_of(own);
    basis axes = basis_of(from);
    vec own_turn = into_basis(axes, turn), last = into_basis(axes, *world_spin);
    free_body body = turn_freely(relative, own_turn, free);
    vec mean = vec_scale(own_turn, splat(1 / seconds));
    vec freely = vec_scale(vec_mul(body.momentum, relative.inverse), splat(1 / seconds));
    real energy = add(spin_energy(relative, last),
                      sub(spin_energy(relative, freely), spin_energy(relative, mean)));
    vec after = within_energy(
        relative, vec_add(freely, spin_left_behind(relative, body.turned, vec_sub(last, mean))),
        energy);
    rotor to = rotor_tidied(rotor_mul(from, body.turned));
    *rotation = rotor_select(free, to, *rotation);
    *world_spin = vec_select(free, from_basis(basis_of(to), after), *world_spin);
}

#endif
