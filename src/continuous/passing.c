/* Each part of the body is followed past each part or triangle that is near its path. */
#include "continuous/passing.h"

#include "collide/triangle_passage.h"

/* "Well into" is this share of its thickness, so that sliding along a floor is no impact. */
#define DEEP_SHARE 0.25f

/* It is left this deep, in metres, so that it is sure to have a contact. */
#define LANDING_DEPTH 2e-3f

typedef struct passing {
    const solid *obstacle, *own;
    const motion *moved;
    float metre;
    float turns; /* in radians, of the two together */
    float arcs;  /* how far turning moves any point of the two past the other */
    float bow;   /* and the centre of a part off its straight path */
    float time;  /* the earliest so far */
} passing;

static float deep_for(const standing_piece *own) { return DEEP_SHARE * own->part.record.thickness; }

/* `latest` is a time by which it must stop in any case, or above 0. */
static void try_pieces(passing *pass, const standing_piece *obstacle, const standing_piece *own,
                       float latest) {
    float deep = deep_for(own), landing = real_min(0.5f * deep, LANDING_DEPTH * pass->metre);
    latest =
        real_min(PILA_N(time_of_impact)(obstacle, own, pass->moved, deep, pass->metre), latest);
    if (latest <= 0)
        pass->time = real_min(
            real_min(PILA_N(time_of_impact)(obstacle, own, pass->moved, landing, pass->metre),
                     latest),
            pass->time);
}

static bool try_parts(void *context, uint32_t of_obstacle, uint32_t of_own) {
    passing *pass = context;
    standing_piece obstacle = standing(pass->obstacle, of_obstacle),
                   own = standing(pass->own, of_own);
    try_pieces(pass, &obstacle, &own, FAR_APART);
    return true;
}

/* ---- Surfaces ---- */

/* One part, in a view from where it ended. */
typedef struct part_path {
    triangle_search search;
    passing *pass;
    standing_piece own;
    const body_transform *starts; /* of the surface's body and its own */
    vec start;
    basis axes, start_axes;
    float arcs; /* how far turning moves its surface about its own centre */
} part_path;

/* However deep it started, its centre may not go through. Returns when it must stop for that. */
static float time_before_crossing(const triangle_passage *path, float deep) {
    if (path->height + path->rise >= 0) return FAR_APART;
    vec point = vec_sub_scaled(path->start, path->travel, path->height / path->rise);
    prism sides = prism_of(path->face, path->normal);
    bool through = real_max(beyond_prism(&sides, point),
                            beyond_bounds(triangle_bounds(path->face), point)) < 0.1f * deep;
    return through ? real_max(path->height - deep, 0) / -path->rise - 1 : FAR_APART;
}

/* A long part may reach round a sharp edge. Depth is measured through the front, so it seems deep
 * in the far side, or about to be, and its sliding there would count as an impact. */
static bool reaches_behind(const part_path *part, standing_piece obstacle, vec front) {
    standing_piece own = part->own;
    obstacle.body = &part->starts[0];
    own.body = &part->starts[1];
    separating_axis axis = PILA_N(axis_between)(&obstacle, &own, part->pass->metre);
    return axis.separation < -2 * deep_for(&own) ||
           (axis.separation < deep_for(&own) &&
            vec_dot(axis.normal, vec_turned(obstacle.body->rotation, front)) < -0.5f);
}

/* Whether a plane that moves with the part keeps a triangle out of all but its skin. The plane lies
 * along the part, since the far end of a long one may well be lower than the triangle. Its gap is
 * concave in time but for the turning, so the two ends of the path bound it. */
static bool skims(const part_path *part, const triangle *face, vec normal) {
    vec down = into_basis(part->axes, vec_negate(normal)), half = part->own.part.shape.box.half;
    for (int axis = 0; axis < AXES; axis++)
        if (vec_at(half, axis) > 2 * (vec_sum(half) - vec_at(half, axis)))
            ((float *)&down)[axis] = 0;
    if (!(vec_length_squared(down) > 0.01f)) return false;
    down = vec_normalised(down);
    vec before = from_basis(part->start_axes, down), after = from_basis(part->axes, down);
    float least = INFINITY, furthest = 0, turns = part->pass->turns;
    for (int i = 0; i < AXES; i++) {
        vec corner = face->corners[i];
        least = real_min(
            real_min(vec_dot(vec_sub(corner, part->start), before), vec_dot(corner, after)), least);
        furthest = real_max(vec_length_squared(corner), furthest);
    }
    float travel = vec_length(part->start),
          sag = 0.25f * turns * (turns * (real_sqrt(furthest) + travel) + travel) + part->pass->bow;
    return least - sag - piece_support(&part->own.part, down) > -0.5f * deep_for(&part->own);
}

