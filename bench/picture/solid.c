/* Lines against boxes, spheres and capsules. */
#include "picture/solid.h"

solid solid_from_matrix(scene_shape shape, const float *matrix, int dimension) {
    solid solid = {.shape = shape, .centre = {matrix[12], matrix[13], matrix[14]}};
    for (int i = 0; i < 3; i++) {
        vec3 column = {matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]};
        solid.half[i] = length_of(column);
        solid.axes[i] = unit(column);
    }
    if (dimension == 2) {
        solid.axes[2] = (vec3){0, 0, 1};
        solid.half[2] = fminf(solid.half[0], solid.half[1]);
    }
    return solid;
}

static float half_segment(const solid *solid) { return fmaxf(solid->half[1] - solid->half[0], 0); }

float solid_reach(const solid *solid, vec3 direction) {
    if (solid->shape != SCENE_BOX)
        return solid->half[0] + half_segment(solid) * fabsf(dot(solid->axes[1], direction));
    float reach = 0;
    for (int i = 0; i < 3; i++) reach += solid->half[i] * fabsf(dot(solid->axes[i], direction));
    return reach;
}

/* The line is inside the box from the last slab that it enters to the first that it leaves. */
static bool trace_box(const solid *box, vec3 offset, vec3 direction, surface *surface) {
    float start[3], rate[3], enter = -INFINITY, leave = INFINITY;
    int face = 0;
    for (int i = 0; i < 3; i++) {
        start[i] = dot(offset, box->axes[i]);
        rate[i] = dot(direction, box->axes[i]);
        if (rate[i] == 0 && fabsf(start[i]) > box->half[i]) return false;
        if (rate[i] == 0) continue;
        float middle = -start[i] / rate[i], span = box->half[i] / fabsf(rate[i]);
        if (middle + span < leave) leave = middle + span;
        if (middle - span <= enter) continue;
        enter = middle - span;
        face = i;
    }
    if (enter > leave) return false;
    *surface = (struct surface){enter, times(box->axes[face], rate[face] > 0 ? -1 : 1), INFINITY};
    for (int i = 0; i < 3; i++) {
        float distance = box->half[i] - fabsf(start[i] + enter * rate[i]);
        if (i != face && distance < surface->edge_distance) surface->edge_distance = distance;
    }
    return true;
}

/* The first t at which offset + t * direction is `radius` long, or NaN. */
static float first_at_distance(vec3 offset, vec3 direction, float radius) {
    float square = dot(direction, direction), nearest = -dot(offset, direction) / square;
    vec3 miss = plus(offset, times(direction, nearest));
    float discriminant = radius * radius - dot(miss, miss);
    return discriminant >= 0 ? nearest - sqrtf(discriminant / square) : NAN;
}

/* A capsule is a ball that slides along a segment. The line first meets the ball that lies where it
 * enters the endless cylinder, or as near to there as the segment goes. */
static bool trace_round(const solid *solid, vec3 offset, vec3 direction, surface *surface) {
    vec3 axis = solid->axes[1];
    float radius = solid->half[0], limit = half_segment(solid);
    float start = dot(offset, axis), rate = dot(direction, axis);
    float depth = first_at_distance(minus(offset, times(axis, start)),
                                    minus(direction, times(axis, rate)), radius);
    float along = isnan(depth) ? -rate * limit : fmaxf(-limit, fminf(start + depth * rate, limit));
    offset = minus(offset, times(axis, along));
    depth = first_at_distance(offset, direction, radius);
    if (isnan(depth)) return false;
    *surface = (struct surface){depth, unit(plus(offset, times(direction, depth))), INFINITY};
    return true;
}

bool solid_trace(const solid *solid, vec3 point, vec3 direction, surface *surface) {
    vec3 offset = minus(point, solid->centre);
    return solid->shape == SCENE_BOX ? trace_box(solid, offset, direction, surface)
                                     : trace_round(solid, offset, direction, surface);
}
