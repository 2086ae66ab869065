/* Casting rays and balls. */
#include "calls/query_checks.h"
#include "query/entry.h"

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

/* The point is found from the body's side, so it is on the surface however long the ray is. */
static public_hit describe_hit(const pila_world *world, const unit_ray *aimed, uint32_t id,
                               float fraction) {
    const body_transform *transform = &collider_of(world, id)->transform;
    local_ray line = local_ray_of(aimed, transform);
    float entry = entry_of(&line);
    vec normal = entry_normal(&line, entry);
    vec outside = vec_add_scaled(ray_point(&line, entry), normal, line.reach);
    vec surface = vec_add_scaled(vec_clamp_within(outside, transform->shape.half), normal,
                                 transform->shape.radius);
    basis axes = basis_of(transform->rotation);
    vec point =
        vec_add(transform->position, vec_add(transform->remainder, from_basis(axes, surface)));
    return (public_hit){pila_handle_of(world, id), vec_out(point),
                        vec_out(from_basis(axes, normal)), fraction};
}

static public_hit first_hit(const pila_world *world, const pila_body_filter *checked,
                            const public_ray *ray, float radius) {
    const public_hit miss = {.fraction = 1};
    vec translation = vec_flush(vec_in(ray->translation), 1e-18f);
    float length = vec_length(translation);
    if (length == 0) return miss;

    pila_cast cast = {.filter = checked, .radius = radius, .distance = length, .id = NONE};
    for (int axis = 0; axis < AXES; axis++) {
        cast.origin[axis] = vec_at(vec_in(ray->origin), axis);
        cast.direction[axis] = vec_at(translation, axis) / length;
    }
    for (int type = 0; type < BODY_TYPES; type++)
        if (world->state.trees[type].root != NONE)
            world->kernels->query.cast(&cast, &world->state.trees[type]);
    if (cast.id == NONE) return miss;
    unit_ray aimed = {vec_splat(cast.origin), vec_splat(cast.direction), radius};
    return describe_hit(world, &aimed, cast.id, cast.distance / length);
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