/* A triangle stops only what starts with its centre in front. */
static bool try_triangles(triangle_search *search, const triangle_batch *batch) {
    const part_path *part = (part_path *)search;
    passing *pass = part->pass;
    float deep = deep_for(&part->own);
    for (uint32_t lane = 0; lane < batch->count; lane++) {
        triangle face = triangle_in_view(triangles_load(&batch->block, lane), &search->view);
        triangle_passage path = passage_of(&face, search->view.surface->two_sided, part->start,
                                           vec_negate(part->start), part->axes);
        if (path.height < 0 || skims(part, &face, path.normal)) continue;
        span near =
            time_near_triangle(&path, &part->own.part, (span){0, 1}, pass->bow - deep, part->arcs);
        if (near.from > near.to) continue;
        if (pass->time <= 0) {
            near = time_near_triangle(&path, &part->own.part, (span){0, 1 + pass->time},
                                      pass->bow + deep, part->arcs);
            if (near.from > near.to) continue; /* it comes too late to matter */
        }
        standing_piece obstacle = standing(pass->obstacle, batch->places[lane]);
        if (vec_dot(triangle_area(&obstacle.part.face), path.normal) < 0)
            turn_triangle_over(&obstacle.part.face);
        float earliest = pass->time, crossing = time_before_crossing(&path, deep);
        try_pieces(pass, &obstacle, &part->own, crossing);
        if (pass->time < earliest && crossing > 0 && reaches_behind(part, obstacle, path.normal))
            pass->time = earliest;
    }
    return true;
}

static body_transform before_step(const body_transform *body, motion displacement) {
    body_transform start = *body;
    transform_move(&start, motion_scale(displacement, -1));
    return start;
}

static void try_surface(passing *pass, const surface_passage *passage) {
    const body_transform *ground = pass->obstacle->transform;
    const body_transform starts[2] = {before_step(ground, pass->moved[0]),
                                      before_step(pass->own->transform, pass->moved[1])};
    solid ground_before = *pass->obstacle;
    ground_before.transform = &starts[0];
    for (near_parts walk = near_parts_of(passage); PILA_N(next_near_part)(&walk);) {
        part_path part = {
            {.visit = try_triangles}, pass, standing(pass->own, walk.part), .starts = starts};
        body_transform from = transform_of_piece(&starts[1], &part.own.part),
                       to = transform_of_piece(part.own.body, &part.own.part);
        surface_view before = PILA_N(view_of_surface)(&ground_before, &from),
                     *view = &part.search.view;
        *view = PILA_N(view_of_surface)(pass->obstacle, &to);
        part.start =
            vec_add_scaled(vec_sub(vec_splat(before.rest), vec_splat(view->rest)),
                           vec_sub(vec_splat(before.origin), vec_splat(view->origin)), view->scale);
        part.axes = basis_of(rotor_mul(rotor_inverse(ground->rotation), to.rotation));
        part.start_axes = basis_of(rotor_mul(rotor_inverse(starts[0].rotation), from.rotation));
        part.arcs = real_min(pass->turns * vec_length(to.shape.half), pass->arcs);
        aim_search(&part.search, vec_zero(), half_sizes_around(to.shape, part.axes), part.start,
                   pass->bow + part.arcs);
        narrow_to_ball(&part.search,
                       core_reach(&part.own.part.shape) + to.shape.radius + pass->bow -
                           deep_for(&part.own),
                       part.start);
        narrow_to_box(&part.search, to.shape, part.axes, part.start,
                      pass->bow + part.arcs - deep_for(&part.own));
        passage->kernels->search(&part.search);
    }
}

float PILA_N(time_to_stop)(const pila_surface_kernels *kernels, const solid *obstacle,
                           const solid *own, const motion moved[2], float metre) {
    const body_transform *ground = obstacle->transform, *body = own->transform;
    vec back = vec_sub(moved[0].linear, moved[1].linear);
    float turns[2] = {spin_length(moved[0].angular), spin_length(moved[1].angular)};
    float lever = real_min(vec_length(ground->shape.half),
                           vec_length(offset_between(ground, body)) + vec_length(back) +
                               greatest_extent(body->shape));
    float arcs[2] = {turns[0] * lever, turns[1] * vec_length(body->shape.half)};
    passing pass = {obstacle,
                    own,
                    moved,
                    metre,
                    turns[0] + turns[1],
                    arcs[0] + arcs[1],
                    0.25f * (turns[0] * (arcs[0] + vec_length(back)) +
                             (own->extra ? (2 * turns[0] + turns[1]) * arcs[1] : 0)),
                    FAR_APART};
    if (surface_of(obstacle))
        try_surface(&pass, &(surface_passage){kernels, obstacle, own, back, pass.arcs});
    else
        PILA_N(visit_near_parts)(obstacle, own, pass.arcs, back, try_parts, &pass);
    return pass.time;
}
