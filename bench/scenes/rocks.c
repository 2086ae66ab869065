/* Hulls of random points on the unit sphere, or in 2D on the unit circle. */
#include "scenes/rocks.h"

/* Engines weld corners that lie close together, each by its own tolerance. These are far enough
 * apart for all to keep the same hull, and near enough that there is always room for one more. */
static bool is_clear_of(const vec3 *points, size_t count, vec3 point) {
    const float least_distance = 0.3f;
    for (size_t i = 0; i < count; i++)
        if (length_of(minus(points[i], point)) < least_distance) return false;
    return true;
}

const scene_geometry *add_rock(scene *scene, size_t corners, generator *random) {
    vec3 points[ROCK_MOST_CORNERS];
    for (size_t count = 0; count < corners;) {
        vec3 point = random_direction(random, scene->dimension);
        if (is_clear_of(points, count, point)) points[count++] = point;
    }
    return scene_add_hull(scene, points, corners);
}

void add_rock_kinds(scene *scene, generator *random, const scene_geometry *kinds[ROCK_KINDS]) {
    for (size_t kind = 0; kind < ROCK_KINDS; kind++)
        kinds[kind] = add_rock(scene, scene->dimension == 2 ? 5 + kind % 4 : 9 + kind, random);
}
