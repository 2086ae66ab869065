/* Casting rays, balls and shapes through a world. Compiled at one lane. */
#ifndef PILA_PROBES_CASTS_H
#define PILA_PROBES_CASTS_H

#include "collide/near_parts.h"
#include "world/access.h"

typedef PILA_N(ray) public_ray;
typedef PILA_N(ray_hit) public_hit;

#define NO_HIT ((public_hit){.fraction = 1})

/* Of a ray, or of a ball whose centre follows it. */
public_hit PILA_N(first_hit)(const pila_world *world, const pila_body_filter *filter,
                             const public_ray *ray, float radius);

/* Adds to a list of `public_hit`. */
void PILA_N(list_hits)(const pila_world *world, const pila_body_filter *filter,
                       const public_ray *ray, pila_ordered *hits);

public_hit PILA_N(first_hit_of_solid)(const pila_world *world, const pila_body_filter *filter,
                                      const solid *probe, vec translation);

/* ---- What the two files share ---- */

/* Aims a search of the trees, with no `confirm` yet. False if the translation has no length. */
INLINE bool aim_cast(pila_cast *cast, const pila_world *world, const pila_body_filter *filter,
                     vec origin, vec translation) {
    translation = vec_flush(translation, 1e-18f);
    *cast =
        (pila_cast){filter, .metre = world->metre, .distance = vec_length(translation), .id = NONE};
    for (int axis = 0; axis < AXES && cast->distance > 0; axis++) {
        cast->origin[axis] = vec_at(origin, axis);
        cast->direction[axis] = vec_at(translation, axis) / cast->distance;
    }
    return cast->distance > 0;
}

INLINE void cast_through_trees(const pila_world *world, pila_cast *cast) {
    for (int type = 0; type < BODY_TYPES; type++)
        if (world->state.broad.trees[type].root != NONE)
            world->kernels->query->cast(cast, &world->state.broad.trees[type]);
}

/* The overlap that still counts as a touch, as in query/local_ray.h. */
INLINE float cast_tolerance(float thickness, vec position, float metre) {
    return real_min(0.01f * thickness, TOUCHING_DISTANCE * metre) +
           1e-6f * (vec_max_component(vec_abs(position)) + 10 * metre);
}

/* Casts a solid along `cast`, for `length`, at one body. If it hits that nearer than anything so
 * far, lowers the cast's distance, and gives the hit. */
void PILA_N(cast_solid_at_body)(const pila_world *world, pila_cast *cast, const solid *probe,
                                float length, uint32_t id, public_hit *hit);

#endif
