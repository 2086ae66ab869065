/* Capturing a world, and taking it back to a capture. */
#ifndef PILA_WORLD_SNAPSHOT_H
#define PILA_WORLD_SNAPSHOT_H

#include <pila/snapshot.h>

#include "world/world.h"

bool pila_snapshot_capture(pila_call *call, const pila_world *world, pila_snapshot **snapshot);
bool pila_snapshot_restore(pila_call *call, pila_world *world, const pila_snapshot *snapshot);

#endif
