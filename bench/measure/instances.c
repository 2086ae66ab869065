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
    instances instances = {0};
    for (uint32_t group = 0; group < sim->group_count; group++) {
        pila_instance_buffer *buffer = &instances.groups[group];
        must(SIM_CALL(sim, group_get_count, group, &buffer->capacity));
        buffer->capacity += sim->schedule.count;
        buffer->data = allocate_lines(buffer->capacity * pila_layout_size(buffer->layout));
        buffer->keeps_contents = true;
    }
    return instances;
}

void instances_free(instances *instances) {
    for (int group = 0; group < SIM_GROUP_COUNT; group++) free(instances->groups[group].data);
}

size_t instances_write(instances *instances, const sim *sim, float alpha) {
    size_t written = 0;
    for (uint32_t group = 0; group < sim->group_count; group++) {
        pila_instance_buffer *buffer = &instances->groups[group];
        if (buffer->capacity == 0) continue;
        must(SIM_CALL(sim, world_write_instances, group, alpha, buffer));
        written += buffer->written;
    }
    return written;
}
