/* The separation of two convex solids is that of their projections on the best axis. Here every
 * axis that could be the best is tried. */
#include "support/form.h"

form box(double half_x, double half_y, double half_z) {
    return (form){BOX, in_space(xyz(half_x, half_y, half_z)), 0};
}

form cube(double half) { return box(half, half, half); }
form ball(double radius) { return (form){BALL, ZERO, radius}; }

form capsule(double half_height, double radius) {
    return (form){CAPSULE, along_y(half_height), radius};
}

form random_form_of(rng *random, form_kind kind, double least, double most) {
    vec size;
    for (int axis = 0; axis < 3; axis++) size.at[axis] = random_magnitude(random, least, most);
    if (kind == BOX) return box(size.x, size.y, size.z);
    return kind == BALL ? ball(size.x) : capsule(size.y, size.x);
}

form random_form(rng *random, double least, double most) {
    return random_form_of(random, (form_kind)random_below(random, FORM_KINDS), least, most);
}

PILA(shape) to_shape(form shape) {
    vec half = times(shape.half, test_units());
    float radius = (float)(shape.radius * test_units());
    if (shape.kind == BOX) return api_box(pack_vec(half));
    return shape.kind == BALL ? api_ball(radius) : PILA(capsule)((float)half.y, radius);
}

double bounding_radius(form shape) { return length(shape.half) + shape.radius; }

double reach_along(solid body, vec direction) {
    vec local = rotate(inverse(body.rotation), direction);
    return dot(body.form.half, xyz(fabs(local.x), fabs(local.y), fabs(local.z))) + body.form.radius;
}

double distance_to_point(solid body, vec point) {
    vec local = rotate(inverse(body.rotation), minus(point, body.position));
    vec outside = ZERO;
    double deepest = -INFINITY;
    for (int axis = 0; axis < DIMENSIONS; axis++) {
        double beyond = fabs(local.at[axis]) - body.form.half.at[axis];
        outside.at[axis] = fmax(beyond, 0);
        deepest = fmax(deepest, beyond);
    }
    return length(outside) + fmin(deepest, 0) - body.form.radius;
}

double separation_along(solid a, solid b, vec axis) {
    return dot(minus(b.position, a.position), axis) - reach_along(a, axis) - reach_along(b, axis);
}

static double separation_either_way(solid a, solid b, vec axis) {
    axis = in_space(axis);
    if (length(axis) < 1e-12) return -INFINITY;
    axis = unit(axis);
    return fmax(separation_along(a, b, axis), separation_along(a, b, times(axis, -1)));
}

static int list_corners(solid body, vec corners[8]) {
    int count = 0;
    for (int signs = 0; signs < 8; signs++) {
        vec corner = body.form.half;
        bool repeated = false;
        for (int axis = 0; axis < 3; axis++) {
            if (!(signs >> axis & 1)) continue;
            repeated |= corner.at[axis] == 0;
            corner.at[axis] = -corner.at[axis];
        }
        if (!repeated) corners[count++] = plus(body.position, rotate(body.rotation, corner));
    }
    return count;
}

/* The best axis is a face's normal, crosses two edges, or joins a corner to a corner or an edge. */
double separation_between(solid a, solid b) {
    vec edges[6], corners_a[8], corners_b[8];
    for (int i = 0; i < 6; i++) {
        edges[i] = ZERO;
        edges[i].at[i % 3] = 1;
        edges[i] = rotate(i < 3 ? a.rotation : b.rotation, edges[i]);
    }
    double best = -INFINITY;
    for (int i = 0; i < 6; i++)
        for (int j = 0; j < i; j++)
            best = fmax(best, separation_either_way(a, b, cross(edges[i], edges[j])));

    int count_a = list_corners(a, corners_a), count_b = list_corners(b, corners_b);
    for (int pair = 0; pair < count_a * count_b; pair++) {
        vec gap = minus(corners_b[pair / count_a], corners_a[pair % count_a]);
        best = fmax(best, separation_either_way(a, b, gap));
        for (int i = 0; i < 6; i++)
            best =
                fmax(best, separation_either_way(a, b, moved(gap, edges[i], -dot(gap, edges[i]))));
    }
    return best;
}
