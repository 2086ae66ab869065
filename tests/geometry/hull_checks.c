/* Brute-force measures of a hull, which share no arithmetic with the builder. */
#include "geometry/hull_checks.h"

#include <float.h>

PILA(hull_def) hull_def_of(const api_vec *points, int count) {
    PILA(hull_def) def = PILA(hull_def_default)();
    def.points = points;
    def.count = (size_t)count;
    return def;
}

static int index_at(const surface *hull, const hull_face *face, int corner) {
    return hull->corners[face->first + corner % face->count];
}

static vec corner_at(const surface *hull, const hull_face *face, int corner) {
    return hull->vertices[index_at(hull, face, corner)];
}

static void set_plane(const surface *hull, hull_face *face) {
    vec origin = corner_at(hull, face, 0), area = ZERO;
    face->centre = ZERO;
    for (int i = 0; i < face->count; i++) {
        vec from = corner_at(hull, face, i), to = corner_at(hull, face, i + 1);
        area = moved(area, cross(minus(from, origin), minus(to, origin)), 0.5);
        face->centre = moved(face->centre, from, 1.0 / face->count);
    }
    if (DIMENSIONS == 2) area = cross(minus(corner_at(hull, face, 1), origin), along_z(1));
    face->area = length(area);
    assert_that(face->area > 0);
    face->normal = unit(area);
}

static void copy_faces(surface *hull, const PILA(geometry_info) *info) {
#if DIMENSIONS == 3
    assert_between((double)info->face_count, 4, 2 * MAX_VERTICES - 4);
    hull->face_count = (int)info->face_count;
    for (int f = 0; f < hull->face_count; f++) {
        int first = (int)info->face_starts[f], end = (int)info->face_starts[f + 1];
        assert_between(end, first + 3, COUNT_OF(hull->corners));
        hull->faces[f] = (hull_face){.first = first, .count = end - first};
        for (int i = first; i < end; i++) {
            assert_that(info->face_vertices[i] < info->vertex_count);
            hull->corners[i] = (int)info->face_vertices[i];
        }
    }
#else
    hull->face_count = (int)info->vertex_count;
    for (int f = 0; f < hull->face_count; f++) {
        hull->faces[f] = (hull_face){.first = f, .count = 2};
        hull->corners[f + 1] = (f + 1) % hull->face_count;
    }
#endif
}

surface surface_of(const PILA(geometry) *geometry) {
    PILA(geometry_info) info;
    assert_ok(PILA(geometry_get_info)(geometry, &info));
    assert_between((double)info.vertex_count, DIMENSIONS + 1, MAX_VERTICES);
    surface hull = {.vertex_count = (int)info.vertex_count};
    for (int v = 0; v < hull.vertex_count; v++) hull.vertices[v] = unpack_vec(info.vertices[v]);
    copy_faces(&hull, &info);
    for (int f = 0; f < hull.face_count; f++) set_plane(&hull, &hull.faces[f]);
    return hull;
}

surface hull_of(const api_vec *points, int count) {
    PILA(hull_def) def = hull_def_of(points, count);
    PILA(geometry) *geometry;
    assert_ok(PILA(hull_create)(&def, &geometry));
    surface hull = surface_of(geometry);
    PILA(geometry_release)(geometry);
    assert_sound(&hull);
    return hull;
}

static double height_above(const hull_face *face, vec point) {
    return dot(face->normal, minus(point, face->centre));
}

/* Each edge is used once in each direction, and Euler's formula says that there is no handle. */
static void assert_closed(const surface *hull) {
    bool has_edge[MAX_VERTICES][MAX_VERTICES] = {0};
    int directed_edges = 0;
    for (const hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        for (int i = 0; i < face->count; i++, directed_edges++) {
            bool *used = &has_edge[index_at(hull, face, i)][index_at(hull, face, i + 1)];
            assert_that(!*used);
            *used = true;
        }
    }
    for (int a = 0; a < hull->vertex_count; a++) {
        int degree = 0;
        for (int b = 0; b < hull->vertex_count; b++) {
            assert_that(has_edge[a][b] == has_edge[b][a]);
            degree += has_edge[a][b];
        }
        assert_above(degree, 3);
    }
    assert_count(2 * (hull->vertex_count + hull->face_count) - directed_edges, 4);
}

