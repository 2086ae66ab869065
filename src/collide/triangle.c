/* A convex shape against one triangle by itself, for queries and sweeps. Compiled at one lane.
 *
 * The best axis is the triangle's normal, or that of one of its edges. Overlap is measured out
 * through the front. */
#include "collide/segment.h"
#include "shapes/shape.h"

#if AXES == 3
#include "cores.h"
#endif

/* In the first shape's axes. */
static triangle placed_triangle(const shape_pair *pair) {
    triangle face = *pair->convex->face;
    for (int i = 0; i < AXES; i++)
        face.corners[i] = vec_add(pair->offset, from_basis(pair->axes, face.corners[i]));
    return face;
}

static separating_axis axis_toward(const shape_pair *pair, const triangle *face, vec normal) {
    const convex_side *side = &pair->convex->first;
    convex shape = {side->kind, pair->first, side->hulls[0], side->scale};
    return (separating_axis){-triangle_support(face, vec_negate(normal)) -
                                 PILA_N(shape_type_of)(side->kind)->support(&shape, normal),
                             normal};
}

static vec front_of(const shape_pair *pair) {
    return from_basis(pair->axes, vec_normalised(triangle_area(pair->convex->face)));
}

static separating_axis axis_of_plane(const shape_pair *pair, const triangle *face) {
    vec front = front_of(pair);
    separating_axis behind = axis_toward(pair, face, front);
    return behind.separation > 0 ? behind : axis_toward(pair, face, vec_negate(front));
}

/* In 2D the one edge is the whole segment. A triangle has no size to set a tolerance by. */
static separating_axis axis_of_edge(shape_pair *edge, const shape_pair *pair, const triangle *face,
                                    int index) {
    separating_axis found;
    *edge = *pair;
    edge->tolerance = tolerance_for(least_extent(pair->first), pair->metre);
    set_segment(edge, face->corners[index], face->corners[(index + 1) % AXES], 0);
    routines_for_segment(pair->convex->first.kind)->distance(edge, &found);
    return found;
}

#if AXES == 3

enum { EDGES = 3 };

/* Whether the first shape's nearest point to the plane lies over the triangle. */
static bool rests_on_face(const shape_pair *pair, const triangle *face, vec normal, vec *point) {
    core shape;
    core_open(&shape, &pair->convex->first, pair->first.half);
    *point = core_support(&shape, normal);
    prism sides = prism_of(face, front_of(pair));
    return beyond_prism(&sides, *point) <= 0;
}

static void distance_triangle(const shape_pair *pair, separating_axis *found) {
    triangle face = placed_triangle(pair);
    vec point;
    *found = axis_of_plane(pair, &face);
    if (rests_on_face(pair, &face, found->normal, &point)) return;
    float bias = 0.02f * tolerance_for(least_extent(pair->first), pair->metre);
    for (int i = 0; i < EDGES; i++) {
        shape_pair edge;
        separating_axis axis = axis_toward(pair, &face, axis_of_edge(&edge, pair, &face, i).normal);
        if (axis.separation <= found->separation + bias ||
            (axis.separation < 0 && vec_dot(axis.normal, front_of(pair)) > 0.9f))
            continue;
        *found = axis;
        bias = 0;
    }
}

#else

enum { EDGES = 1 };

static void distance_triangle(const shape_pair *pair, separating_axis *found) {
    triangle face = placed_triangle(pair);
    shape_pair edge;
    *found = axis_of_edge(&edge, pair, &face, 0);
    if (found->separation < 0 && vec_dot(found->normal, front_of(pair)) > 0.9f)
        *found = axis_of_plane(pair, &face);
}

#endif

static void collide_triangle(const shape_pair *pair, const separating_axis *axis,
                             contact_points *found) {
    triangle face = placed_triangle(pair);
#if AXES == 3
    vec point;
    if (real_abs(vec_dot(axis->normal, front_of(pair))) > 0.999999f &&
        rests_on_face(pair, &face, axis->normal, &point)) {
        clear_points(found, axis->normal);
        set_point(found, 0, true,
                  vec_add_scaled(point, axis->normal, pair->first.radius + axis->separation),
                  axis->separation);
        return;
    }
#endif
    float least = INFINITY;
    clear_points(found, axis->normal);
    for (int i = 0; i < EDGES; i++) {
        shape_pair edge;
        separating_axis own = axis_of_edge(&edge, pair, &face, i);
        if (own.separation >= least) continue;
        least = own.separation;
        routines_for_segment(pair->convex->first.kind)->collide(&edge, &own, found);
    }
}

const pair_routines PILA_N(triangle_routines) = {distance_triangle, collide_triangle};
