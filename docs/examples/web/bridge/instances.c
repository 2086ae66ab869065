/* The instances of meshes: a group for each, with its matrices in this memory. */
#include "bridge.h"

#include <stdlib.h>

enum { RANGES = 8, MATRIX_FLOATS = 16 };

typedef struct group {
    pila_instance_buffer buffer;
    pila_range ranges[RANGES];
    bool *awake;
} group;

/* Gives the addresses of the group, its matrices and the flags of `readAwake`: zeros if there is no
 * memory. */
EXPORT("createGroup") pila_status create_group(size_t capacity, float mesh_radius) {
    group *made = malloc(sizeof *made);
    float *matrices = calloc(capacity, MATRIX_FLOATS * sizeof(float));
    bool *awake = calloc(capacity, sizeof *awake);
    if (made && matrices && awake) {
        made->awake = awake;
        made->buffer = (pila_instance_buffer){.data = matrices,
                                              .capacity = capacity,
                                              .keeps_contents = true,
                                              .ranges = made->ranges,
                                              .range_capacity = RANGES,
                                              .mesh_radius = mesh_radius};
    } else {
        free(made), free(matrices), free(awake);
        made = NULL, matrices = NULL, awake = NULL;
    }
    put_address(made);
    put_address(matrices);
    put_address(awake);
    return PILA_OK;
}

EXPORT("countGroup") pila_status count_group(uint32_t index) {
    size_t count = 0;
    pila_status status = pila3_group_get_count(world, index, &count);
    put_number(count);
    return status;
}

/* Gives the count of instances, two corners, the count of ranges, and each range. */
EXPORT("writeGroup") pila_status write_group(group *into, uint32_t index, float alpha) {
    pila_instance_buffer *buffer = &into->buffer;
    pila_status status = pila3_world_write_instances(world, index, alpha, buffer);
    put_number(buffer->count);
    put_vector(buffer->lower);
    put_vector(buffer->upper);
    put_number(buffer->range_count);
    for (size_t i = 0; i < buffer->range_count; i++) {
        put_number(buffer->ranges[i].first);
        put_number(buffer->ranges[i].count);
    }
    return status;
}

EXPORT("findBody") pila_status find_body(uint32_t index, uint32_t slot) {
    pila_body body = {0};
    pila_status status = pila3_group_get_body(world, index, slot, &body);
    put_body(body);
    return status;
}

/* Gives the count of flags. */
EXPORT("readAwake") pila_status read_awake(group *into, uint32_t index) {
    size_t count = 0;
    pila_status status = pila3_group_get_count(world, index, &count);
    for (uint32_t slot = 0; status == PILA_OK && slot < count; slot++) {
        pila_body body = {0};
        pila3_body_state state = {0};
        status = pila3_group_get_body(world, index, slot, &body);
        if (status == PILA_OK) status = pila3_body_get_state(world, body, &state);
        into->awake[slot] = state.awake;
    }
    put_number(count);
    return status;
}
