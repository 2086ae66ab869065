/* The instance matrices of a world's every group. */
#include "measure/instances.h"

#include "cli/fail.h"

#include <stdlib.h>
#include <string.h>

void *allocate_lines(size_t size) {
    const size_t line = 64, padded = (size / line + 1) * line;
    void *memory = aligned_alloc(line, padded);
    if (!memory) fail("out of memory");
    return memset(memory, 0, padded);
}

instances instances_create(const sim *sim) {
    instances instances = {.groups = allocate(sim->group_count, sizeof(pila_instance_buffer)),
                           .used = allocate(sim->group_count, sizeof(uint32_t))};
    for (uint32_t group = 0; group < sim->group_count; group++) {
        pila_instance_buffer *buffer = &instances.groups[group];
        must(SIM_CALL(sim, group_get_count, group, &buffer->capacity));
        buffer->capacity += sim->schedule.count;
        if (buffer->capacity == 0) continue;
        buffer->data = allocate_lines(buffer->capacity * pila_layout_size(buffer->layout));
        buffer->keeps_contents = true;
        instances.used[instances.used_count++] = group;
    }
    return instances;
}

void instances_free(instances *instances) {
    for (size_t i = 0; i < instances->used_count; i++)
        free(instances->groups[instances->used[i]].data);
    free(instances->groups);
    free(instances->used);
}

size_t instances_write(instances *instances, const sim *sim, float alpha) {
    size_t written = 0;
    for (size_t i = 0; i < instances->used_count; i++) {
        pila_instance_buffer *buffer = &instances->groups[instances->used[i]];
        must(SIM_CALL(sim, world_write_instances, instances->used[i], alpha, buffer));
        written += buffer->written;
    }
    return written;
}
