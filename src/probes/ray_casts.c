/* Casting rays and balls. */
#include "probes/casts.h"
#include "query/local_ray.h"
#include "world/handles.h"

typedef struct hit_search {
    pila_cast cast;
    const pila_world *world;
    unit_ray ray;
    float length;
    public_hit hit;    /* the nearest so far, but for its fraction */
    pila_ordered *all; /* if this is set, it takes every hit, and the cast is never shortened */
} hit_search;

/* `part` is as the solid stores it. */
static void take_hit(hit_search *search, uint32_t id, const solid *whole, uint32_t part,
                     float distance, vec point, vec normal) {
    search->hit = (public_hit){pila_handle_of(search->world, id), vec_out(point), vec_out(normal),
                               distance / search->length, public_part(whole, part)};
    if (search->all) {
        pila_ordered_add(search->all, &search->hit, sizeof search->hit);
        return;
    }
    search->cast.distance = distance;
    search->cast.id = id;
}

static void cast_at_part(hit_search *search, uint32_t id, const solid *whole, uint32_t index) {
    pila_cast *cast = &search->cast;
    piece part = piece_of(whole, index);
    body_transform at = transform_of_piece(whole->transform, &part);
    local_ray line = local_ray_of(&search->ray, &at, cast->metre);
    if (part.placed && !(line.skipped + entry_of(&line) <= cast->distance)) return;

    local_hit hit = PILA_N(shape_type_of)(part.shape.kind)->cast(&part.shape, &line);
    float distance = line.skipped + hit.distance;
    if (!pila_cast_is_nearer(cast, id, distance)) return;
    basis axes = basis_of(at.rotation);
    take_hit(search, id, whole, index, distance,
             vec_add(at.position, vec_add(at.remainder, from_basis(axes, hit.point))),
             from_basis(axes, hit.normal));
}

/* Walks the tree in the compound's own axes. */
static void cast_at_compound(hit_search *search, uint32_t id, const solid *whole) {
    const part_node *nodes = compound_of(whole)->nodes;
    placement shape = record_of(whole->extra)->shape;
    local_ray line = local_ray_of(&search->ray, whole->transform, search->cast.metre);
    basis axes = basis_of(shape.origin.rotation);
    vec start = into_basis(axes, vec_sub(line.start, shape.origin.position));
    vec rates = inverse_direction(into_basis(axes, line.direction));
    float reach = search->ray.radius + line.tolerance + 1e-6f * vec_length(start);
    for (uint32_t next = 0; next < nodes[0].next;) {
        const part_node *node = &nodes[next];
        vec centre = vec_sub(vec_scale(node->centre, shape.scale), start),
            ahead =
                vec_mul(vec_add_scaled(vec_all(reach), node->half, shape.scale), vec_signs(rates));
        bool met = real_max(vec_max_component(vec_mul(vec_sub(centre, ahead), rates)), 0) <=
                   real_min(vec_min_component(vec_mul(vec_add(centre, ahead), rates)),
                            search->cast.distance - line.skipped);
        next = met ? next + 1 : node->next;
        if (met && node->part != NONE &&
            filters_pass(search->cast.filter->filter, filter_of_part(whole, node->part)))
            cast_at_part(search, id, whole, node->part);
    }
}

/* Rounding can put a hit on a vast triangle before this. It would then be found or not, by the
 * order in which the tree offers bodies. */
static float distance_to_box(const hit_search *search, const body_transform *body) {
    local_ray line = local_ray_of(&search->ray, body, search->cast.metre);
    return line.skipped + entry_of(&line);
}

/* A far origin is first moved up to the surface's box. Triangles that meet where the ray crosses
 * them are one hit, so the search for the next starts a little further on. */
