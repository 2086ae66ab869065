/* What pila*_interpolate shares with its reference: the checks, and the report in the buffer. */
#ifndef PILA_DRAW_INTERPOLATE_H
#define PILA_DRAW_INTERPOLATE_H

#include <pila/interpolate.h>

#include "draw/buffer.h"

typedef struct pila_interpolation {
    pila_draw_columns source;
    pila_backend backend;
    pila_drawing drawing;
} pila_interpolation;

/* Checks the job and the buffer. The caller then draws, and calls pila_drawing_end. */
bool pila3_interpolation_begin(pila_call *call, const pila3_interpolation *job,
                               pila_instance_buffer *buffer, pila_interpolation *begun);
bool pila2_interpolation_begin(pila_call *call, const pila2_interpolation *job,
                               pila_instance_buffer *buffer, pila_interpolation *begun);

#endif
