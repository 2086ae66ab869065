/* Casting rays and balls. */
#include "calls/query_checks.h"
#include "query/local_ray.h"

typedef PILA_N(ray) public_ray;
typedef PILA_N(ray_hit) public_hit;

/* A translation can join any two positions. */
static bool check_ray(world_call *on, const public_ray *ray) {
    return check_position(on, "origin", ray->origin) &&
           check_vec(on, "translation", ray->translation,
                     2 * PILA_MAX_COORDINATE * on->world->metre);
}

static bool check_rays(world_call *on, const public_ray *rays, size_t count) {
    on->call.list = "rays";
    for (on->call.item = 0; on->call.item < count; on->call.item++)
        if (!check_ray(on, &rays[on->call.item])) return false;
    return true;
}

typedef struct hit_search {
    pila_cast cast;
    const pila_world *world;
    unit_ray ray;
    local_hit hit; /* on the nearest piece so far */
    body_transform piece;
    uint32_t part; /* as the caller knows it */
} hit_search;

static void cast_at_part(hit_search *search, uint32_t id, const solid *whole, uint32_t index) {
    pila_cast *cast = &search->cast;
    piece part = piece_of(whole, index);
    body_transform at = transform_of_piece(whole->transform, &part);
    local_ray line = local_ray_of(&search->ray, &at, cast->metre);
    if (part.placed && !(line.skipped + entry_of(&line) <= cast->distance)) return;
    local_hit hit = PILA_N(shape_type_of)(part.shape.kind)->cast(&part.shape, &line);
    float distance = line.skipped + hit.distance;
    if (!pila_cast_is_nearer(cast, id, distance)) return;
    cast->distance = distance;
    cast->id = id;
    search->hit = hit;
    search->piece = at;
    search->part = public_part(whole, index);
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

static void confirm_hit(pila_cast *cast, uint32_t id) {
    hit_search *search = (hit_search *)cast;
    solid whole = solid_of(cast->filter->store, id);
    if (compound_of(&whole))
        cast_at_compound(search, id, &whole);
    else
        cast_at_part(search, id, &whole, 0);
}

static public_hit describe_hit(const hit_search *search, float length) {
    basis axes = basis_of(search->piece.rotation);
    vec offset = vec_add(search->piece.remainder, from_basis(axes, search->hit.point));
    return (public_hit){pila_handle_of(search->world, search->cast.id),
                        vec_out(vec_add(search->piece.position, offset)),
                        vec_out(from_basis(axes, search->hit.normal)),
                        search->cast.distance / length, search->part};
}

static public_hit first_hit(const pila_world *world, const pila_body_filter *filter,
                            const public_ray *ray, float radius) {
    const public_hit miss = {.fraction = 1};
    vec translation = vec_flush(vec_in(ray->translation), 1e-18f);
    float length = vec_length(translation);
    if (length == 0) return miss;

    hit_search search = {.cast = {.filter = filter,
                                  .radius = radius,
                                  .metre = world->metre,
                                  .distance = length,
                                  .id = NONE,
                                  .confirm = confirm_hit},
                         .world = world};
    pila_cast *cast = &search.cast;
    for (int axis = 0; axis < AXES; axis++) {
        cast->origin[axis] = vec_at(vec_in(ray->origin), axis);
        cast->direction[axis] = vec_at(translation, axis) / length;
    }
    search.ray = (unit_ray){vec_splat(cast->origin), vec_splat(cast->direction), radius};
    for (int type = 0; type < BODY_TYPES; type++)
        if (world->state.broad.trees[type].root != NONE)
            world->kernels->query->cast(cast, &world->state.broad.trees[type]);
    return cast->id == NONE ? miss : describe_hit(&search, length);
}

pila_status PILA_N(world_cast_ray)(const public_world *world, public_ray ray,
                                   const pila_query_filter *filter, public_hit *hit) {
    world_call on;
    pila_body_filter checked;
    if (begin_world(&on, __func__, world) && check_ray(&on, &ray) &&
        check_query_filter(&on, filter, &checked) && check_pointer(&on, "hit", hit))
        *hit = first_hit(on.world, &checked, &ray, 0);
    return end(&on);
}

pila_status PILA_N(world_cast_rays)(const public_world *world, const public_ray *rays, size_t count,
                                    const pila_query_filter *filter, public_hit *hits) {
    world_call on;
    pila_body_filter checked;
    if (begin_world(&on, __func__, world) && pila_check_array(&on.call, "rays", rays, count) &&
        check_query_filter(&on, filter, &checked) &&
        pila_check_array(&on.call, "hits", hits, count) && check_rays(&on, rays, count))
        for (size_t i = 0; i < count; i++) hits[i] = first_hit(on.world, &checked, &rays[i], 0);
    return end(&on);
}

static pila_status cast_ball(const char *name, const public_world *world, const public_ray *ray,
                             float radius, const pila_query_filter *filter, public_hit *hit) {
    world_call on;
    pila_body_filter checked;
    if (begin_world(&on, name, world) && check_ray(&on, ray) &&
        pila_check_positive(&on.call, "radius", radius, PILA_MIN_HALF_SIZE * on.world->metre,
                            PILA_MAX_HALF_SIZE * on.world->metre) &&
        check_query_filter(&on, filter, &checked) && check_pointer(&on, "hit", hit))
        *hit = first_hit(on.world, &checked, ray, radius);
    return end(&on);
}

#if AXES == 3
pila_status pila3_world_cast_sphere(const pila3_world *world, pila3_ray ray, float radius,
                                    const pila_query_filter *filter, pila3_ray_hit *hit) {
    return cast_ball(__func__, world, &ray, radius, filter, hit);
}
#else
pila_status pila2_world_cast_circle(const pila2_world *world, pila2_ray ray, float radius,
                                    const pila_query_filter *filter, pila2_ray_hit *hit) {
    return cast_ball(__func__, world, &ray, radius, filter, hit);
}
#endif
