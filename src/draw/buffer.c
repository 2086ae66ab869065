/* Checking an instance buffer, and keeping its history. */
#include "draw/buffer.h"

#include <math.h>
#include <string.h>

/* Of the origin and the mesh radius: well inside the range of a float. */
#define MAX_DRAWN_LENGTH 1e30

/* Output larger than this is written past the cache: it would be evicted before it is read, and
 * would only evict its own input. */
#define LARGE_BYTES ((size_t)4 << 20)

/* What must be unchanged since the last write for a buffer's contents to be kept. It has no
 * padding, and a zeroed one matches no write. */
typedef struct write_key {
    uint64_t world, data, capacity, stride;
    uint64_t origin_bits[3];
    uint32_t group, layout, axes, mesh_radius_bits;
} write_key;

typedef struct history {
    write_key key;
    uint64_t seen;
    pila_draw_box box;
} history;

_Static_assert(sizeof(history) <= sizeof((pila_instance_buffer *)0)->history, "history must fit");

size_t pila_layout_size(pila_layout layout) {
    switch (layout) {
    case PILA_LAYOUT_MAT4_COLUMNS:
    case PILA_LAYOUT_MAT4_ROWS: return 16 * sizeof(float);
    case PILA_LAYOUT_MAT3X4_ROWS:
    case PILA_LAYOUT_MAT3X4_COLUMNS: return 12 * sizeof(float);
    case PILA_LAYOUT_MAT2X4_ROWS: return 8 * sizeof(float);
    case PILA_LAYOUT_TRS: return 10 * sizeof(float);
    }
    return 0;
}

void pila_instance_buffer_invalidate(pila_instance_buffer *buffer) {
    if (buffer) memset(buffer->history, 0, sizeof buffer->history);
}

static size_t stride_of(const pila_instance_buffer *buffer) {
    return buffer->stride ? buffer->stride : pila_layout_size(buffer->layout);
}

bool pila_check_stride(pila_call *call, const char *field, size_t stride, size_t count) {
    if (stride % sizeof(float))
        return pila_fail(call, PILA_ERROR_ARGUMENT, "%s is %llu bytes, and must be a multiple of 4",
                         field, (unsigned long long)stride);
    return pila_stride_fits(stride, count) ||
           pila_fail(call, PILA_ERROR_ARGUMENT, "%s is %llu bytes, too far apart for %llu items",
                     field, (unsigned long long)stride, (unsigned long long)count);
}

bool pila_check_float_aligned(pila_call *call, const char *field, const void *pointer) {
    return (uintptr_t)pointer % sizeof(float) == 0 ||
           pila_fail(call, PILA_ERROR_ARGUMENT, "%s is not aligned to 4 bytes", field);
}

static bool check_spacing(pila_call *call, const pila_instance_buffer *buffer, size_t count) {
    size_t size = pila_layout_size(buffer->layout);
    if (stride_of(buffer) < size)
        return pila_fail(call, PILA_ERROR_ARGUMENT,
                         "buffer.stride is %u bytes, and an instance in this layout takes %u",
                         (unsigned)buffer->stride, (unsigned)size);
    return pila_check_stride(call, "buffer.stride", stride_of(buffer), count);
}

static bool check_fields(pila_call *call, const pila_instance_buffer *buffer, size_t count) {
    return pila_check_between(call, "buffer.layout", (int)buffer->layout, PILA_LAYOUT_MAT4_COLUMNS,
                              PILA_LAYOUT_TRS) &&
           check_spacing(call, buffer, count) &&
           pila_check_array(call, "buffer.data", buffer->data, buffer->capacity) &&
           pila_check_float_aligned(call, "buffer.data", buffer->data) &&
           pila_check_array(call, "buffer.ranges", buffer->ranges, buffer->range_capacity) &&
           pila_check_signed(call, "buffer.origin[0]", buffer->origin[0], MAX_DRAWN_LENGTH) &&
           pila_check_signed(call, "buffer.origin[1]", buffer->origin[1], MAX_DRAWN_LENGTH) &&
           pila_check_signed(call, "buffer.origin[2]", buffer->origin[2], MAX_DRAWN_LENGTH) &&
           pila_check_not_negative(call, "buffer.mesh_radius", buffer->mesh_radius,
                                   MAX_DRAWN_LENGTH);
}

