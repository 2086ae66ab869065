/* What a slot of an instance group holds. A step writes the path of each body that it moves. */
#ifndef PILA_DRAW_SLOT_H
#define PILA_DRAW_SLOT_H

#include "space/space.h"

typedef struct slot_path {
    pose previous, current;
    vec previous_remainder, current_remainder; /* what rounding took from each position */
} slot_path;

typedef struct slot {
    slot_path path;
    vec scale;
    real spare[4 - AXES];
} slot;

#endif
