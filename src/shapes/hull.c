/* A hull: all that lies within its rounding of a convex polytope. */
#include "shapes/shape.h"

enum { ARC_LINES = 3 };

static vec vertex_at(const convex *shape, uint32_t index) {
    return vec_scale(vec_splat(shape->hull->vertices + HULL_RECORD * index), shape->scale);
}

static separating_axis face_axis(const convex *shape, uint32_t face, vec point) {
    const float *plane = shape->hull->planes + HULL_RECORD * face;
    vec normal = vec_splat(plane);
    return (separating_axis){vec_dot(normal, point) - plane[HULL_RECORD - 1] * shape->scale,
                             normal};
}

static float support(const convex *shape, vec direction) {
    float furthest = 0;
    for (uint32_t i = 0; i < shape->hull->vertex_count; i++)
        furthest = real_max(vec_dot(vertex_at(shape, i), direction), furthest);
    return furthest + shape->box.radius;
}

static uint32_t widest_face(const convex *shape, vec point) {
    uint32_t best = 0;
    float widest = -INFINITY;
    for (uint32_t face = 0; face < shape->hull->face_count; face++) {
        float separation = face_axis(shape, face, point).separation;
        if (separation > widest) best = face;
        widest = real_max(separation, widest);
    }
    return best;
}

/* This is the true distance only over a face, but it is zero just on the surface. */
static separating_axis axis_from_planes(const convex *shape, vec point) {
    return face_axis(shape, widest_face(shape, point), point);
}

/* From the nearest point of a face's edges to `point`. Returns whether it lies over the face. */
static bool offset_from_edges(const convex *shape, uint32_t face, vec point, vec *nearest) {
    const pila_hull *hull = shape->hull;
    uint32_t first = hull->face_starts[face], end = hull->face_starts[face + 1];
    vec from = vertex_at(shape, hull->corners[end - 1]);
    bool over = true;
    for (uint32_t corner = first; corner < end; corner++) {
        vec to = vertex_at(shape, hull->corners[corner]);
        vec edge = vec_sub(to, from), offset = vec_sub(point, from);
        float along = vec_dot(offset, edge) / vec_length_squared(edge);
        vec beyond = vec_sub_scaled(offset, edge, clamp(along, 0, 1));
        if (vec_length_squared(beyond) < vec_length_squared(*nearest)) *nearest = beyond;
#if AXES == 3
        over &= vec_dot(cross(edge, offset), face_axis(shape, face, point).normal) >= 0;
#else
        over &= along >= 0;
#endif
        from = to;
    }
    return over;
}

static separating_axis axis_from_core(const convex *shape, vec point) {
    uint32_t widest = widest_face(shape, point);
    separating_axis plane = face_axis(shape, widest, point);
    vec nearest = vec_all(1e18f);
    if (plane.separation <= 0 || offset_from_edges(shape, widest, point, &nearest)) return plane;
    for (uint32_t face = 0; face < shape->hull->face_count; face++)
        if (face != widest && face_axis(shape, face, point).separation > 0)
            offset_from_edges(shape, face, point, &nearest);
    return axis_along(nearest, 0, plane.normal);
}

static local_hit cast(const convex *shape, const local_ray *ray) {
    return PILA_N(cast_by_advancing)(shape, ray,
                                     ray->target.radius > 0 ? axis_from_core : axis_from_planes);
}

/* The rounding between two faces, about a vertex of both. */
static void draw_arc(const pen *with, vec vertex, vec from, vec to, float radius) {
    vec last = from;
    for (int i = 1; i <= ARC_LINES; i++) {
        vec next = vec_lerp(from, to, (float)i / ARC_LINES);
        next = vec_scale(next, reciprocal_above(vec_length(next), 1e-6f));
        PILA_N(pen_draw_line)(with, vec_add_scaled(vertex, last, radius),
                              vec_add_scaled(vertex, next, radius));
        last = next;
    }
}

static bool has_vertex(const pila_hull *hull, uint32_t face, uint32_t vertex) {
    bool found = false;
    for (uint32_t corner = hull->face_starts[face]; corner < hull->face_starts[face + 1]; corner++)
        found |= hull->corners[corner] == vertex;
    return found;
}

/* To the face that shares an edge, or in 2D its end. Each arc is drawn in halves, since
 * the normals of a sharp edge are nearly opposite. */
static void draw_rounding(const convex *shape, const pen *with, uint32_t face, uint32_t from,
                          uint32_t to) {
    for (uint32_t other = 0; other < shape->hull->face_count; other++) {
        if (other == face || !has_vertex(shape->hull, other, to) ||
            (AXES == 3 && !has_vertex(shape->hull, other, from)))
            continue;
        vec own = face_axis(shape, face, vec_zero()).normal,
            middle = vec_add(own, face_axis(shape, other, vec_zero()).normal);
        middle = vec_scale(middle, reciprocal_above(vec_length(middle), 1e-6f));
        draw_arc(with, vertex_at(shape, to), own, middle, shape->box.radius);
        draw_arc(with, vertex_at(shape, to), middle, face_axis(shape, other, vec_zero()).normal,
                 shape->box.radius);
    }
}

/* Each face is moved out by the rounding. Without that, two faces share each edge. */
static void draw(const convex *shape, const pen *with) {
    const pila_hull *hull = shape->hull;
    bool rounded = shape->box.radius > 0;
    for (uint32_t face = 0; face < hull->face_count; face++) {
        vec lift = vec_scale(face_axis(shape, face, vec_zero()).normal, shape->box.radius);
        uint32_t end = hull->face_starts[face + 1], from = hull->corners[end - 1];
        for (uint32_t corner = hull->face_starts[face]; corner < end;
             from = hull->corners[corner++]) {
            uint32_t to = hull->corners[corner];
            if (AXES == 2 ? corner + 1 < end : from > to && !rounded) continue;
            PILA_N(pen_draw_line)(with, vec_add(vertex_at(shape, from), lift),
                                  vec_add(vertex_at(shape, to), lift));
            if (rounded) draw_rounding(shape, with, face, from, to);
        }
    }
}

const shape_type PILA_N(hull_type) = {.support = support, .cast = cast, .draw = draw};