bool pila_check_buffer(pila_call *call, pila_instance_buffer *buffer, size_t count) {
    if (!pila_check_pointer(call, "buffer", buffer) || !check_fields(call, buffer, count))
        return false;
    buffer->count = count;
    return pila_check_capacity(call, "buffer.capacity", buffer->capacity, count);
}

pila_draw_box pila_draw_box_empty(void) {
    return (pila_draw_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

pila_drawing pila_drawing_begin(pila_instance_buffer *buffer, uint64_t world, uint32_t group,
                                int axes, size_t count) {
    return (pila_drawing){.buffer = buffer,
                          .world = world,
                          .group = group,
                          .axes = axes,
                          .count = count,
                          .ranges = pila_ranges_of(buffer),
                          .box = pila_draw_box_empty()};
}

static write_key key_of(const pila_drawing *drawing) {
    const pila_instance_buffer *buffer = drawing->buffer;
    write_key key = {.world = drawing->world,
                     .data = (uintptr_t)buffer->data,
                     .capacity = buffer->capacity,
                     .stride = stride_of(buffer),
                     .group = drawing->group,
                     .layout = (uint32_t)buffer->layout,
                     .axes = (uint32_t)drawing->axes};
    memcpy(key.origin_bits, buffer->origin, sizeof key.origin_bits);
    memcpy(&key.mesh_radius_bits, &buffer->mesh_radius, sizeof key.mesh_radius_bits);
    return key;
}

bool pila_drawing_resume(pila_drawing *drawing) {
    write_key key = key_of(drawing);
    history last;
    memcpy(&last, drawing->buffer->history, sizeof last);
    if (memcmp(&key, &last.key, sizeof key) != 0) return false;
    drawing->seen = last.seen;
    drawing->box = last.box;
    return true;
}

pila_draw_target pila_drawing_target(const pila_drawing *drawing, float alpha) {
    const pila_instance_buffer *buffer = drawing->buffer;
    size_t size = pila_layout_size(buffer->layout), stride = stride_of(buffer);
    pila_draw_target target = {.data = buffer->data,
                               .floats = size / sizeof(float),
                               .stride = stride / sizeof(float),
                               .layout = buffer->layout,
                               .is_large = drawing->written >= LARGE_BYTES / size,
                               .alpha = alpha,
                               .mesh_radius = buffer->mesh_radius};
    for (int axis = 0; axis < drawing->axes; axis++) {
        target.has_origin |= buffer->origin[axis] != 0;
        target.origin[axis] = (float)buffer->origin[axis];
        target.origin_remainder[axis] = (float)(buffer->origin[axis] - target.origin[axis]);
    }
    return target;
}

/* Adding zero turns -0 into 0: which of the two was met first depends on the lanes. */
static pila_vec3 corner_of(const float *corner) {
    return (pila_vec3){corner[0] + 0.0f, corner[1] + 0.0f, corner[2] + 0.0f};
}

static void report_box(const pila_drawing *drawing) {
    pila_instance_buffer *buffer = drawing->buffer;
    pila_draw_box box = drawing->box;
    /* A 2D instance leaves the z of its mesh as it is. */
    if (drawing->axes == 2) pila_draw_box_grow(&box, 2, -buffer->mesh_radius, buffer->mesh_radius);
    for (int axis = 0; axis < 3; axis++)
        if (box.lower[axis] > box.upper[axis]) box = (pila_draw_box){{0}, {0}};
    buffer->lower = corner_of(box.lower);
    buffer->upper = corner_of(box.upper);
}

void pila_drawing_end(pila_drawing *drawing) {
    pila_instance_buffer *buffer = drawing->buffer;
    buffer->written = drawing->written;
    buffer->range_count = pila_ranges_finish(&drawing->ranges);
    if (buffer->mesh_radius > 0) report_box(drawing);
    history now = {key_of(drawing), drawing->seen, drawing->box};
    memcpy(buffer->history, &now, sizeof now);
}
