/* The checks that the public calls share. Everything in this folder is compiled for each dimension,
 * and PILA_N(body_create) there is both pila2_body_create and pila3_body_create. */
#ifndef PILA_CALLS_CHECKS_H
#define PILA_CALLS_CHECKS_H

#include <pila/pila.h>

#include "def_fields.h"
#include "world/access.h"
#include "world/handles.h"

typedef PILA_N(world) public_world;
typedef PILA_N(body_def) body_def;

/* A call on a world, or on one of its bodies. */
typedef struct world_call {
    pila_call call;
    pila_world *world;
    uint32_t id;
} world_call;

INLINE bool begin_world(world_call *on, const char *name, const public_world *world) {
    *on = (world_call){pila_call_begin(name), (pila_world *)world, NONE};
    return pila_check_pointer(&on->call, "world", world);
}

INLINE bool begin_body(world_call *on, const char *name, const public_world *world,
                       pila_body body) {
    if (!begin_world(on, name, world) || !pila_check_handle(&on->call, on->world, "body", body))
        return false;
    on->id = pila_handle_id(body);
    return true;
}

/* The same for a call that changes the body. */
INLINE bool begin_edit(world_call *on, const char *name, public_world *world, pila_body body) {
    if (!begin_body(on, name, world, body)) return false;
    pila_world_mark_dirty(on->world, on->id);
    return true;
}

INLINE pila_status end(const world_call *on) { return pila_call_end(&on->call); }

INLINE pila_body_info *info_of(const world_call *on) { return pila_world_info(on->world, on->id); }
INLINE pila_details *details_of(const world_call *on) {
    return pila_world_details(on->world, on->id);
}
INLINE pila_graph *graph_of(const world_call *on) { return &on->world->state.graph; }
INLINE pila_pairs *pairs_of(const world_call *on) { return &on->world->state.pairs; }

INLINE pila_joints *joints_of(const world_call *on) { return &on->world->state.joints; }

INLINE bool check_pointer(world_call *on, const char *field, const void *pointer) {
    return pila_check_pointer(&on->call, field, pointer);
}

INLINE bool check_vec(world_call *on, const char *field, public_vec value, float limit) {
    return pila_check_components(&on->call, field, &value, AXES, limit);
}

INLINE bool check_spin(world_call *on, const char *field, public_spin value, float limit) {
    return pila_check_components(&on->call, field, &value, FLOATS(spin), limit);
}

INLINE bool check_position(world_call *on, const char *field, public_vec value) {
    return check_vec(on, field, value, PILA_MAX_COORDINATE * on->world->metre);
}

INLINE bool check_factor(world_call *on, const char *field, float value) {
    return pila_check_not_negative(&on->call, field, value, PILA_MAX_FACTOR);
}

INLINE bool check_alpha(world_call *on, float alpha) {
    return pila_check_between(&on->call, "alpha", alpha, 0, 1);
}

INLINE bool check_group(world_call *on, const char *field, uint32_t group) {
    return group == PILA_GROUP_NONE || pila_check_signed(&on->call, field, group, PILA_MAX_GROUP);
}

INLINE bool check_not_stepping(world_call *on) {
    return !on->world->stepping ||
           pila_fail(&on->call, PILA_ERROR_ARGUMENT,
                     "world is in its step callback, which may not make this call");
}

static inline uint64_t key_of_body(const void *body) {
    return pila_handle_id(*(const pila_body *)body);
}

/* Fills a caller's list, which ends up in order of ids. What does not fit is counted, and
 * `list_end` then fails the call. */
INLINE bool list_begin(world_call *on, pila_body_list *list) {
    if (!check_pointer(on, "list", list) ||
        !pila_check_array(&on->call, "list.bodies", list->bodies, list->capacity))
        return false;
    list->count = 0;
    return true;
}

INLINE void list_add(const pila_world *world, pila_body_list *list, uint32_t id) {
    pila_body body = pila_handle_of(world, id);
    pila_ordered_add(
        &(pila_ordered){list->bodies, sizeof body, list->capacity, key_of_body, list->count++},
        &body, sizeof body);
}

INLINE bool list_end(world_call *on, const pila_body_list *list) {
    if (list->capacity)
        pila_sort_bodies(list->bodies,
                         (uint32_t)(list->count < list->capacity ? list->count : list->capacity),
                         HANDLE_ID_BITS);
    return pila_check_capacity(&on->call, "list.capacity", list->capacity, list->count);
}

INLINE bool check_shape(world_call *on, PILA_N(shape) shape, checked_shape *checked) {
    return PILA_N(shape_check)(&on->call, shape, limits_in_world(on->world->metre), checked);
}

#endif
