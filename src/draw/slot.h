/* What a slot of an instance group holds. A step writes both poses of each body that it moves. */
#ifndef PILA_DRAW_SLOT_H
#define PILA_DRAW_SLOT_H

#include "space/space.h"

typedef struct slot_path {
    pose previous, current;
    vec previous_remainder, current_remainder; /* the rounding error of each position */
} slot_path;

typedef struct slot {
    slot_path path;
    vec scale;
    union {
        real origin; /* the index of the body's extra if its origin is not its frame, else 0 */
        real padded[4 - AXES];
    };
} slot;

#endif
