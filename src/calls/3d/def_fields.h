/* The fields of a body's definition that depend on the dimension, in 3D. */
#ifndef PILA_CALLS_DEF_FIELDS_H
#define PILA_CALLS_DEF_FIELDS_H

#include "bodies/columns.h"

#define KNOWN_LOCKS 63u

INLINE bool is_gyroscopic(const pila3_body_def *def) { return def->gyroscopic; }
INLINE void set_gyroscopic(moments *own, bool on) { own->gyroscopic = on; }
INLINE void describe_gyroscopic(pila3_body_def *def, moments own) {
    def->gyroscopic = is_set(own.gyroscopic);
}

INLINE pila_vec3 products_of(const pila3_body_def *def) { return def->inertia_products; }
INLINE void set_products(pila3_body_def *def, pila_vec3 products) {
    def->inertia_products = products;
}

#endif
