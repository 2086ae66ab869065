/* Guarded instance buffers, and each layout spelled out entry by entry. */
#include "draw/canvas.h"

#include <stdlib.h>
#include <string.h>

enum { GUARD = 0xa5, GUARD_BYTES = 128, LINE_BYTES = 64 };

/* Each entry as row and column of the 4x4 matrix. */
static const char *const entries_of[] = {
    [PILA_LAYOUT_MAT4_COLUMNS] = "00 10 20 30 01 11 21 31 02 12 22 32 03 13 23 33 ",
    [PILA_LAYOUT_MAT4_ROWS] = "00 01 02 03 10 11 12 13 20 21 22 23 30 31 32 33 ",
    [PILA_LAYOUT_MAT3X4_ROWS] = "00 01 02 03 10 11 12 13 20 21 22 23 ",
    [PILA_LAYOUT_MAT3X4_COLUMNS] = "00 10 20 01 11 21 02 12 22 03 13 23 ",
    [PILA_LAYOUT_MAT2X4_ROWS] = "00 01 02 03 10 11 12 13 ",
    [PILA_LAYOUT_TRS] = "03 13 23 "};

static size_t size_of(const canvas *sheet) { return pila_layout_size(sheet->buffer.layout); }

static size_t stride_of(const canvas *sheet) {
    return sheet->buffer.stride ? sheet->buffer.stride : size_of(sheet);
}

canvas new_canvas(size_t capacity, pila_layout layout, int gap, int skew) {
    canvas sheet = {.buffer = {.capacity = capacity, .layout = layout}};
    if (gap) sheet.buffer.stride = size_of(&sheet) + (size_t)gap * sizeof(float);
    sheet.bytes = capacity * stride_of(&sheet) + 2 * (GUARD_BYTES + LINE_BYTES);
    sheet.memory = malloc(sheet.bytes);
    assert_that(sheet.memory);
    size_t to_line = LINE_BYTES - (uintptr_t)sheet.memory % LINE_BYTES;
    sheet.buffer.data = sheet.memory + to_line + GUARD_BYTES + (size_t)skew * sizeof(float);
    blank_canvas(&sheet);
    return sheet;
}

canvas random_canvas(rng *random, size_t capacity) {
    pila_layout layout = (pila_layout)random_below(random, LAYOUTS);
    int gap = random_chance(random, 0.5) ? 0 : random_below(random, 9);
    return new_canvas(capacity, layout, gap, random_below(random, 16));
}

canvas plain_canvas_like(const canvas *other) {
    canvas sheet = new_canvas(other->buffer.capacity, other->buffer.layout, 0, 0);
    memcpy(sheet.buffer.origin, other->buffer.origin, sizeof sheet.buffer.origin);
    sheet.buffer.mesh_radius = other->buffer.mesh_radius;
    return sheet;
}

void end_canvas(canvas *sheet) { free(sheet->memory); }

float *instance_at(const canvas *sheet, size_t slot) {
    return (float *)sheet->buffer.data + slot * stride_of(sheet) / sizeof(float);
}

vec translation_at(const canvas *sheet, size_t slot) {
    const float *value = instance_at(sheet, slot);
    vec translation = ZERO;
    for (const char *entry = entries_of[sheet->buffer.layout]; *entry; entry += 3, value++)
        if (entry[1] == '3' && entry[0] != '3') translation.at[entry[0] - '0'] = *value;
    return translation;
}

void blank_canvas(canvas *sheet) { memset(sheet->memory, GUARD, sheet->bytes); }

static bool is_guard(const void *from, const void *end) {
    for (const unsigned char *byte = from; byte < (const unsigned char *)end; byte++)
        if (*byte != GUARD) return false;
    return true;
}

bool is_blank(const canvas *sheet, size_t slot) {
    return is_guard(instance_at(sheet, slot), (char *)instance_at(sheet, slot) + size_of(sheet));
}

