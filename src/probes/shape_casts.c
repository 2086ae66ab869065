/* Casting a shape, a piece at a time. */
#include "collide/triangle_passage.h"
#include "probes/casts.h"
#include "world/handles.h"

typedef struct body_cast {
    const solid *body, *probe;
    vec travel;
    float metre;
    float fraction;          /* of the nearest hit so far, or the limit */
    uint32_t part, own_part; /* the first is NONE if there is none */
    vec normal;
} body_cast;

/* A one-sided triangle is hit only with the centre in front, and not from behind. */
static float cast_at_triangle(const body_cast *cast, standing_piece *face,
                              const standing_piece *own, piece_cast path, vec *normal) {
    bool two_sided = surface_of(cast->body)->two_sided;
    body_transform frame = transform_of_piece(face->body, &face->part),
                   at = transform_of_piece(own->body, &own->part);
    basis axes = basis_of(frame.rotation);
    triangle_passage pass = passage_of(
        &face->part.face, two_sided, centre_in_frame(&frame, &at), into_basis(axes, path.travel),
        basis_of(rotor_mul(rotor_inverse(frame.rotation), at.rotation)));
    if (pass.height + real_max(pass.rise, 0) < 0) return INFINITY;
    span near = time_near_triangle(&pass, &own->part, (span){0, path.limit}, path.tolerance, 0);
    if (near.from > near.to) return INFINITY;
    span deep =
        time_near_triangle(&pass, &own->part, (span){0, INFINITY}, -0.3f * path.tolerance, 0);
    if (deep.from > deep.to) return INFINITY;

    path.earliest = near.from;
    float fraction = PILA_N(cast_piece)(face, own, path, normal);
    bool from_front = fraction <= 1 && pass.height + fraction * pass.rise >= 0 &&
                      vec_dot(into_basis(axes, *normal), pass.normal) >= -0.1f;
    return two_sided || from_front ? fraction : INFINITY;
}

static bool cast_at_piece(void *context, uint32_t of_body, uint32_t of_probe) {
    body_cast *cast = context;
    standing_piece obstacle = standing(cast->body, of_body), own = standing(cast->probe, of_probe);
    piece_cast path = {cast->travel, 0, cast->fraction,
                       cast_tolerance(own.part.record.thickness, own.body->position, cast->metre),
                       cast->metre};
    vec normal = vec_zero();
    float fraction = piece_is_triangle(&obstacle.part)
                         ? cast_at_triangle(cast, &obstacle, &own, path, &normal)
                         : PILA_N(cast_piece)(&obstacle, &own, path, &normal);
    if (fraction > cast->fraction || (fraction == cast->fraction && of_body > cast->part))
        return true;
    cast->fraction = fraction;
    cast->part = of_body;
    cast->own_part = of_probe;
    cast->normal = normal;
    return true;
}

static vec point_of_hit(const body_cast *cast) {
    body_transform stopped = *cast->probe->transform;
    transform_shift(&stopped, vec_scale(cast->travel, cast->fraction));
    standing_piece obstacle = standing(cast->body, cast->part),
                   own = {&stopped, piece_of(cast->probe, cast->own_part)};
    return PILA_N(contact_between)(&obstacle, &own, cast->metre).point;
}

void PILA_N(cast_solid_at_body)(const pila_world *world, pila_cast *cast, const solid *probe,
                                float length, uint32_t id, public_hit *hit) {
    solid body = solid_of(cast->filter->store, id);
    body_cast own = {&body,
                     probe,
                     vec_scale(vec_splat(cast->direction), length),
                     cast->metre,
                     real_min(cast->distance / length * 1.000001f, 1),
                     .part = NONE};
    float reach = cast_tolerance(INFINITY, probe->transform->position, cast->metre);
    if (surface_of(&body))
        PILA_N(visit_near_triangles)(
            &(surface_passage){world->kernels->surfaces, &body, probe, own.travel, reach},
            &own.fraction, cast_at_piece, &own);
    else
        PILA_N(visit_near_parts)(&body, probe, reach, own.travel, cast_at_piece, &own);
    if (own.part == NONE || !pila_cast_is_nearer(cast, id, own.fraction * length)) return;
    cast->distance = own.fraction * length;
    cast->id = id;
    *hit = (public_hit){pila_handle_of(world, id), vec_out(point_of_hit(&own)), vec_out(own.normal),
                        own.fraction, public_part(&body, own.part)};
}

typedef struct shape_search {
    pila_cast cast;
    const pila_world *world;
    const solid *probe;
    float length;
    public_hit hit;
} shape_search;

static void confirm_hit(pila_cast *cast, uint32_t id) {
    shape_search *search = (shape_search *)cast;
    PILA_N(cast_solid_at_body)(search->world, cast, search->probe, search->length, id,
                               &search->hit);
}

/* The trees are searched with a ball that holds the shape. */
public_hit PILA_N(first_hit_of_solid)(const pila_world *world, const pila_body_filter *filter,
                                      const solid *probe, vec translation) {
    shape_search search = {.world = world, .probe = probe, .hit = NO_HIT};
    vec origin = probe->transform->position;
    if (!aim_cast(&search.cast, world, filter, origin, translation)) return search.hit;
    search.cast.radius =
        greatest_extent(probe->transform->shape) + cast_tolerance(INFINITY, origin, world->metre);
    search.cast.confirm = confirm_hit;
    search.length = search.cast.distance;
    cast_through_trees(world, &search.cast);
    return search.hit;
}
