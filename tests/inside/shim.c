/* Converts plain floats to the library's types, calls one routine, and converts back. */
#include "shim.h"

#include <stdlib.h>

#include "calls/build.h"
#include "collide/routines.h"
#include "collide/single_pair.h"
#include "query/local_ray.h"
#include "shapes/shape.h"

#define METRE 1.0f

static vec vec_of(shim_vec plain) { return vec_splat(plain.at); }

static shim_vec plain_vec(vec a) {
    shim_vec plain = {{0}};
    memcpy(plain.at, &a, sizeof a);
    return plain;
}

/* A spin is the last of the three floats in 2D, and all of them in 3D. */
static spin spin_of(shim_vec plain) {
    spin a;
    memcpy(&a, plain.at + 3 - FLOATS(spin), sizeof a);
    return a;
}

static shim_vec plain_spin(spin a) {
    shim_vec plain = {{0}};
    memcpy(plain.at + 3 - FLOATS(spin), &a, sizeof a);
    return plain;
}

static const shape_type *type_of(shim_shape shape) { return PILA_N(shape_type_of)(shape.kind); }

static bool check_sizes(shim_shape shape, rounded_box *box) {
    pila_call call = {.name = "shim"};
    return type_of(shape)->check(&call, shape.size, limits_in_world(METRE), box);
}

static rounded_box box_of(shim_shape shape) {
    rounded_box box;
    if (!check_sizes(shape, &box)) abort();
    return box;
}

/* In the frame of its one part, as a static body is. */
typedef struct standing_body {
    body_transform transform;
    piece part;
} standing_body;

static standing_body stand(shim_body body) {
    PILA_N(shape) given = {.kind = body.shape.kind, .geometry = body.shape.geometry};
    checked_shape shape;
    framed_shape framed;
    memcpy(given.size, body.shape.size, sizeof given.size);
    if (!PILA_N(shape_check)(&(pila_call){.name = "shim"}, given, limits_in_world(METRE), &shape))
        abort();
    PILA_N(frame_shape)(&shape, shape.only.at, &framed);
    body_transform transform = {.position = vec_of(body.position),
                                .rotation = {spin_of(body.sine), body.cosine},
                                .shape = framed.box};
    transform_reframe(&transform, framed.frame);
    solid whole = {&transform, framed.kind, framed.placed ? &framed.extra : NULL, NULL};
    return (standing_body){transform, piece_of(&whole, 0)};
}

/* ---- Collision ---- */

typedef struct placed_pair {
    const pair_routines *routines;
    shape_pair pair;
    convex_pair convex;
    vec origin; /* with `axes`, the frame of the routine's first shape */
    basis axes;
    float sign; /* -1 if that is b */
} placed_pair;

static convex_side side_of(convex shape) {
    return (convex_side){side_kind(shape.kind), shape.scale, {shape.hull}};
}

static void place(placed_pair *placed, shim_body a, shim_body b) {
    pairing how = pairing_of((uint32_t)a.shape.kind, (uint32_t)b.shape.kind);
    standing_body first = stand(how.flipped ? b : a), second = stand(how.flipped ? a : b);
    *placed = (placed_pair){
        .routines = all_routines[how.routine],
        .pair.convex = &placed->convex,
        .convex = {.first = side_of(first.part.shape), .second = side_of(second.part.shape)},
        .origin = first.transform.position,
        .sign = how.flipped ? -1.0f : 1.0f};
    placed->axes = pair_place(&placed->pair, &first.transform, &second.transform, METRE);
}

static shim_vec world_normal(const placed_pair *placed, vec normal) {
    return plain_vec(vec_scale(from_basis(placed->axes, normal), placed->sign));
}

shim_axis shim_distance(shim_body a, shim_body b) {
    placed_pair placed;
    place(&placed, a, b);
    separating_axis found;
    placed.routines->distance(&placed.pair, &found);
    return (shim_axis){found.separation, world_normal(&placed, found.normal)};
}

shim_manifold shim_collide(shim_body a, shim_body b) {
    placed_pair placed;
    place(&placed, a, b);
    contact_points found;
    separating_axis axis;
    placed.routines->distance(&placed.pair, &axis);
    placed.routines->collide(&placed.pair, &axis, &found);
    shim_manifold plain = {.normal = world_normal(&placed, found.normal)};
    for (int i = 0; i < POINTS && point_in_use(found.separations[i]); i++, plain.count++) {
        plain.points[i] =
            plain_vec(vec_add(placed.origin, from_basis(placed.axes, found.points[i])));
        plain.separations[i] = found.separations[i];
    }
    return plain;
}

