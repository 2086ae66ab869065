/* The instance matrices of a world's every group, as a renderer would hold them. */
#ifndef BENCH_MEASURE_INSTANCES_H
#define BENCH_MEASURE_INSTANCES_H

#include "scenes/sim.h"

/* Packed 4 x 4 matrices, by columns. */
typedef struct instances {
    pila_instance_buffer *groups; /* one for each of the world's `group_count` */
    uint32_t *used;               /* the numbers of those that have room for any body */
    size_t used_count;
} instances;

/* With room for the bodies that the world has now, and for any that its scene will add. */
instances instances_create(const sim *sim);
void instances_free(instances *instances);

/* Writes what has changed since the last call, and returns how many instances that was. */
size_t instances_write(instances *instances, const sim *sim, float alpha);

/* Memory for `free` that starts on a cache line, as a mapped buffer does. It is already paged in.
 */
void *allocate_lines(size_t size);

#endif
