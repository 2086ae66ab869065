/* A rotation as a twist about z and then a swing, with the Jacobian of each angle.
 *
 * The swing is by phi about a unit axis u in the x-y plane, and v = z x u. A relative spin w then
 * changes phi at w . u, moves the swing's vector along v at (phi / sin phi) w . (v cos phi + z sin
 * phi), and twists at w . (z - v tan(phi / 2)). */
#ifndef PILA_JOINTS_TURNS_H
#define PILA_JOINTS_TURNS_H

#include "joints/record.h"

typedef struct turn_measures {
    real angles[TURNS];
    spin directions[TURNS]; /* each angle changes at the relative spin times this, in a's axes */
} turn_measures;

/* Beyond about 3 rad of swing the directions grow without bound, and are held to this. */
#define MAX_TURN_FACTOR 25.0f

INLINE turn_measures measure_turns(rotor relative) {
    vec s = relative.sine;
    real w = relative.cosine;
    real cosine = real_sqrt(add(square(w), square(s.z))),
         sine = real_sqrt(add(square(s.x), square(s.y)));
    real both_halves = mul(cosine, sine), phi = angle_of_half((half_angle){cosine, sine});
    mask swung = above(both_halves, splat(1e-12f));
    real scale = reciprocal(both_halves);
    vec u = vec_select(swung,
                       (vec){mul(sub(mul(w, s.x), mul(s.y, s.z)), scale),
                             mul(add(mul(w, s.y), mul(s.x, s.z)), scale), zero()},
                       vec_unit(0));
    vec v = {negate(u.y), u.x, zero()};
    real stretch =
        real_select(swung, real_min(mul(halve(phi), scale), splat(MAX_TURN_FACTOR)), one());
    vec sideways = vec_scale(v, mul(stretch, sub(square(cosine), square(sine))));
    sideways.z = phi;
    vec twisting = vec_scale(v, negate(real_min(divide(sine, cosine), splat(MAX_TURN_FACTOR))));
    twisting.z = one();
    real twist =
        angle_of_half((half_angle){real_select(above(cosine, splat(1e-12f)), w, one()), s.z});
    return (turn_measures){{mul(u.x, phi), mul(u.y, phi), twist},
                           {vec_add(vec_scale(u, u.x), vec_scale(sideways, v.x)),
                            vec_add(vec_scale(u, u.y), vec_scale(sideways, v.y)), twisting}};
}

INLINE spin spin_from_basis(basis axes, spin a) { return from_basis(axes, a); }

#endif
