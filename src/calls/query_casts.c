/* Casting rays, balls and shapes. */
#include "calls/query_checks.h"
#include "probes/casts.h"

static bool check_ray(world_call *on, const public_ray *ray) {
    return check_position(on, "origin", ray->origin) && check_translation(on, ray->translation);
}

static bool check_rays(world_call *on, const public_ray *rays, size_t count) {
    on->call.list = "rays";
    for (on->call.item = 0; on->call.item < count; on->call.item++)
        if (!check_ray(on, &rays[on->call.item])) return false;
    return true;
}

pila_status PILA_N(world_cast_ray)(const public_world *world, public_ray ray,
                                   const pila_query_filter *filter, public_hit *hit) {
    world_call on;
    pila_body_filter checked;
    if (begin_world(&on, __func__, world) && check_ray(&on, &ray) &&
        check_query_filter(&on, filter, &checked) && check_pointer(&on, "hit", hit))
        *hit = PILA_N(first_hit)(on.world, &checked, &ray, 0);
    return end(&on);
}

pila_status PILA_N(world_cast_rays)(const public_world *world, const public_ray *rays, size_t count,
                                    const pila_query_filter *filter, public_hit *hits) {
    world_call on;
    pila_body_filter checked;
    if (begin_world(&on, __func__, world) && pila_check_array(&on.call, "rays", rays, count) &&
        check_query_filter(&on, filter, &checked) &&
        pila_check_array(&on.call, "hits", hits, count) && check_rays(&on, rays, count))
        for (size_t i = 0; i < count; i++)
            hits[i] = PILA_N(first_hit)(on.world, &checked, &rays[i], 0);
    return end(&on);
}

/* The bits of a fraction are in its order, and need 30. */
static uint64_t key_of_hit(const void *item) {
    const public_hit *hit = item;
    uint32_t bits;
    memcpy(&bits, &hit->fraction, sizeof bits);
    return (uint64_t)bits << 34 | (uint64_t)pila_handle_id(hit->body) << 10 | (hit->part & 1023);
}

pila_status PILA_N(world_cast_ray_all)(const public_world *world, public_ray ray,
                                       const pila_query_filter *filter, public_hit *hits,
                                       size_t capacity, size_t *count) {
    world_call on;
    pila_body_filter checked;
    pila_ordered list = {hits, sizeof *hits, capacity, key_of_hit, 0};
    if (begin_world(&on, __func__, world) && check_ray(&on, &ray) &&
        check_query_filter(&on, filter, &checked) && ordered_begin(&on, "hits", &list, count)) {
        PILA_N(list_hits)(on.world, &checked, &ray, &list);
        ordered_end(&on, &list, count);
    }
    return end(&on);
}

pila_status PILA_N(world_cast_shape)(const public_world *world, PILA_N(shape) shape,
                                     PILA_N(pose) pose, public_vec translation,
                                     const pila_query_filter *filter, public_hit *hit) {
    world_call on;
    query_probe probe;
    if (begin_world(&on, __func__, world) && check_probe(&on, shape, pose, filter, &probe) &&
        check_translation(&on, translation) && check_pointer(&on, "hit", hit))
        *hit =
            PILA_N(first_hit_of_solid)(on.world, &probe.filter, &probe.whole, vec_in(translation));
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
        *hit = PILA_N(first_hit)(on.world, &checked, ray, radius);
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
