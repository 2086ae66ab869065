/* The kernels that draw, for kernels/table.c. */
#include "draw/from_columns.inc"
#include "draw/from_slots.inc"

#define DRAW_KERNELS                                                                               \
    {                                                                                              \
        .slot_size = FLOATS(slot) * sizeof(float), .axes = AXES, .draw_slots = draw_slots,         \
        .draw_columns = draw_columns                                                               \
    }