void assert_guards_hold(const canvas *sheet, size_t count) {
    assert_that(is_guard(sheet->memory, sheet->buffer.data));
    for (size_t slot = 0; slot < count; slot++)
        assert_that(is_guard((char *)instance_at(sheet, slot) + size_of(sheet),
                             instance_at(sheet, slot + 1)));
    assert_that(is_guard(instance_at(sheet, count), sheet->memory + sheet->bytes));
}

static bool same_bytes(const void *a, const void *b, size_t size) { return !memcmp(a, b, size); }

void assert_same_instances(const canvas *a, const canvas *b) {
    assert_count(a->buffer.count, b->buffer.count);
    for (size_t slot = 0; slot < a->buffer.count; slot++)
        if (!same_bytes(instance_at(a, slot), instance_at(b, slot), size_of(a)))
            fail_at(__FILE__, __LINE__, "the bits of instance %u differ", (unsigned)slot);
}

void assert_same_bounds(const canvas *a, const canvas *b) {
    assert_that(same_bytes(&a->buffer.lower, &b->buffer.lower, sizeof(pila_vec3)));
    assert_that(same_bytes(&a->buffer.upper, &b->buffer.upper, sizeof(pila_vec3)));
}

static void assert_rotation_and_scale(const float *parts, transform expected) {
    quat drawn = {xyz(parts[0], parts[1], parts[2]), parts[3]};
    assert_below(angle_between(drawn, expected.rotation), 3e-6);
    assert_near(hypot(length(drawn.axis), drawn.w), 1, 1e-6);
    assert_vec_near(xyz(parts[4], parts[5], parts[6]), expected.scale, 1e-6);
}

void assert_placed(const canvas *sheet, size_t slot, transform expected,
                   double position_tolerance) {
    const double *origin = sheet->buffer.origin;
    vec columns[4] = {rotate(expected.rotation, along_x(expected.scale.x)),
                      rotate(expected.rotation, along_y(expected.scale.y)),
                      rotate(expected.rotation, along_z(expected.scale.z)),
                      minus(expected.position, in_space(xyz(origin[0], origin[1], origin[2])))};
    const float *value = instance_at(sheet, slot);
    for (const char *entry = entries_of[sheet->buffer.layout]; *entry; entry += 3, value++) {
        int row = entry[0] - '0', column = entry[1] - '0';
        if (row == 3)
            assert_count(*value, column == 3);
        else
            assert_near(*value, columns[column].at[row],
                        column == 3 ? position_tolerance : 3e-6 * length(columns[column]));
    }
    if (sheet->buffer.layout == PILA_LAYOUT_TRS) assert_rotation_and_scale(value, expected);
}

bool ranges_cover(const pila_instance_buffer *buffer, size_t slot) {
    bool covered = false;
    assert_that(buffer->range_count <= buffer->range_capacity);
    for (size_t i = 0, end = 0; i < buffer->range_count; i++) {
        pila_range range = buffer->ranges[i];
        assert_that(range.count > 0 && (i == 0 || range.first > end));
        end = range.first + range.count;
        assert_that(end <= buffer->count);
        covered |= slot >= range.first && slot < end;
    }
    return covered;
}

transform transform_between(transform previous, transform current, double alpha) {
    quat turn = compose(current.rotation, inverse(previous.rotation));
    double angle = angle_between(current.rotation, previous.rotation);
    if (length(turn.axis) > 0)
        current.rotation = compose(turn_about(unit(turn.axis), copysign(angle * alpha, turn.w)),
                                   previous.rotation);
    current.position = moved(previous.position, minus(current.position, previous.position), alpha);
    return current;
}

vec random_scale(rng *random) {
    vec scale = xyz(1, 1, 1);
    for (int axis = 0; axis < DIMENSIONS; axis++) {
        scale.at[axis] = (float)random_magnitude(random, 0.1, 4);
        if (random_chance(random, 0.1)) scale.at[axis] *= -1;
    }
    return scale;
}
