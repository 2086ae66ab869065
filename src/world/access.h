/* One body at a time: its columns and records as plain structs. For code compiled at one lane. */
#ifndef PILA_WORLD_ACCESS_H
#define PILA_WORLD_ACCESS_H

#include <string.h>

#include "collide/tree_edit.h"
#include "draw/slot.h"
#include "graph/manifold.h"
#include "public.h"
#include "world/world.h"

/* More still steps than any frame has. */
#define LONG_STILL 1e9f

INLINE collider *collider_of(const pila_world *world, uint32_t id) {
    return (collider *)world->state.graph.store.colliders.at + id;
}
INLINE displacement_record *displacement_of(const pila_world *world, uint32_t id) {
    return (displacement_record *)world->state.graph.store.displacements.at + id;
}
INLINE bounds *bounds_of(const pila_world *world, uint32_t id) {
    return &((bounds_record *)world->state.graph.store.bounds.at)[id].box;
}
INLINE slot *slot_of(const pila_world *world, uint32_t id) {
    return (slot *)world->groups.slots.at + *pila_world_record(world, id);
}
INLINE manifold *manifold_of(const pila_world *world, uint32_t pair) {
    return (manifold *)world->state.graph.manifolds.at + pair;
}

INLINE tree_ref tree_of_type(pila_world *world, unsigned type) {
    return (tree_ref){&world->state.trees[type], world->state.tree_places.at};
}
INLINE tree_ref tree_of(pila_world *world, uint32_t id) {
    return tree_of_type(world, pila_world_node(world, id)->type);
}

INLINE float *column_of(const pila_world *world, uint32_t id, size_t column) {
    return pila_store_column(&world->state.graph.store, pila_world_node(world, id)->row, column);
}

INLINE void columns_read(const pila_world *world, uint32_t id, size_t first, void *to,
                         size_t floats) {
    const float *from = column_of(world, id, first);
    for (size_t i = 0; i < floats; i++) ((float *)to)[i] = from[i * world->state.graph.store.lanes];
}

INLINE void columns_write(pila_world *world, uint32_t id, size_t first, const void *from,
                          size_t floats) {
    float *to = column_of(world, id, first);
    for (size_t i = 0; i < floats; i++)
        memcpy(to + i * world->state.graph.store.lanes, (const float *)from + i, sizeof(float));
}

/* A field of `body_columns`, into and out of a variable of its type. */
#define READ_COLUMNS(world, id, field, to)                                                         \
    columns_read(world, id, FLOATS_BEFORE(body_columns, field), to, sizeof *(to) / sizeof(float))
#define WRITE_COLUMNS(world, id, field, from)                                                      \
    columns_write(world, id, FLOATS_BEFORE(body_columns, field), from,                             \
                  sizeof *(from) / sizeof(float))

/* The columns and the collider always agree, so a placement is read from the collider. */
INLINE void write_transform(pila_world *world, uint32_t id, const body_transform *transform) {
    WRITE_COLUMNS(world, id, transform, transform);
    collider_of(world, id)->transform = *transform;
}

INLINE void write_velocity(pila_world *world, uint32_t id, motion velocity) {
    WRITE_COLUMNS(world, id, transform.velocity, &velocity);
    collider_of(world, id)->transform.velocity = velocity;
}

INLINE bool motion_is_zero(motion a) {
    return vec_length_squared(a.linear) == 0 && spin_dot(a.angular, a.angular) == 0;
}

INLINE slot_path path_at_rest(const body_transform *transform) {
    pose now = {transform->position, transform->rotation};
    return (slot_path){now, now, transform->remainder, transform->remainder};
}

INLINE bounds fresh_bounds(const pila_world *world, const body_transform *transform) {
    vec displacement =
        vec_scale(transform->velocity.linear, (float)world->state.settings.step_seconds);
    return padded_bounds(contact_bounds(transform, world->metre), transform->shape, displacement,
                         world->metre);
}

/* After a body's pose or shape was set: the broad phase follows it, and its manifolds are outdated.
 */
INLINE void follow_edit(pila_world *world, uint32_t id) {
    if (!pila_node_has(pila_world_node(world, id), BODY_ENABLED)) return;
    const body_transform *transform = &collider_of(world, id)->transform;
    *bounds_of(world, id) = fresh_bounds(world, transform);
    PILA_N(tree_move)(tree_of(world, id), id, *bounds_of(world, id));
    PILA_N(tree_refit_body)(tree_of(world, id), id);
    pila_graph_pend(&world->state.graph, id, BODY_EDITED);
}

INLINE void put_to_sleep(pila_world *world, uint32_t id) {
    write_velocity(world, id, motion_zero());
    pila_node_set(pila_world_node(world, id), BODY_AWAKE, false);
    pila_graph_pend(&world->state.graph, id, 0);
}

/* A contact counts as a touch once it bears a load or closes, and until it has clearly opened. */
INLINE bool manifold_touches(const manifold *contact, bool touched, float metre) {
    return sum_of_points(contact->cached.impulses) > 0 ||
           min_of_points(contact->cached.separations) <
               (touched ? PARTED_DISTANCE : TOUCHING_DISTANCE) * metre;
}

/* Where masses and spins near their limits meet, a contact's impulses can overflow. Bodies are
 * capped, and so is what the caller is told of that contact. */
#define MAX_REPORTED 1e37f

INLINE float reportable(float value) { return clamp_within(value, MAX_REPORTED); }

#endif
