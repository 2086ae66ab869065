/* The table of kernels for one dimension and one back end. */
#ifndef PILA_KERNELS_KERNELS_H
#define PILA_KERNELS_KERNELS_H

#include <pila/common.h>

#include "draw/kernels.h"

typedef struct pila_kernels {
    uint32_t lanes;
    pila_draw_kernels draw;
} pila_kernels;

/* `backend` has passed pila_check_backend. */
const pila_kernels *pila3_kernels_for(pila_backend backend);
const pila_kernels *pila2_kernels_for(pila_backend backend);

#endif