/* How far a point is to the outer side of one of a face's edges. */
static double past_edge(const surface *hull, const hull_face *face, int edge, vec point) {
    vec from = corner_at(hull, face, edge), to = corner_at(hull, face, edge + 1);
    return dot(unit(cross(minus(to, from), face->normal)), minus(point, from));
}

static void assert_flat_and_convex(const surface *hull, const hull_face *face, double tolerance) {
    for (int i = 0; i < face->count; i++) {
        assert_near(height_above(face, corner_at(hull, face, i)), 0, tolerance);
        assert_below(past_edge(hull, face, i, corner_at(hull, face, i + 2)), 0.1 * tolerance);
    }
}

void assert_sound(const surface *hull) {
    double tolerance = 2 * tolerance_of(hull);
    if (DIMENSIONS == 3) assert_closed(hull);
    for (const hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        if (DIMENSIONS == 3) assert_flat_and_convex(hull, face, tolerance);
        double highest = -INFINITY;
        for (int v = 0; v < hull->vertex_count; v++)
            highest = fmax(highest, height_above(face, hull->vertices[v]));
        assert_below(highest, DIMENSIONS == 3 ? tolerance : 1e-3 * tolerance);
    }
    assert_that(volume_of(hull) > 0);
}

double volume_of(const surface *hull) {
    double volume = 0;
    for (const hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++)
        volume -= face->area * height_above(face, hull->vertices[0]) / DIMENSIONS;
    return volume;
}

double diameter_of(const surface *hull) {
    double squared = 0;
    for (int a = 0; a < hull->vertex_count; a++) {
        for (int b = 0; b < a; b++) {
            vec span = minus(hull->vertices[a], hull->vertices[b]);
            if (dot(span, span) > squared) squared = dot(span, span);
        }
    }
    return sqrt(squared);
}

double tolerance_of(const surface *hull) {
    double reach = 0;
    for (int v = 0; v < hull->vertex_count; v++) reach = fmax(reach, length(hull->vertices[v]));
    return fmax(1e-4 * diameter_of(hull), 2 * FLT_EPSILON * reach);
}

static double distance_to_segment(vec point, vec from, vec to) {
    vec span = minus(to, from);
    double share = dot(minus(point, from), span) / dot(span, span);
    return distance(point, moved(from, span, fmin(fmax(share, 0), 1)));
}

static double distance_to_face(const surface *hull, const hull_face *face, vec point) {
    double nearest = INFINITY;
    for (int i = 0; i < face->count; i++)
        if (DIMENSIONS == 2 || past_edge(hull, face, i, point) > 0)
            nearest = fmin(nearest, distance_to_segment(point, corner_at(hull, face, i),
                                                        corner_at(hull, face, i + 1)));
    return isinf(nearest) ? fabs(height_above(face, point)) : nearest;
}

/* A merged face is not quite flat, so the nearest point may be on a face that looks away. */
double distance_outside(const surface *hull, vec point) {
    double highest = 0;
    for (int f = 0; f < hull->face_count; f++) {
        double height = height_above(&hull->faces[f], point);
        if (height > highest) highest = height;
    }
    double nearest = highest > 0 ? INFINITY : 0;
    for (int f = 0; f < hull->face_count && nearest > highest; f++)
        if (fabs(height_above(&hull->faces[f], point)) < nearest)
            nearest = fmin(nearest, distance_to_face(hull, &hull->faces[f], point));
    return nearest;
}

double farthest_outside(const surface *hull, const api_vec *points, int count) {
    double farthest = 0;
    for (int i = 0; i < count; i++)
        farthest = fmax(farthest, distance_outside(hull, unpack_vec(points[i])));
    return farthest;
}

bool has_only_given_points(const surface *hull, const api_vec *points, int count) {
    for (int v = 0; v < hull->vertex_count; v++) {
        int i = 0;
        while (i < count && distance(unpack_vec(points[i]), hull->vertices[v]) > 0) i++;
        if (i == count) return false;
    }
    return true;
}
