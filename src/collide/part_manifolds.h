/* What the manifold of two parts has beyond that of two plain bodies. */
#ifndef PILA_COLLIDE_PART_MANIFOLDS_H
#define PILA_COLLIDE_PART_MANIFOLDS_H

#include "collide/placing.h"

/* The larger resistance, times the smaller radius of those that are round. */
INLINE real rolling_lever(const placed_part *a, const placed_part *b) {
    real least = real_min(a->rolling_radius, b->rolling_radius);
    return mul(real_max(a->surface.rolling_resistance, b->surface.rolling_resistance),
               real_select(is_set(least), least, real_max(a->rolling_radius, b->rolling_radius)));
}

/* The torque of the manifolds that are being replaced. */
INLINE spin old_torque(float *manifolds, const pair_queue *queue) {
    spin torque;
    real budget;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const float *stored = manifold_at(manifolds, queue->places[lane]);
        load_lane(&budget, lane, MANIFOLD_FIELD(stored, budget), 1);
        load_lane(&torque, lane, MANIFOLD_FIELD(stored, surface.torque), FLOATS(spin));
    }
    return spin_select(has_surface(budget), torque, spin_zero());
}

/* Takes the anchors from the parts' centres to the bodies', and adds the surfaces. A contact that
 * has just begun has a record of zeros. */
static void finish_part_manifolds(manifold *made, const placed_pairs *pairs,
                                  const pair_queue *queue, float *manifolds) {
    const placed_part *first = &pairs->parts[0], *second = &pairs->parts[1];
    mask flipped = is_set(load(queue->flipped));
    made->geometry.anchor_a =
        vec_add(made->geometry.anchor_a, vec_select(flipped, second->offset, first->offset));
    made->geometry.anchor_b =
        vec_add(made->geometry.anchor_b, vec_select(flipped, first->offset, second->offset));
    made->rotation_a = rotor_select(flipped, second->body_rotation, first->body_rotation);
    made->rotation_b = rotor_select(flipped, first->body_rotation, second->body_rotation);

    vec past = vec_sub(first->surface.velocity, second->surface.velocity);
    real lever = rolling_lever(first, second);
    mask has = either(is_set(lever), is_set(vec_length_squared(past)));
    if (!any(has)) return;
    contact_surface surface = {
        lever, vec_select(flipped, vec_negate(past), past),
        spin_select(is_set(lever), old_torque(manifolds, queue), spin_zero())};
    made->budget = real_select(has, splat(-1.0f), made->budget);
    UNROLL
    for (size_t i = 0; i < FLOATS(contact_surface); i++)
        ((real *)&made->surface)[i] =
            real_select(has, ((real *)&surface)[i], ((real *)&made->surface)[i]);
}

/* Gives the search the normals of the manifolds that are being remade. */
INLINE void hint_old_normals(placed_pairs *pairs, const pair_queue *queue, float *manifolds) {
    vec normal;
    for (uint32_t lane = 0; lane < LANES; lane++)
        load_lane(&normal, lane,
                  MANIFOLD_FIELD(manifold_at(manifolds, queue->places[lane]), geometry.normal),
                  AXES);
    normal = into_basis(pairs->axes, normal);
    pairs->convex.hint = vec_select(is_set(load(queue->flipped)), vec_negate(normal), normal);
}

#endif
