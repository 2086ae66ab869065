/* The checks that queries share. */
#ifndef PILA_CALLS_QUERY_CHECKS_H
#define PILA_CALLS_QUERY_CHECKS_H

#include "calls/build.h"

/* Checks the caller's filter, and converts it to the one that the kernels take. */
INLINE bool check_query_filter(world_call *on, const pila_query_filter *filter,
                               pila_body_filter *checked) {
    *checked = (pila_body_filter){.store = &graph_of(on)->store, .ignored = NONE};
    if (!filter) return true;
    checked->filter = &filter->filter;
    checked->sensors = filter->sensors;
    if (filter->ignored.id == 0) return true;
    checked->ignored = pila_handle_id(filter->ignored);
    return pila_check_handle(&on->call, on->world, "filter.ignored", filter->ignored);
}

/* A translation can join any two positions. */
INLINE bool check_translation(world_call *on, public_vec translation) {
    return check_vec(on, "translation", translation, 2 * PILA_MAX_COORDINATE * on->world->metre);
}

/* The shape of a query, where it stands. It points into itself. */
typedef struct query_probe {
    solid whole;
    pila_body_filter filter;
    body_transform transform;
    framed_shape shape;
} query_probe;

static inline bool check_probe(world_call *on, PILA_N(shape) shape, PILA_N(pose) at,
                               const pila_query_filter *filter, query_probe *probe) {
    checked_shape checked;
    body_transform *transform = &probe->transform;
    *transform = (body_transform){.position = vec_in(at.position)};
    if (!check_shape(on, shape, &checked) ||
        !PILA_N(shape_check_not_surface)(&on->call, shape, "a query's shape") ||
        !check_position(on, "pose.position", at.position) ||
        !check_rotation(&on->call, "pose.rotation", at.rotation, &transform->rotation) ||
        !check_query_filter(on, filter, &probe->filter))
        return false;
    PILA_N(frame_shape)(&checked, checked.measures.snug.at, &probe->shape);
    transform->shape = probe->shape.box;
    transform_reframe(transform, probe->shape.frame);
    probe->whole = (solid){transform, probe->shape.kind,
                           probe->shape.placed ? &probe->shape.extra : NULL, probe->filter.filter};
    return true;
}

/* For a caller's array, with its capacity and a count to write. */
INLINE bool ordered_begin(world_call *on, const char *field, const pila_ordered *list,
                          const size_t *count) {
    return pila_check_array(&on->call, field, list->items, list->capacity) &&
           check_pointer(on, "count", count);
}

INLINE void ordered_end(world_call *on, const pila_ordered *list, size_t *count) {
    pila_ordered_finish(list);
    pila_check_capacity(&on->call, "capacity", list->capacity, *count = list->count);
}

#endif
