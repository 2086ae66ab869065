/* A box against a box in 3D, with no branches.
 *
 * The widest of the 15 separating axes is the normal. Each box has a face that looks most along it;
 * seen along the normal, the two overlap in a polygon, and up to four of its corners are kept. Two
 * crossing edges need no case of their own, since their crossing is one of those corners. */
#include "collide/faces.h"
#include "corners.h"
#include "edge_axes.h"

INLINE separating_axis axis_between_boxes(const shape_pair *pair) {
    basis spread = basis_abs(pair->axes);
    vec half = pair->second.half;
    edge_axis best = no_edge_axis();
    UNROLL
    for (int j = 0; j < 3; j++) {
        int next = (j + 1) % 3, last = (j + 2) % 3;
        vec widths = vec_add(vec_scale(basis_axis(spread, last), vec_at(half, next)),
                             vec_scale(basis_axis(spread, next), vec_at(half, last)));
        best = try_edge_axes(best, pair, basis_axis(pair->axes, j), widths);
    }
    separating_axis face = widest_face(pair), edges = axis_of_edges(best, pair);
    return axis_select(above(edges.separation, add(face.separation, pair->tolerance)), edges, face);
}

static void distance_boxes(const shape_pair *pair, separating_axis *found) {
    *found = axis_between_boxes(pair);
}

/* Below, a corner is a vec whose x and y lie in the first box's face, and whose z is its
 * separation. */
enum { CANDIDATES = 12 };

INLINE vec seen_along(vec point, basis face, vec normal_in_face) {
    vec seen = into_basis(face, point);
    real separation = divide(seen.z, normal_in_face.z);
    return (vec){sub_product(seen.x, normal_in_face.x, separation),
                 sub_product(seen.y, normal_in_face.y, separation), separation};
}

/* Where an edge of the second face enters and leaves the first. */
INLINE void clip_edge(vec *ends, vec middle, vec half_edge, vec half) {
    span over = span_clip((span){splat(-1.0f), one()}, middle.x, half_edge.x, half.x);
    over = span_clip(over, middle.y, half_edge.y, half.y);
    mask valid = at_most(over.from, over.to);
    ends[0] = candidate(vec_add_scaled(middle, half_edge, over.from), valid);
    ends[1] = candidate(vec_add_scaled(middle, half_edge, over.to), valid);
}

/* The second face is centre + s * u + t * v, for s and t from -1 to 1. */
INLINE void find_candidates(vec corners[CANDIDATES], vec centre, vec u, vec v, vec half) {
    clip_edge(corners + 0, vec_add(centre, v), u, half);
    clip_edge(corners + 2, vec_sub(centre, v), u, half);
    clip_edge(corners + 4, vec_add(centre, u), v, half);
    clip_edge(corners + 6, vec_sub(centre, u), v, half);
    real scale = reciprocal(area(u, v));
    UNROLL
    for (int i = 0; i < 4; i++) {
        vec corner = {i & 1 ? half.x : negate(half.x), i & 2 ? half.y : negate(half.y), zero()};
        vec from_centre = vec_sub(corner, centre);
        real s = mul(area(from_centre, v), scale), t = mul(area(u, from_centre), scale);
        corner.z = add_product(add_product(centre.z, u.z, s), v.z, t);
        corners[8 + i] = candidate(corner, at_most(real_max(real_abs(s), real_abs(t)), one()));
    }
}

static void collide_boxes(const shape_pair *pair, const separating_axis *axis,
                          contact_points *found) {
    vec normal = axis->normal;
    vec up = face_toward(normal), down = face_toward(into_basis(pair->axes, vec_negate(normal)));
    basis face = {next_axis(up), next_axis(next_axis(up)), up};
    vec face_centre = vec_mul(up, pair->first.half), normal_in_face = into_basis(face, normal);
    real tolerance = pair->tolerance;
    vec half =
        vec_add(into_basis(basis_abs(face), pair->first.half), vec_all(times(tolerance, 0.1f)));

    vec centre = vec_add(vec_sub(pair->offset, face_centre),
                         from_basis(pair->axes, vec_mul(down, pair->second.half)));
    vec u = from_basis(pair->axes, vec_mul(next_axis(down), pair->second.half));
    vec v = from_basis(pair->axes, vec_mul(next_axis(next_axis(down)), pair->second.half));
    vec corners[CANDIDATES], kept[POINTS];
    find_candidates(corners, seen_along(centre, face, normal_in_face),
                    seen_along(u, face, normal_in_face), seen_along(v, face, normal_in_face), half);
    keep_four(kept, corners, CANDIDATES, useful_separation(pair), tolerance);

    found->normal = normal;
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        vec foot =
            vec_add_scaled(vec_add_scaled(face_centre, face.x, kept[i].x), face.y, kept[i].y);
        set_point(found, i, point_in_use(kept[i].z), vec_add_scaled(foot, normal, kept[i].z),
                  kept[i].z);
    }
}

const pair_routines KERNEL_UNIT(boxes) = {distance_boxes, collide_boxes};
