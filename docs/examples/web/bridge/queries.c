/* Rays, shape casts and overlaps. */
#include "bridge.h"

pila_query_filter staged_filter;
static pila3_pose pose; /* of the query's shape */

OPTION(filter, category, staged_filter.filter.category, uint64_t)
OPTION(filter, mask, staged_filter.filter.mask, uint64_t)
OPTION(filter, sensors, staged_filter.sensors, bool)
EXPORT("filter.ignore") void set_ignored(uint64_t body) { staged_filter.ignored = body_of(body); }

VECTOR_OPTION(query, position, pose.position)
ROTATION_OPTION(query, rotation, pose.rotation)

EXPORT("beginFilter") void begin_filter(void) { staged_filter = pila_query_filter_default(); }
EXPORT("beginQuery") void begin_query(void) { pose = (pila3_pose){.rotation.w = 1}; }

static pila_status put_hit(pila_status status, const pila3_ray_hit *hit) {
    put_body(hit->body);
    put_vector(hit->point);
    put_vector(hit->normal);
    put_number(hit->part);
    put_number(hit->fraction);
    return status;
}

EXPORT("castRay") pila_status cast_ray(XYZ(origin), XYZ(translation)) {
    pila3_ray ray = {VECTOR(origin), VECTOR(translation)};
    pila3_ray_hit hit = {0};
    return put_hit(pila3_world_cast_ray(world, ray, &staged_filter, &hit), &hit);
}

EXPORT("castShape") pila_status cast_shape(XYZ(translation)) {
    pila3_ray_hit hit = {0};
    pila_status status = pila3_world_cast_shape(world, staged_shape, pose, VECTOR(translation),
                                                &staged_filter, &hit);
    return put_hit(status, &hit);
}

EXPORT("overlapShape") pila_status overlap_shape(pila_body *bodies, size_t capacity) {
    pila_body_list list = {bodies, capacity, 0};
    pila_status status =
        pila3_world_overlap_shape(world, staged_shape, pose, &staged_filter, &list);
    return put_bodies(status, &list);
}
