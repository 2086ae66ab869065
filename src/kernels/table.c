/* Gathers every kernel into one table. It is compiled once for each dimension and width. */
#include "kernels/kernels.h"

#include "draw/kernels.inc"

const pila_kernels PILA_KERNEL_TABLE = {
    .lanes = LANES,
    .draw = DRAW_KERNELS,
};
