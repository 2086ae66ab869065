/* One 3D world behind calls that take only numbers, so that JavaScript need not know how any struct
 * is laid out. A call returns a pila_status, and puts its answers in a row of results, which
 * src/bridge.js reads in the same order.
 *
 * A definition is filled in field by field: `beginBody` resets it, an export such as
 * `body.friction` sets one option under its name in JavaScript, and `createBody` uses it. */
#ifndef PILA_WEB_BRIDGE_H
#define PILA_WEB_BRIDGE_H

#include <pila/pila.h>

#define EXPORT(name) __attribute__((export_name(name)))

#define OPTION(kind, name, field, type)                                                            \
    EXPORT(#kind "." #name) void set_##kind##_##name(type value) { (field) = value; }
#define VECTOR_OPTION(kind, name, field)                                                           \
    EXPORT(#kind "." #name) void set_##kind##_##name(float x, float y, float z) {                  \
        (field) = (pila_vec3){x, y, z};                                                            \
    }
#define ROTATION_OPTION(kind, name, field)                                                         \
    EXPORT(#kind "." #name) void set_##kind##_##name(float x, float y, float z, float w) {         \
        (field) = (pila_quat){x, y, z, w};                                                         \
    }

/* A parameter that is spread over several numbers, and the same gathered again. */
#define XYZ(v) float v##_x, float v##_y, float v##_z
#define XYZW(q) XYZ(q), float q##_w
#define VECTOR(v) ((pila_vec3){v##_x, v##_y, v##_z})
#define ROTATION(q) ((pila_quat){q##_x, q##_y, q##_z, q##_w})

extern pila3_world *world;
extern pila3_shape staged_shape;        /* for the next body, part or query */
extern pila_query_filter staged_filter; /* for the next query or character */

/* From a handle as JavaScript holds it. */
pila_body body_of(uint64_t handle);
pila_joint joint_of(uint64_t handle);

void put_number(double number);
void put_vector(pila_vec3 vector);
void put_pose(pila_vec3 position, pila_quat rotation);
void put_address(const void *address);
void put_bits(uint64_t bits);
void put_body(pila_body body);
void put_joint(pila_joint joint);

/* Ends a call that fills the caller's list. One that was too small is no failure: JavaScript sees
 * the count, and calls again with more room. */
pila_status put_count(pila_status status, size_t count);

/* Turns the handles of a list that was filled into those that JavaScript holds. */
pila_status put_bodies(pila_status status, const pila_body_list *list);
pila_status put_joints(pila_status status, pila_joint *joints, size_t capacity, size_t count);

#endif
