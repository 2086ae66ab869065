/* The translation unit of the kernels that draw. */
#include "draw/from_columns.inc"
#include "draw/from_slots.inc"
#include "lanes/unit.h"

const pila_draw_kernels KERNEL_UNIT(draw) = {.slot_size = FLOATS(slot) * sizeof(float),
                                             .axes = AXES,
                                             .draw_slots = draw_slots,
                                             .draw_columns = draw_columns};