static void cast_at_surface(hit_search *search, uint32_t id, const solid *whole) {
    const body_transform *body = whole->transform;
    vec direction = search->ray.direction;
    float skipped = real_max(vec_dot(vec_sub(body->position, search->ray.origin), direction) -
                                 2 * vec_sum(body->shape.half),
                             0);
    body_transform start = {search->ray.origin, .remainder = vec_scale(direction, skipped)};
    basis axes = basis_of(body->rotation);
    vec own = into_basis(axes, direction);
    surface_ray ray = {PILA_N(view_of_surface)(whole, &start), .place = NONE};
    memcpy(ray.direction, &own, sizeof own);
    float size = vec_max_component(vec_abs(search->ray.origin)) +
                 vec_max_component(vec_abs(vec_splat(ray.view.origin))) * ray.view.scale;
    ray.tolerance = 2e-7f * size;
    ray.from = -1e-6f * (size + 10 * search->cast.metre);
    do {
        ray.to = (search->cast.distance - skipped) * 1.000001f;
        ray.place = NONE;
        search->world->kernels->surfaces->cast_ray(&ray);
        if (ray.place == NONE) return;
        float distance = real_max(skipped + real_max(ray.to, 0), distance_to_box(search, body));
        if (!pila_cast_is_nearer(&search->cast, id, distance)) return;

        triangle face = triangle_in_view(triangle_at(ray.view.surface, ray.place), &ray.view);
        vec normal = vec_normalised(triangle_area(&face)), point = vec_scale(own, ray.to);
        normal = vec_scale(normal, -sign_of(vec_dot(normal, own)));
        point = vec_sub_scaled(point, normal, vec_dot(vec_sub(point, face.corners[0]), normal));
        take_hit(search, id, whole, ray.place, distance,
                 vec_add(start.position, vec_add(start.remainder, from_basis(axes, point))),
                 from_basis(axes, normal));
        ray.from = ray.to + 1e-5f * (size + real_abs(ray.to) + search->cast.metre);
    } while (search->all);
}

static void cast_ball_at_surface(hit_search *search, uint32_t id) {
    body_transform ball = {search->ray.origin, .rotation = rotor_identity(),
                           .shape.radius = search->ray.radius};
    PILA_N(cast_solid_at_body)(
        search->world, &search->cast,
        &(solid){&ball, PILA_SHAPE_SPHERE, NULL, search->cast.filter->filter}, search->length, id,
        &search->hit);
}

static void confirm_hit(pila_cast *cast, uint32_t id) {
    hit_search *search = (hit_search *)cast;
    solid whole = solid_of(cast->filter->store, id);
    if (compound_of(&whole))
        cast_at_compound(search, id, &whole);
    else if (!surface_of(&whole))
        cast_at_part(search, id, &whole, 0);
    else if (search->ray.radius > 0)
        cast_ball_at_surface(search, id);
    else
        cast_at_surface(search, id, &whole);
}

/* A ball stops a hair before a surface, so the trees are searched with a larger one. */
static void search_world(hit_search *search, const pila_body_filter *filter, const public_ray *ray,
                         float radius) {
    pila_cast *cast = &search->cast;
    if (!aim_cast(cast, search->world, filter, vec_in(ray->origin), vec_in(ray->translation)))
        return;
    cast->radius =
        radius > 0 ? radius + cast_tolerance(radius, vec_in(ray->origin), cast->metre) : 0;
    cast->confirm = confirm_hit;
    search->length = cast->distance;
    search->ray = (unit_ray){vec_splat(cast->origin), vec_splat(cast->direction), radius};
    cast_through_trees(search->world, cast);
}

public_hit PILA_N(first_hit)(const pila_world *world, const pila_body_filter *filter,
                             const public_ray *ray, float radius) {
    hit_search search = {.world = world, .hit = NO_HIT};
    search_world(&search, filter, ray, radius);
    return search.hit;
}

void PILA_N(list_hits)(const pila_world *world, const pila_body_filter *filter,
                       const public_ray *ray, pila_ordered *hits) {
    search_world(&(hit_search){.world = world, .all = hits}, filter, ray, 0);
}
