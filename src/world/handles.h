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

static inline bool pila_handle_is_live(const pila_world *world, pila_body body) {
    uint32_t id = pila_handle_id(body);
    return id < world->state.graph.store.infos.count && pila_world_is_live(world, id) &&
           pila_handle_of(world, id).id == body.id;
}

/* A generation that this id has not had, and that is not zero. */
static inline uint32_t pila_handle_next_generation(pila_world *world, uint32_t id) {
    pila_indices *generations = &world->generations;
    if (id == generations->count) generations->at[generations->count++] = 0;
    return generations->at[id] = generations->at[id] % first_bits(HANDLE_GENERATION_BITS) + 1;
}

static inline bool pila_check_handle(pila_call *call, const pila_world *world, const char *field,
                                     pila_body body) {
    if (pila_handle_is_live(world, body)) return true;
    bool ours =
        (uint16_t)(body.id >> (HANDLE_ID_BITS + HANDLE_GENERATION_BITS)) == (uint16_t)world->serial;
    return pila_fail(call, PILA_ERROR_HANDLE, "%s is 0x%llx, %s", field,
                     (unsigned long long)body.id,
                     body.id == 0 ? "which names no body"
                     : ours       ? "which was destroyed or never created"
                                  : "which is not of this world");
}

#endif
