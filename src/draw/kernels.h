/* The kernels that draw. */
#ifndef PILA_DRAW_KERNELS_H
#define PILA_DRAW_KERNELS_H

#include <stddef.h>

typedef struct pila_draw_kernels {
    size_t slot_size;
} pila_draw_kernels;

#endif
