/* Handles. One holds, from its high bits to its low, a tag of its world, a generation, and an id.
 */
#ifndef PILA_WORLD_HANDLES_H
#define PILA_WORLD_HANDLES_H

#include "world/world.h"

enum { HANDLE_ID_BITS = 24, HANDLE_GENERATION_BITS = 24 };

static inline uint32_t pila_handle_id(pila_body body) {
    return (uint32_t)body.id & first_bits(HANDLE_ID_BITS);
}

static inline pila_body pila_handle_of(const pila_world *world, uint32_t id) {
    uint64_t owner =
        world->serial << HANDLE_GENERATION_BITS | pila_world_info(world, id)->generation;
    return (pila_body){owner << HANDLE_ID_BITS | id};
}

/* One that names no body, since no generation is zero. */
static inline pila_body pila_stale_handle(const pila_world *world, uint32_t id) {
    return (pila_body){world->serial << (HANDLE_GENERATION_BITS + HANDLE_ID_BITS) | id};
}

static inline bool pila_handle_is_live(const pila_world *world, pila_body body) {
    uint32_t id = pila_handle_id(body);
    return id != world->state.joints.anchor && id < world->state.graph.store.infos.count &&
           pila_world_is_live(world, id) && pila_handle_of(world, id).id == body.id;
}

/* A generation that this id has not had, and that is not zero. */
static inline uint32_t pila_handle_next_generation(pila_indices *generations, uint32_t id) {
    if (id == generations->count) generations->at[generations->count++] = 0;
    return generations->at[id] = generations->at[id] % first_bits(HANDLE_GENERATION_BITS) + 1;
}

static inline bool pila_refuse_handle(pila_call *call, const pila_world *world, const char *field,
                                      uint64_t id, const char *none) {
    bool ours =
        (uint16_t)(id >> (HANDLE_ID_BITS + HANDLE_GENERATION_BITS)) == (uint16_t)world->serial;
    return pila_fail(call, PILA_ERROR_HANDLE, "%s is 0x%llx, %s", field, (unsigned long long)id,
                     id == 0 ? none
                     : ours  ? "which was destroyed or never created"
                             : "which is not of this world");
}

static inline bool pila_check_handle(pila_call *call, const pila_world *world, const char *field,
                                     pila_body body) {
    return pila_handle_is_live(world, body) ||
           pila_refuse_handle(call, world, field, body.id, "which names no body");
}

/* ---- Those of joints are made the same way. ---- */

static inline uint32_t pila_joint_index(pila_joint joint) {
    return (uint32_t)joint.id & first_bits(HANDLE_ID_BITS);
}

static inline pila_joint pila_joint_handle(const pila_world *world, uint32_t index) {
    uint64_t owner = world->serial << HANDLE_GENERATION_BITS |
                     pila_joint_at(&world->state.joints, index)->generation;
    return (pila_joint){owner << HANDLE_ID_BITS | index};
}

static inline bool pila_joint_is_live(const pila_world *world, pila_joint joint) {
    const pila_joints *joints = &world->state.joints;
    uint32_t index = pila_joint_index(joint);
    return index < joints->edges.items.count &&
           !pila_link_is_free(&pila_joint_at(joints, index)->link) &&
           pila_joint_handle(world, index).id == joint.id;
}

static inline bool pila_check_joint(pila_call *call, const pila_world *world, const char *field,
                                    pila_joint joint) {
    return pila_joint_is_live(world, joint) ||
           pila_refuse_handle(call, world, field, joint.id, "which names no joint");
}

/* Zero for the world. */
static inline pila_body pila_jointed_body(const pila_world *world, const pila_joint_item *joint,
                                          int side) {
    return joint->link.bodies[side] == world->state.joints.anchor
               ? (pila_body){0}
               : pila_handle_of(world, joint->link.bodies[side]);
}

#endif
