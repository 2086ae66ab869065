/* A world as the collision of riders reads it. For code compiled at one lane. */
#ifndef PILA_WORLD_RIDERS_H
#define PILA_WORLD_RIDERS_H

#include "collide/rider.h"
#include "world/world.h"

INLINE rider_context rider_context_of(const pila_world *world) {
    const pila_state *state = &world->state;
    return (rider_context){
        &state->graph.store,      &state->broad,          &state->joints, world->kernels->broad,
        world->kernels->surfaces, world->kernels->riders, world->metre};
}

#endif
