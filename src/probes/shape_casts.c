/* Casting a shape, a piece at a time. */
#include "probes/casts.h"
#include "world/handles.h"

typedef struct body_cast {
    const solid *body, *probe;
    vec travel;
    float metre;
    float fraction; /* of the nearest hit so far, or the limit */
    uint32_t part;  /* NONE if there is none */
    piece_contact contact;
} body_cast;

/* Whether the piece ever gets to the triangle's plane. Turns a two-sided triangle toward it. */
static bool reaches_plane(const body_cast *cast, standing_piece *face, const standing_piece *own,
                          float tolerance, float *height) {
    body_transform at = transform_of_piece(own->body, &own->part);
    *height = height_over_triangle(face, &at);
    if (*height < 0 && surface_of(cast->body)->two_sided) {
        turn_triangle_over(face);
        *height = -*height;
    }
    vec front = front_of_triangle(face);
    float gap = *height -
                piece_support(&own->part, into_basis(basis_of(at.rotation), vec_negate(front))),
          rise = vec_dot(cast->travel, front);
    return rise < 0 ? *height >= 0 && gap + rise * cast->fraction < tolerance
                    : gap < -0.3f * tolerance && *height + rise * cast->fraction >= 0;
}

static bool cast_at_piece(void *context, uint32_t of_body, uint32_t of_probe) {
    body_cast *cast = context;
    standing_piece obstacle = standing(cast->body, of_body), own = standing(cast->probe, of_probe);
    float tolerance = cast_tolerance(own.part.record.thickness, own.body->position, cast->metre),
          height = 0;
    bool is_triangle = piece_is_triangle(&obstacle.part);
    if (is_triangle && !reaches_plane(cast, &obstacle, &own, tolerance, &height)) return true;

    piece_contact contact;
    float fraction = PILA_N(cast_piece)(
        &obstacle, &own, (piece_cast){cast->travel, cast->fraction, tolerance, cast->metre},
        &contact);
    if (fraction > cast->fraction || (fraction == cast->fraction && of_body > cast->part))
        return true;
    if (is_triangle && !surface_of(cast->body)->two_sided) {
        vec front = front_of_triangle(&obstacle);
        if (height + fraction * vec_dot(cast->travel, front) < 0 ||
            vec_dot(contact.normal, front) < -0.1f)
            return true;
    }
    cast->fraction = fraction;
    cast->part = of_body;
    cast->contact = contact;
    return true;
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
    *hit = (public_hit){pila_handle_of(world, id), vec_out(own.contact.point),
                        vec_out(own.contact.normal), own.fraction, public_part(&body, own.part)};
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
