/* The public interface in 3D, for sources that are compiled once for each dimension. */
#ifndef PILA_SPACE_NAMES_H
#define PILA_SPACE_NAMES_H

#include <pila/common.h>

/* PILA_N(world_step) is pila3_world_step. */
#define PILA_N(name) pila3_##name

typedef pila_vec3 public_vec;
typedef pila_vec3 public_spin;
typedef pila_quat public_rotation;

#endif
