/* The fields of a body's definition that depend on the dimension, in 2D. */
#ifndef PILA_CALLS_DEF_FIELDS_H
#define PILA_CALLS_DEF_FIELDS_H

#include "bodies/columns.h"

#define KNOWN_LOCKS (PILA_LOCK_X | PILA_LOCK_Y | PILA_LOCK_TURN_Z)

/* There is no gyroscopic torque in 2D. */
INLINE bool is_gyroscopic(const pila2_body_def *def) { return (void)def, false; }
INLINE void set_gyroscopic(moments *own, bool on) { (void)own, (void)on; }
INLINE void describe_gyroscopic(pila2_body_def *def, moments own) { (void)def, (void)own; }

/* Nor are there products of inertia. */
INLINE float products_of(const pila2_body_def *def) { return (void)def, 0.0f; }
INLINE void set_products(pila2_body_def *def, float products) { (void)def, (void)products; }

#endif
