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
    local_hit hit; /* on the nearest body so far */
} hit_search;

static void confirm_hit(pila_cast *cast, uint32_t id) {
    hit_search *search = (hit_search *)cast;
    const body_transform *transform = &collider_of(search->world, id)->transform;
    local_ray line = local_ray_of(&search->ray, transform, cast->metre);
    local_hit hit = shape_type_of(search->world, id)->cast(transform->shape, &line);
    float distance = line.skipped + hit.distance;
    if (!pila_cast_is_nearer(cast, id, distance)) return;
    cast->distance = distance;
    cast->id = id;
    search->hit = hit;
}

static public_hit describe_hit(const hit_search *search, float length) {
    const body_transform *transform = &collider_of(search->world, search->cast.id)->transform;
    basis axes = basis_of(transform->rotation);
    vec offset = vec_add(transform->remainder, from_basis(axes, search->hit.point));
    return (public_hit){pila_handle_of(search->world, search->cast.id),
                        vec_out(vec_add(transform->position, offset)),
                        vec_out(from_basis(axes, search->hit.normal)),
                        search->cast.distance / length};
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
