/* The public interface in 2D, for sources that are compiled once for each dimension. */
#ifndef PILA_SPACE_NAMES_H
#define PILA_SPACE_NAMES_H

#include <pila/common.h>

/* PILA_N(world_step) is pila2_world_step. */
#define PILA_N(name) pila2_##name

typedef pila_vec2 public_vec;
typedef float public_spin;
typedef float public_rotation;

#endif
