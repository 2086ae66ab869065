/* Writing a world's instance group into the caller's buffer. */
#ifndef PILA_DRAW_WRITE_H
#define PILA_DRAW_WRITE_H

#include "base/workers.h"
#include "draw/groups.h"
#include "draw/kernels.h"

typedef struct pila_group_source {
    const pila_groups *groups;
    const pila_draw_kernels *kernels;
    pila_workers *workers; /* may be NULL */
    uint64_t world;        /* unique to the world */
    const float *extras;
    size_t extra_floats;
} pila_group_source;

/* All of write_instances but the check of the world. Safe from several threads at once. */
bool pila_draw_group(pila_call *call, const pila_group_source *source, uint32_t group, float alpha,
                     pila_instance_buffer *buffer);

#endif
