/* A body's build: its shape, its mass and the frame that follows from them.
 *
 * A dynamic body is simulated at its centre of mass and in its principal axes, so that its inertia
 * is diagonal. A kinematic one turns about its origin. A static one takes the frame that its shape
 * fits best. The calls convert between that frame and the origin, which is all that the caller
 * sees. */
#ifndef PILA_CALLS_BUILD_H
#define PILA_CALLS_BUILD_H

#include "calls/mass.h"

/* A shape in some frame. */
typedef struct framed_shape {
    pose frame; /* in the shape's axes */
    rounded_box box;
    int kind;    /* as the narrow phase sees it */
    bool placed; /* it is more than that box, or has a material of its own */
    pila_extra extra;
} framed_shape;

void PILA_N(frame_shape)(const checked_shape *shape, pose frame, framed_shape *framed);

typedef struct body_build {
    mass_properties mass;
    framed_shape shape;
    float thickness;
    bool needs_extra, is_belt;
} body_build;

/* Checks a definition's shape, mass and surface, for its type. */
bool PILA_N(check_build)(world_call *on, const body_def *def, body_build *build);

/* The type, and the fields that a build comes from, as the caller gave them for the call's body. */
body_def PILA_N(given_build)(const world_call *on);

/* Makes room for a body that has no extra yet. */
INLINE bool reserve_build(const world_call *on, const body_build *build) {
    return !build->needs_extra ||
           pila_extras_reserve(&graph_of(on)->store.extras, &on->world->memory);
}

/* Stores all of it but the box, and leaves the transform and the slot to the caller. */
void PILA_N(write_build)(const world_call *on, const body_build *build);

/* What the slot of the call's body holds as its `origin`. */
INLINE float drawn_origin(const world_call *on) {
    return same_pose(origin_in_frame(on->world, on->id), pose_identity())
               ? 0
               : collider_of(on->world, on->id)->extra;
}

/* Checks all of a definition but its pose and velocity. */
bool PILA_N(check_traits)(world_call *on, const body_def *def, body_build *build);

/* Writes the call's body, whose id is new. It is in neither the broad phase nor a group yet. */
void PILA_N(write_body)(const world_call *on, const body_def *def, const body_build *build,
                        const body_transform *transform);

/* NULL once it has failed the call. */
pila_world *PILA_N(create_world)(world_call *on, const PILA_N(world_def) *def);

/* Makes the hidden body to which joints with the world are fixed. */
bool PILA_N(create_anchor)(world_call *on);

#endif
