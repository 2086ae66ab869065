/* The kernels that draw, for kernels/table.c. */
#include "draw/slot.h"

#define DRAW_KERNELS                                                                               \
    { .slot_size = FLOATS(slot) * sizeof(float) }
