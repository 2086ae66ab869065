/* The caller's instance buffer: its checks, what it remembers, and what a write reports in it. */
#ifndef PILA_DRAW_BUFFER_H
#define PILA_DRAW_BUFFER_H

#include "base/call.h"
#include "draw/kernels.h"
#include "draw/ranges.h"

/* One write to a buffer, from any source. */
typedef struct pila_drawing {
    pila_instance_buffer *buffer;
    uint64_t world;
    uint32_t group; /* NONE for another engine's poses */
    int axes;
    size_t count, written;
    uint64_t seen; /* the stamp that the buffer is up to date with */
    pila_ranges ranges;
    pila_draw_box box;
} pila_drawing;

/* If only the capacity is wrong, `count` is left in the buffer. */
bool pila_check_buffer(pila_call *call, pila_instance_buffer *buffer, size_t count);

/* A stride in bytes: 0, or a whole number of floats that `count` items cannot overflow. */
static inline bool pila_stride_fits(size_t stride, size_t count) {
    return stride % sizeof(float) == 0 && stride <= PTRDIFF_MAX / (count ? count : 1);
}

bool pila_check_stride(pila_call *call, const char *field, size_t stride, size_t count);
bool pila_check_float_aligned(pila_call *call, const char *field, const void *pointer);

pila_draw_box pila_draw_box_empty(void);

/* Starts with nothing written and an empty box. */
pila_drawing pila_drawing_begin(pila_instance_buffer *buffer, uint64_t world, uint32_t group,
                                int axes, size_t count);

/* If the buffer's last write had the same source and settings, carries on from its bounds and
 * stamp. Otherwise returns false, and the write must be a full one. */
bool pila_drawing_resume(pila_drawing *drawing);

/* `written` must be known by now. */
pila_draw_target pila_drawing_target(const pila_drawing *drawing, float alpha);

/* Fills the buffer's outputs and its history. */
void pila_drawing_end(pila_drawing *drawing);

#endif