float shim_separation_between(shim_body a, shim_body b) {
    standing_body first = stand(a), second = stand(b);
    return PILA_N(separation_between)(&(standing_piece){&first.transform, first.part},
                                      &(standing_piece){&second.transform, second.part}, METRE);
}

float shim_time_of_impact(shim_body a, shim_body b, const shim_motion moved[2], float depth) {
    standing_body first = stand(a), second = stand(b);
    const motion motions[2] = {{vec_of(moved[0].linear), spin_of(moved[0].angular)},
                               {vec_of(moved[1].linear), spin_of(moved[1].angular)}};
    return PILA_N(time_of_impact)(&(standing_piece){&first.transform, first.part},
                                  &(standing_piece){&second.transform, second.part}, motions, depth,
                                  METRE);
}

/* ---- The table of shapes ---- */

bool shim_check(shim_shape shape, shim_vec *half, float *radius, shim_shape *described) {
    rounded_box box;
    if (!check_sizes(shape, &box)) return false;
    *half = plain_vec(box.half);
    *radius = box.radius;
    *described = (shim_shape){.kind = shape.kind};
    type_of(shape)->describe(box, described->size);
    return true;
}

float shim_volume(shim_shape shape) { return type_of(shape)->volume(box_of(shape)); }

shim_vec shim_unit_inertia(shim_shape shape) {
    return plain_spin(type_of(shape)->unit_inertia(box_of(shape)));
}

float shim_support(shim_shape shape, shim_vec direction) {
    standing_body own = stand((shim_body){.shape = shape, .cosine = 1});
    return vec_dot(own.transform.position, vec_of(direction)) +
           type_of(shape)->support(&own.part.shape,
                                   into_basis(basis_of(own.transform.rotation), vec_of(direction)));
}

shim_hit shim_cast(shim_body body, shim_vec origin, shim_vec direction, float radius) {
    standing_body own = stand(body);
    body_transform transform = own.transform;
    local_ray ray =
        local_ray_of(&(unit_ray){vec_of(origin), vec_of(direction), radius}, &transform, 1);
    if (isinf(entry_of(&ray))) return (shim_hit){.distance = INFINITY};
    local_hit hit = type_of(body.shape)->cast(&own.part.shape, &ray);
    basis axes = basis_of(transform.rotation);
    return (shim_hit){ray.skipped + hit.distance,
                      plain_vec(vec_add(transform.position, from_basis(axes, hit.point))),
                      plain_vec(from_basis(axes, hit.normal))};
}

typedef struct line_receiver {
    shim_line *line;
    void *context;
} line_receiver;

static void forward_line(void *context, public_vec from, public_vec to, uint32_t colour) {
    const line_receiver *receiver = context;
    (void)colour;
    receiver->line(receiver->context, plain_vec(vec_in(from)), plain_vec(vec_in(to)));
}

void shim_draw(shim_body body, shim_line *line, void *context) {
    standing_body own = stand(body);
    body_transform transform = own.transform;
    pila_call call = pila_call_begin("shim");
    pen with = {.call = &call,
                .line = forward_line,
                .context = &(line_receiver){line, context},
                .origin = transform.position,
                .axes = basis_of(transform.rotation)};
    type_of(body.shape)->draw(&own.part.shape, &with);
    pila_call_end(&call);
}

/* ---- Maths ---- */

void shim_span_clip(float range[2], float start, float delta, float half) {
    span clipped = span_clip((span){range[0], range[1]}, start, delta, half);
    range[0] = clipped.from;
    range[1] = clipped.to;
}

void shim_frame_of(shim_vec normal, shim_vec axes[3]) {
    frame found = frame_of(vec_of(normal));
    axes[0] = plain_vec(found.normal);
    for (int i = 1; i < AXES; i++) {
        tangent_vec slide = {0};
        ((float *)&slide)[i - 1] = 1;
        axes[i] = plain_vec(vec_of_slide(&found, slide));
    }
}

void shim_half_angle_of(float angle, float *cosine, float *sine) {
    half_angle half = half_angle_of(angle);
    *cosine = half.cosine;
    *sine = half.sine;
}

float shim_angle_of_half(float cosine, float sine) {
    return angle_of_half((half_angle){cosine, sine});
}
