/* The collision routines, called on two pieces as they lie. */
#include "collide/single_pair.h"

#include "collide/impact.h"
#include "collide/routines.h"

extern const pair_routines PILA_N(triangle_routines);

/* Only a grazing cast needs more than a few. */
enum { CAST_ROUNDS = 48 };

typedef struct piece_pair {
    const pair_routines *routines;
    bool flipped; /* the first is b */
    shape_pair shapes;
    convex_pair sides;
    body_transform first;
    basis axes; /* the first's */
} piece_pair;

static convex_side side_of(const standing_piece *of) {
    const convex *shape = &of->part.shape;
    return (convex_side){side_kind(shape->kind), shape->scale, {shape->hull}};
}

static void pair_pieces(piece_pair *pair, const standing_piece *a, const standing_piece *b) {
    if (piece_is_triangle(&a->part) || piece_is_triangle(&b->part)) {
        pair->routines = &PILA_N(triangle_routines);
        pair->flipped = piece_is_triangle(&a->part);
    } else {
        pairing how = pairing_of((uint32_t)a->part.shape.kind, (uint32_t)b->part.shape.kind);
        pair->routines = all_routines[how.routine];
        pair->flipped = how.flipped;
    }
    const standing_piece *first = pair->flipped ? b : a, *second = pair->flipped ? a : b;
    pair->sides = (convex_pair){side_of(first), side_of(second), .face = &second->part.face};
    pair->shapes.convex = &pair->sides;
}

static void place_pieces(piece_pair *pair, const standing_piece *a, const standing_piece *b,
                         float metre) {
    pair_pieces(pair, a, b);
    const body_transform placed[2] = {transform_of_piece(a->body, &a->part),
                                      transform_of_piece(b->body, &b->part)};
    pair->first = placed[pair->flipped];
    pair->axes = pair_place(&pair->shapes, &pair->first, &placed[!pair->flipped], metre);
}

/* The routines are less exact beyond the margin, so it is put out of reach. */
static separating_axis exact_axis(const piece_pair *pair) {
    shape_pair shapes = pair->shapes;
    separating_axis found;
    shapes.margin = 0.1f * FAR_APART;
    pair->routines->distance(&shapes, &found);
    return found;
}

float PILA_N(separation_between)(const standing_piece *a, const standing_piece *b, float metre) {
    piece_pair pair;
    separating_axis found;
    place_pieces(&pair, a, b, metre);
    pair.routines->distance(&pair.shapes, &found);
    return found.separation;
}

static vec normal_from_a(const piece_pair *pair, vec normal) {
    return from_basis(pair->axes, pair->flipped ? vec_negate(normal) : normal);
}

separating_axis PILA_N(axis_between)(const standing_piece *a, const standing_piece *b,
                                     float metre) {
    piece_pair pair;
    place_pieces(&pair, a, b, metre);
    separating_axis found = exact_axis(&pair);
    return (separating_axis){found.separation, normal_from_a(&pair, found.normal)};
}

piece_contact PILA_N(contact_between)(const standing_piece *a, const standing_piece *b,
                                      float metre) {
    piece_pair pair;
    place_pieces(&pair, a, b, metre);
    separating_axis axis = exact_axis(&pair);
    contact_points found;
    float level = tolerance_for(least_extent(pair.shapes.first), metre);
    pair.shapes.margin = real_max(axis.separation, 0) + level;
    pair.routines->collide(&pair.shapes, &axis, &found);
    vec point = point_in_use(found.separations[0])
                    ? centre_of_points(found.points, found.separations, level)
                    : vec_clamp_within(pair.shapes.offset, pair.shapes.first.half);
    vec normal = normal_from_a(&pair, axis.normal);
    point = vec_sub_scaled(from_basis(pair.axes, point), normal, 0.5f * axis.separation);
    return (piece_contact){axis.separation,
                           vec_add(pair.first.position, vec_add(pair.first.remainder, point)),
                           normal};
}

/* Under translation the separation is convex in time, so this is Newton's method, and never
 * oversteps. `axis` is that at `time`. Returns when the separation is within `close` of `target`,
 * or infinity if that is not by `limit`. */
static float time_to_reach(piece_pair *pair, vec start, vec travel, float time,
                           separating_axis *axis, float target, float close, float limit) {
    for (int round = 0; round < CAST_ROUNDS && axis->separation - target > close; round++) {
        float closing = -vec_dot(travel, axis->normal), room = axis->separation - target;
        if (closing * (limit - time) < room - close) return INFINITY;
        time += room / closing;
        pair->shapes.offset = vec_add_scaled(start, travel, time);
        *axis = exact_axis(pair);
    }
    return time;
}

/* It comes closer to an edge than to a face, so that the face beside an inner edge is hit first. */
static bool meets_edge(const piece_pair *pair, vec normal) {
    return pair->routines == &PILA_N(triangle_routines) &&real_abs(vec_dot(
                                 into_basis(pair->shapes.axes, normal),
                                 vec_normalised(triangle_area(pair->sides.face)))) < 0.999999f;
}

/* A touch counts only if going on, however far, would make an overlap of it. So a shape slides over
 * seams, and cannot creep in by short casts. */
float PILA_N(cast_piece)(const standing_piece *a, const standing_piece *b, piece_cast cast,
                         vec *normal) {
    piece_pair pair;
    place_pieces(&pair, a, b, cast.metre);
    vec start = pair.shapes.offset,
        travel = into_basis(pair.axes, pair.flipped ? vec_negate(cast.travel) : cast.travel);
    pair.shapes.offset = vec_add_scaled(start, travel, cast.earliest);
    separating_axis axis = exact_axis(&pair);
    if (axis.separation < -cast.tolerance) return INFINITY;

    float close = 0.05f * cast.tolerance + 2e-7f * vec_max_component(vec_abs(start));
    float time =
        time_to_reach(&pair, start, travel, cast.earliest, &axis, close, close, cast.limit);
    if (time <= cast.limit && meets_edge(&pair, axis.normal))
        time = time_to_reach(&pair, start, travel, time, &axis, 0.4f * close, 0.4f * close,
                             cast.limit);
    if (time > cast.limit) return INFINITY;
    *normal = normal_from_a(&pair, axis.normal);
    float through =
        time + 2 * (greatest_extent(pair.shapes.first) + greatest_extent(pair.shapes.second)) /
                   vec_length(travel);
    float deep = real_min(axis.separation, 0) - 0.4f * cast.tolerance;
    if (time_to_reach(&pair, start, travel, time, &axis, deep, 0.1f * cast.tolerance, through) ==
        INFINITY)
        return INFINITY;

    if (vec_dot(*normal, cast.travel) >= 0) *normal = normal_from_a(&pair, axis.normal);
    return time;
}

float PILA_N(time_of_impact)(const standing_piece *a, const standing_piece *b,
                             const motion moved[2], float depth, float metre) {
    piece_pair pair;
    pair_pieces(&pair, a, b);
    const mover movers[2] = {{a->body, &a->part, moved[0]}, {b->body, &b->part, moved[1]}};
    return impact_time(pair.routines, &pair.shapes, movers[pair.flipped], movers[!pair.flipped],
                       depth, metre);
}
