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
    edge->margin = 0.1f * FAR_APART; /* the routines are less exact beyond it */
    routines_for_segment(pair->convex->first.kind)->distance(edge, &found);
    edge->margin = pair->margin;
    return found;
}

#if AXES == 3

enum { EDGES = 3 };

static uint32_t edges_facing(const prism *sides, vec point) {
    uint32_t edges = 0;
    for (int i = 0; i < EDGES; i++) edges |= (uint32_t)(beyond_side(sides, i, point) > 0) << i;
    return edges;
}

/* Where the first shape is lowest over the plane. */
typedef struct footprint {
    vec point;              /* of its core */
    uint32_t edges;         /* those that may be nearest; none if the face is */
    float clearance[EDGES]; /* of the point, inside each */
} footprint;

/* Distance from the shape is convex over the plane, so the nearest edge faces the place where it is
 * least: under the deepest point, or where the core goes through. */
static footprint footprint_of(const shape_pair *pair, const triangle *face, vec normal) {
    core shape;
    core_open(&shape, &pair->convex->first, pair->first.half);
    prism sides = prism_of(face, front_of(pair));
    footprint found = {.point = core_support(&shape, normal)};
    for (int i = 0; i < EDGES; i++) found.clearance[i] = -beyond_side(&sides, i, found.point);
    found.edges = edges_facing(&sides, found.point);
    float depth = vec_dot(vec_sub(found.point, face->corners[0]), normal);
    if (depth <= 0) return found;
    vec way = vec_sub(core_support(&shape, vec_negate(normal)), found.point);
    found.edges = edges_facing(
        &sides, vec_add_scaled(found.point, way, clamp(-depth / vec_dot(way, normal), 0, 1)));
    return found;
}

/* In overlap an edge's axis is measured against the whole triangle. One that the deepest point is
 * well inside of cannot be the shortest way out. */
static separating_axis least_overlap(const shape_pair *pair, const triangle *face,
                                     const footprint *under, separating_axis best) {
    float bias = 0.02f * tolerance_for(least_extent(pair->first), pair->metre);
    for (int i = 0; i < EDGES; i++) {
        shape_pair edge;
        if (under->clearance[i] > -best.separation) continue;
        separating_axis axis = axis_toward(pair, face, axis_of_edge(&edge, pair, face, i).normal);
        if (axis.separation <= best.separation + bias ||
            vec_dot(axis.normal, front_of(pair)) > 0.9f)
            continue;
        best = (separating_axis){real_min(axis.separation, 0), axis.normal};
        bias = 0;
    }
    return best;
}

static void distance_triangle(const shape_pair *pair, separating_axis *found) {
    triangle face = placed_triangle(pair);
    separating_axis plane = axis_of_plane(pair, &face);
    footprint under = footprint_of(pair, &face, plane.normal);
    *found = plane;
    if (under.edges) found->separation = INFINITY;
    for (uint32_t edges = under.edges; edges;) {
        shape_pair edge;
        separating_axis axis = axis_of_edge(&edge, pair, &face, (int)take_bit(&edges));
        if (axis.separation < found->separation) *found = axis;
    }
    if (found->separation < plane.separation) *found = plane;
    if (found->separation < 0) *found = least_overlap(pair, &face, &under, plane);
}

#else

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
    uint32_t edges = 1;
#if AXES == 3
    footprint under = footprint_of(pair, &face, axis_of_plane(pair, &face).normal);
    vec point = under.point;
    edges = under.edges;
    if (!edges) {
        clear_points(found, axis->normal);
        set_point(found, 0, true,
                  vec_add_scaled(point, axis->normal, pair->first.radius + axis->separation),
                  axis->separation);
        return;
    }
#endif
    float least = INFINITY;
    clear_points(found, axis->normal);
    while (edges) {
        shape_pair edge;
        separating_axis own = axis_of_edge(&edge, pair, &face, (int)take_bit(&edges));
        if (own.separation >= least) continue;
        least = own.separation;
        routines_for_segment(pair->convex->first.kind)->collide(&edge, &own, found);
    }
}

const pair_routines PILA_N(triangle_routines) = {distance_triangle, collide_triangle};
