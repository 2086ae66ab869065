/* Takes a chunk of instances at a time into the caller's buffer.
 *
 * A chunk is packed in the cache, then copied out in rising order. That suits the write-combined
 * memory of a GPU, and lets one kernel serve every stride, alignment and tail. Where no buffer can
 * be such memory, instances are packed in place. */
#ifndef PILA_DRAW_WRITER_H
#define PILA_DRAW_WRITER_H

#include <math.h>
#include <string.h>

#include "draw/blend.h"
#include "draw/kernels.h"
#include "draw/layouts.h"
#include "stream.h"

/* Each stage runs over a whole chunk, so that the CPU overlaps the latencies of several bundles. */
#define CHUNK (4 * BLOCK)
#define LINE_FLOATS 16 /* in a cache line */

#if defined(__wasm__)
#define MAPS_DEVICES false
#else
#define MAPS_DEVICES true
#endif

typedef struct instance_writer {
    /* The end of the chunk before, then this one. */
    _Alignas(CACHE_LINE) float staged[LINE_FLOATS + CHUNK * MAX_INSTANCE_FLOATS];
    instance chunk[CHUNK / LANES];
    blending blend;
    vec origin, origin_remainder;
    vec lower, upper;
    pila_draw_target target;
    bool streams;
    size_t first, end; /* of the instances, or of `indices` if there are any */
    const uint32_t *indices;
} instance_writer;

static void writer_begin(instance_writer *writer, const pila_draw_target *target, size_t first,
                         size_t end, const uint32_t *indices) {
    blending_init(&writer->blend, target->alpha);
    writer->origin = vec_splat(target->origin);
    writer->origin_remainder = vec_splat(target->origin_remainder);
    writer->lower = vec_all(splat(INFINITY));
    writer->upper = vec_all(splat(-INFINITY));
    writer->target = *target;
    /* A run of streaming stores starts and ends with an ordinary store that misses the cache, which
     * costs more than a short run saves. */
    writer->streams = target->is_large && end - first >= 4 * CHUNK;
    writer->first = first;
    writer->end = end;
    writer->indices = indices;
}

/* Near the origin the first difference is exact and small, so adding the remainders loses
 * nothing. */
INLINE vec from_origin(const instance_writer *writer, vec position, vec remainder) {
    return vec_add(vec_sub(position, writer->origin), vec_sub(remainder, writer->origin_remainder));
}

/* A NaN leaves the bounds as they were, so the lanes past the end are given a scale of NaN. */
INLINE void grow_bounds(instance_writer *writer, size_t count) {
    static const float numbers[BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    if (count % LANES) {
        vec *last = &writer->chunk[count / LANES].scale;
        mask live = below(load(numbers), splat((float)(count % LANES)));
        *last = vec_select(live, *last, vec_all(splat(NAN)));
    }
    vec lower = writer->lower, upper = writer->upper;
    for (size_t bundle = 0; bundle * LANES < count; bundle++) {
        const instance *drawn = &writer->chunk[bundle];
        vec reach =
            vec_all(times(vec_max_component(vec_abs(drawn->scale)), writer->target.mesh_radius));
        lower = vec_min(vec_sub(drawn->at.position, reach), lower);
        upper = vec_max(vec_add(drawn->at.position, reach), upper);
    }
    writer->lower = lower;
    writer->upper = upper;
}

INLINE void copy_line(float *to, const float *from) {
    UNROLL
    for (size_t i = 0; i < LINE_FLOATS; i += LANES) store(to + i, load(from + i));
}

INLINE void stream_line(float *to, const float *from) {
    UNROLL
    for (size_t i = 0; i < LINE_FLOATS; i += LANES) stream(to + i, load(from + i));
}

/* A whole chunk is a whole number of cache lines, but need not start on one. What hangs over its
 * last line waits for the next chunk, so that all but the very first and last stores are aligned.
 */
INLINE void copy_packed(instance_writer *writer, size_t first, size_t count) {
    float *to = writer->target.data + first * writer->target.floats;
    const float *from = writer->staged + LINE_FLOATS;
    ptrdiff_t last_line = (ptrdiff_t)(count * writer->target.floats) - LINE_FLOATS;
    ptrdiff_t line = -(ptrdiff_t)((uintptr_t)to % CACHE_LINE / sizeof(float));
    if (first == writer->first) {
        copy_line(to, from);
        line += LINE_FLOATS;
    }
    if (writer->streams)
        for (; line <= last_line; line += LINE_FLOATS) stream_line(to + line, from + line);
    else
        for (; line <= last_line; line += LINE_FLOATS) copy_line(to + line, from + line);
    copy_line(first + count == writer->end ? to + last_line : writer->staged, from + last_line);
}

/* Every layout has 8 to 16 floats, so its first eight and its last eight cover it. */
INLINE void copy_each(const instance_writer *writer, size_t first, size_t count) {
    pila_draw_target target = writer->target;
    const uint32_t *indices = writer->indices;
    for (size_t i = 0; i < count; i++) {
        const float *from = writer->staged + LINE_FLOATS + i * target.floats;
        float *to = target.data + (indices ? indices[first + i] : first + i) * target.stride;
        memcpy(to, from, 8 * sizeof(float));
        memcpy(to + target.floats - 8, from + target.floats - 8, 8 * sizeof(float));
    }
}

INLINE size_t chunk_count(const instance_writer *writer, size_t first) {
    return writer->end - first < CHUNK ? writer->end - first : CHUNK;
}

/* Writes the chunk that has been blended, which starts at `first`. */
static void writer_put(instance_writer *writer, size_t first) {
    const pila_draw_target *target = &writer->target;
    size_t count = chunk_count(writer, first);
    if (target->mesh_radius > 0) grow_bounds(writer, count);
    if (target->layout != PILA_LAYOUT_TRS) measure_rotors(writer->chunk, count);
    /* One instance alone may be shorter than a line. */
    bool is_packed =
        !writer->indices && target->stride == target->floats && writer->end - writer->first > 1;
    bool is_direct = !MAPS_DEVICES && is_packed && count % LANES == 0;
    float *to = is_direct ? target->data + first * target->floats : writer->staged + LINE_FLOATS;
    pack_instances(to, writer->chunk, count, target->layout);
    if (MAPS_DEVICES && is_packed)
        copy_packed(writer, first, count);
    else if (!is_direct)
        copy_each(writer, first, count);
}

static void writer_end(const instance_writer *writer, pila_draw_box *box) {
    if (writer->streams) stream_fence();
    for (int axis = 0; axis < AXES && writer->target.mesh_radius > 0; axis++) {
        float lower[LANES], upper[LANES];
        store(lower, vec_at(writer->lower, axis));
        store(upper, vec_at(writer->upper, axis));
        for (uint32_t lane = 0; lane < LANES; lane++)
            pila_draw_box_grow(box, axis, lower[lane], upper[lane]);
    }
}

#endif
