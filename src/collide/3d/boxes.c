/* A box against a box in 3D, with no branches.
 *
 * The widest of the 15 separating axes is the normal. Each box has a face that looks most along it;
 * seen along the normal, the two overlap in a polygon, and up to four of its corners are kept. Two
 * crossing edges need no case of their own, since their crossing is one of those corners. */
#include "collide/faces.h"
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
    return axis_select(above(edges.separation, add(face.separation, pair_tolerance(pair))), edges,
                       face);
}

static void distance_boxes(const shape_pair *pair, separating_axis *found) {
    *found = axis_between_boxes(pair);
}

/* Below, a corner is a vec whose x and y lie in the first box's face, and whose z is its
 * separation. */
enum { CANDIDATES = 12 };

INLINE vec next_axis(vec axis) { return (vec){axis.z, axis.x, axis.y}; }

INLINE vec seen_along(vec point, basis face, vec normal_in_face) {
    vec seen = into_basis(face, point);
    real separation = divide(seen.z, normal_in_face.z);
    return (vec){sub_product(seen.x, normal_in_face.x, separation),
                 sub_product(seen.y, normal_in_face.y, separation), separation};
}

INLINE vec candidate(vec corner, mask valid) {
    return (vec){corner.x, corner.y, real_select(valid, corner.z, splat(FAR_APART))};
}

/* Where an edge of the second face enters and leaves the first. */
INLINE void clip_edge(vec *ends, vec middle, vec half_edge, vec half) {
    span over = span_clip((span){splat(-1.0f), one()}, middle.x, half_edge.x, half.x);
    over = span_clip(over, middle.y, half_edge.y, half.y);
    mask valid = at_most(over.from, over.to);
    ends[0] = candidate(vec_add_scaled(middle, half_edge, over.from), valid);
    ends[1] = candidate(vec_add_scaled(middle, half_edge, over.to), valid);
}

INLINE real area(vec a, vec b) { return sub(mul(a.x, b.y), mul(a.y, b.x)); }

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

typedef struct choice {
    vec corner;
    real score;
} choice;

INLINE choice no_choice(real least_score) {
    return (choice){{zero(), zero(), splat(FAR_APART)}, least_score};
}

INLINE choice prefer(choice best, vec corner, real score, real useful) {
    mask better = both(above(score, best.score), below(corner.z, useful));
    return (choice){vec_select(better, corner, best.corner),
                    real_select(better, score, best.score)};
}

/* The deepest corner, the one farthest from it, and the two that add most area. Among corners that
 * are as good as level, one side is favoured, so that the order does not follow rounding. */
INLINE void keep_four(vec kept[POINTS], const vec corners[CANDIDATES], real useful,
                      real tolerance) {
    choice best = no_choice(splat(-FAR_APART));
    for (int i = 0; i < CANDIDATES; i++)
        best =
            prefer(best, corners[i],
                   sub(times(add(corners[i].x, halve(corners[i].y)), 1e-4f), corners[i].z), useful);
    vec a = kept[0] = best.corner;

    best = no_choice(square(times(tolerance, 10.0f)));
    for (int i = 0; i < CANDIDATES; i++)
        best = prefer(best, corners[i],
                      add(square(sub(corners[i].x, a.x)), square(sub(corners[i].y, a.y))), useful);
    vec b = kept[1] = best.corner, ab = vec_sub(b, a);

    real least_area = real_select(
        point_in_use(b.z), times(mul(real_sqrt(best.score), tolerance), 10.0f), splat(1e30f));
    best = no_choice(least_area);
    for (int i = 0; i < CANDIDATES; i++)
        best = prefer(best, corners[i], real_abs(area(ab, vec_sub(corners[i], a))), useful);
    vec c = kept[2] = best.corner;

    real outward = negate(sign_of(area(ab, vec_sub(c, a))));
    vec sides[3] = {vec_scale(ab, outward), vec_scale(vec_sub(c, b), outward),
                    vec_scale(vec_sub(a, c), outward)};
    best = no_choice(real_select(point_in_use(c.z), least_area, splat(1e30f)));
    for (int i = 0; i < CANDIDATES; i++) {
        vec from_a = vec_sub(corners[i], a);
        real beyond = real_max(real_max(area(sides[0], from_a), area(sides[2], from_a)),
                               area(sides[1], vec_sub(corners[i], b)));
        best = prefer(best, corners[i], beyond, useful);
    }
    kept[3] = best.corner;
}

static void collide_boxes(const shape_pair *pair, const separating_axis *axis,
                          contact_points *found) {
    vec normal = axis->normal;
    vec up = face_toward(normal), down = face_toward(into_basis(pair->axes, vec_negate(normal)));
    basis face = {next_axis(up), next_axis(next_axis(up)), up};
    vec face_centre = vec_mul(up, pair->first.half), normal_in_face = into_basis(face, normal);
    real tolerance = pair_tolerance(pair);
    vec half =
        vec_add(into_basis(basis_abs(face), pair->first.half), vec_all(times(tolerance, 0.1f)));

    vec centre = vec_add(vec_sub(pair->offset, face_centre),
                         from_basis(pair->axes, vec_mul(down, pair->second.half)));
    vec u = from_basis(pair->axes, vec_mul(next_axis(down), pair->second.half));
    vec v = from_basis(pair->axes, vec_mul(next_axis(next_axis(down)), pair->second.half));
    vec corners[CANDIDATES], kept[POINTS];
    find_candidates(corners, seen_along(centre, face, normal_in_face),
                    seen_along(u, face, normal_in_face), seen_along(v, face, normal_in_face), half);
    keep_four(kept, corners, useful_separation(pair), tolerance);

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
