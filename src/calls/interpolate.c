/* The interpolation pass for poses from any source. */
#include "draw/interpolate.h"

#include "kernels/kernels.h"
#include "names.h"

pila_status PILA_N(interpolate)(const PILA_N(interpolation) *job, pila_instance_buffer *buffer) {
    pila_call call = pila_call_begin(__func__);
    pila_interpolation begun;
    if (PILA_N(interpolation_begin)(&call, job, buffer, &begun)) {
        const pila_kernels *kernels = PILA_N(kernels_for)(begun.backend);
        pila_draw_target target = pila_drawing_target(&begun.drawing, job->alpha);
        kernels->draw->draw_columns(&begun.source, &target, &begun.drawing.box);
        pila_drawing_end(&begun.drawing);
    }
    return pila_call_end(&call);
}
