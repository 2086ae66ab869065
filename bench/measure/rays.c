/* Aims rays through a scene's dynamic bodies. */
#include "measure/rays.h"

#include "measure/vector.h"
#include "scenes/random.h"

static vec3 random_point(generator *random, bounds box, float y) {
    vec3 point = {.y = y};
    point.x = random_between(random, box.lower.x, box.upper.x);
    point.z = random_between(random, box.lower.z, box.upper.z);
    return point;
}

void rays_aim(const scene *scene, const scene_motion *motions, int steps, pila3_ray *rays,
              size_t count) {
    bounds box = bounds_empty();
    float clearance = 1;
    for (size_t i = 0; i < scene->count; i++) {
        const scene_body *body = &scene->bodies[i];
        if (body->type != PILA_BODY_DYNAMIC || !scene_body_exists(body, steps)) continue;
        box = bounds_with(box, motions[i].position);
        clearance = fmaxf(clearance, 2 * length_of(scene_body_extent(body)));
    }
    if (bounds_is_empty(box)) box = (bounds){0};
    generator random = {1};
    for (size_t i = 0; i < count; i++) {
        vec3 from = random_point(&random, box, box.upper.y + clearance);
        vec3 to = random_point(&random, box, box.lower.y - clearance);
        rays[i] = (pila3_ray){from, minus(to, from)};
    }
}
