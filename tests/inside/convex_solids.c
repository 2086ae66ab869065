/* Random convex solids, and their separation by a search over axes in doubles. */
#include "convex_solids.h"

static vec rock_point(rng *random, int index, int count) {
    (void)index, (void)count;
    return random_direction(random);
}

static vec prism_point(rng *random, int index, int count) {
    double angle = 2 * PI * (index - index % (DIMENSIONS - 1)) / count;
    (void)random;
    return DIMENSIONS == 3 ? xyz(cos(angle), index % 2 ? 1 : -1, sin(angle))
                           : xyz(cos(angle), sin(angle), 0);
}

static void make_hull(convex_solid *body, rng *random, double size) {
    int most = DIMENSIONS == 3 ? PILA3_MAX_HULL_VERTICES : PILA2_MAX_HULL_VERTICES;
    int count = 2 * (int)random_magnitude(random, 3, most / 2.0);
    vec stretch = xyz(random_magnitude(random, 0.1, 1), random_magnitude(random, 0.1, 1), 1);
    vec shift = random_vec(random, 0.2);
    api_vec points[MAX_POINTS];
    for (int i = 0; i < count; i++) {
        vec point = (body->kind == PRISM ? prism_point : rock_point)(random, i, count);
        points[i] = pack_vec(plus(shift, xyz(point.x * stretch.x, point.y * stretch.y, point.z)));
    }
    PILA(hull_def) def = PILA(hull_def_default)();
    def.points = points;
    def.count = (size_t)count;
    def.radius = body->kind == ROUNDED_ROCK ? (float)random_magnitude(random, 0.01, 0.3) : 0;
    PILA(geometry_info) info;
    assert_ok(PILA(hull_create)(&def, &body->hull));
    assert_ok(PILA(geometry_get_info)(body->hull, &info));
    body->scale = (float)(size * random_between(random, 0.3, 0.8));
    body->placed.form = ball(def.radius * body->scale);
    for (; body->count < (int)info.vertex_count; body->count++)
        body->points[body->count] = times(from_direction(info.vertices[body->count]), body->scale);
}

convex_solid random_convex(rng *random, int kind, double size) {
    convex_solid body = {.kind = kind,
                         .placed = random_solid(random, kind < FORM_KINDS ? kind : BOX)};
    body.placed.form.half = times(body.placed.form.half, size);
    body.placed.form.radius *= size;
    if (kind >= ROCK && kind != CYLINDER) make_hull(&body, random, size);
    return body;
}

convex_solid convex_of(solid body) {
    return (convex_solid){.kind = (int)body.form.kind, .placed = body};
}

void release_convex(const convex_solid *body) { PILA(geometry_release)(body->hull); }

shim_body shim_convex(const convex_solid *body) {
    shim_body plain = shim_body_of(body->placed);
    vec half = body->placed.form.half;
    if (body->hull) plain.shape = (shim_shape){PILA_SHAPE_HULL, {body->scale}, body->hull};
    if (body->kind == CYLINDER)
        plain.shape = (shim_shape){PILA_SHAPE_CYLINDER, {(float)half.x, (float)half.y}, NULL};
    return plain;
}

double convex_reach(const convex_solid *body, vec direction) {
    vec local = rotate(inverse(body->placed.rotation), direction), half = body->placed.form.half;
    double reach = body->kind == CYLINDER ? half.x * sqrt(local.x * local.x + local.z * local.z) +
                                                half.y * fabs(local.y)
                                          : reach_along(body->placed, direction);
    double furthest = body->count ? -INFINITY : 0;
    for (int i = 0; i < body->count; i++)
        if (dot(body->points[i], local) > furthest) furthest = dot(body->points[i], local);
    return dot(body->placed.position, direction) + reach + furthest;
}

double convex_separation_along(const convex_solid *a, const convex_solid *b, vec axis) {
    return -convex_reach(a, axis) - convex_reach(b, times(axis, -1));
}

static double try_axis(const convex_solid *a, const convex_solid *b, vec tried, vec *axis,
                       double best) {
    double separation = convex_separation_along(a, b, tried);
    if (separation > best) *axis = tried;
    return fmax(separation, best);
}

static double search_around(rng *random, const convex_solid *a, const convex_solid *b, vec *axis,
                            double spread) {
    double best = convex_separation_along(a, b, *axis);
    for (int i = 0; i < 300; i++, spread *= 0.97)
        best = try_axis(a, b, unit(plus(*axis, random_vec(random, spread))), axis, best);
    return best;
}

double improve_axis(rng *random, const convex_solid *a, const convex_solid *b, vec *axis) {
    return search_around(random, a, b, axis, 0.01);
}

double convex_separation(rng *random, const convex_solid *a, const convex_solid *b, vec *axis) {
    double best = -INFINITY;
    for (int i = 0; i < 100; i++) best = try_axis(a, b, random_direction(random), axis, best);
    return search_around(random, a, b, axis, 0.4);
}

double convex_distance_to(rng *random, const convex_solid *body, vec point, vec first_axis) {
    convex_solid dot = convex_of((solid){ball(0), point, UNTURNED});
    return search_around(random, body, &dot, &first_axis, 0.3);
}
