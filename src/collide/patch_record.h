/* A patch of points on a surface, as it waits from the planning of a step to its commit. */
#ifndef PILA_COLLIDE_PATCH_RECORD_H
#define PILA_COLLIDE_PATCH_RECORD_H

#include "collide/pair.h"

typedef struct patch_record {
    contact_points found;       /* in world axes, from the rider's centre and toward the surface */
    real friction, restitution; /* negative for those of the body */
    vec way;                    /* in 2D, the direction in which the chain runs */
} patch_record;

#endif
