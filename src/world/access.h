/* One body at a time: its columns and records as plain structs. For code compiled at one lane. */
#ifndef PILA_WORLD_ACCESS_H
#define PILA_WORLD_ACCESS_H

#include <string.h>

#include "broad/broad_phase.h"
#include "collide/solid.h"
#include "draw/slot.h"
#include "graph/hash.h"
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

/* NULL for a body that has none. */
INLINE const pila_extra *extra_of(const pila_world *world, uint32_t id) {
    uint32_t index = (uint32_t)collider_of(world, id)->extra;
    return index ? &world->state.graph.store.extras.items.at[index] : NULL;
}

/* The origin of a body's shape, in the body's frame. */
INLINE pose origin_in_frame(const pila_world *world, uint32_t id) {
    const pila_extra *extra = extra_of(world, id);
    return extra ? record_of(extra)->shape.origin : pose_identity();
}

/* Takes a transform to another frame of the same body, which lies at `inner` in this one. Returns
 * how far that is, in world axes. */
INLINE vec transform_reframe(body_transform *transform, pose inner) {
    if (same_pose(inner, pose_identity())) return vec_zero();
    vec shift = vec_turned(transform->rotation, inner.position);
    transform_shift(transform, shift);
    transform->rotation = rotor_tidied(rotor_mul(transform->rotation, inner.rotation));
    return shift;
}

/* The same for a pose and its remainder. */
static inline vec reframe_pose(pose *at, vec *remainder, pose inner) {
    body_transform transform = {
        .position = at->position, .remainder = *remainder, .rotation = at->rotation};
    vec shift = transform_reframe(&transform, inner);
    *at = (pose){transform.position, transform.rotation};
    *remainder = transform.remainder;
    return shift;
}

/* A body's transform with the pose that the caller knows. The velocity is still the frame's. */
INLINE body_transform public_transform(const pila_world *world, uint32_t id) {
    body_transform transform = collider_of(world, id)->transform;
    transform_reframe(&transform, origin_in_frame(world, id));
    return transform;
}

INLINE uint32_t public_part_of(const pila_world *world, const pila_pair *pair, int side) {
    solid whole = solid_of(&world->state.graph.store, pair->link.bodies[side]);
    return public_part(&whole, pila_pair_part(pair, side));
}

INLINE tree_ref tree_of(pila_world *world, uint32_t id) {
    return broad_tree(&world->state.broad, pila_world_info(world, id)->type);
}

INLINE float *column_of(const pila_world *world, uint32_t id, size_t column) {
    return pila_store_column(&world->state.graph.store, pila_world_info(world, id)->row, column);
}

INLINE void columns_read(const pila_world *world, uint32_t id, size_t first, void *to,
                         size_t floats) {
    const float *from = column_of(world, id, first);
    for (size_t i = 0; i < floats; i++) ((float *)to)[i] = from[i * world->state.graph.store.lanes];
}

INLINE void columns_write(pila_world *world, uint32_t id, size_t first, const void *from,
                          size_t floats) {
    float *to = column_of(world, id, first);
    pila_store_mark_dirty(&world->state.graph.store, id);
    for (size_t i = 0; i < floats; i++)
        memcpy(to + i * world->state.graph.store.lanes, (const float *)from + i, sizeof(float));
}

/* A field of `body_columns`, into and out of a variable of its type. */
#define READ_COLUMNS(world, id, field, to)                                                         \
    columns_read(world, id, FLOATS_BEFORE(body_columns, field), to, sizeof *(to) / sizeof(float))
#define WRITE_COLUMNS(world, id, field, from)                                                      \
    columns_write(world, id, FLOATS_BEFORE(body_columns, field), from,                             \
                  sizeof *(from) / sizeof(float))

/* The columns and the collider always agree, so a transform is read from the collider. */
INLINE void write_transform(pila_world *world, uint32_t id, const body_transform *transform) {
    WRITE_COLUMNS(world, id, transform, transform);
    pila_graph_toggle_hash(&world->state.graph, id);
    collider_of(world, id)->transform = *transform;
    pila_graph_toggle_hash(&world->state.graph, id);
}

INLINE void write_velocity(pila_world *world, uint32_t id, motion velocity) {
    WRITE_COLUMNS(world, id, transform.velocity, &velocity);
    pila_graph_toggle_hash(&world->state.graph, id);
    collider_of(world, id)->transform.velocity = velocity;
    pila_graph_toggle_hash(&world->state.graph, id);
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
    return padded_bounds(bounds_swept(contact_bounds(transform, world->metre), displacement),
                         transform->shape, displacement, world->metre);
}

/* After a body's pose or shape was set: the broad phase follows it, and its manifolds are outdated.
 */
INLINE void follow_edit(pila_world *world, uint32_t id) {
    if (!pila_info_has(pila_world_info(world, id), BODY_ENABLED)) return;
    const body_transform *transform = &collider_of(world, id)->transform;
    *bounds_of(world, id) = fresh_bounds(world, transform);
    PILA_N(tree_move_and_mend)(tree_of(world, id), id, *bounds_of(world, id));
    PILA_N(tree_refit_body)(tree_of(world, id), id);
    pila_graph_pend(&world->state.graph, id, BODY_EDITED);
}

INLINE void put_to_sleep(pila_world *world, uint32_t id) {
    write_velocity(world, id, motion_zero());
    pila_info_set(pila_world_info(world, id), BODY_AWAKE, false);
    pila_graph_pend(&world->state.graph, id, 0);
}

#endif
