/* Draws another engine's bodies, from its columns or its structs. */
#include "draw/writer.h"
#include "given_rotor.h"

/* In the order of pila_draw_columns. */
typedef struct given_body {
    pose previous, current;
    vec scale;
} given_body;

#define GIVEN_COLUMNS FLOATS(given_body)
#define COLUMN_LOOKAHEAD (8 * BLOCK)

/* A chunk of every column: where it lies if it is packed, and otherwise a copy. A column that was
 * not given reads as ones. */
typedef struct column_chunk {
    _Alignas(CACHE_LINE) float copies[GIVEN_COLUMNS][CHUNK];
    const float *at[GIVEN_COLUMNS];
} column_chunk;

static void column_chunk_init(column_chunk *chunk) {
    for (size_t column = 0; column < GIVEN_COLUMNS; column++) {
        chunk->at[column] = chunk->copies[column];
        for (uint32_t i = 0; i < CHUNK; i += LANES) store(chunk->copies[column] + i, one());
    }
}

static bool columns_are_packed(const pila_draw_columns *source) {
    bool packed = !source->indices;
    for (size_t column = 0; column < GIVEN_COLUMNS; column++)
        packed &= !source->columns[column].at || source->columns[column].stride == 1;
    return packed;
}

INLINE void point_at_columns(column_chunk *chunk, const pila_draw_columns *source, size_t first) {
    UNROLL
    for (size_t column = 0; column < GIVEN_COLUMNS; column++)
        if (source->columns[column].at) chunk->at[column] = source->columns[column].at + first;
}

/* There are more columns than the hardware prefetcher can track. */
INLINE void prefetch_columns(const pila_draw_columns *source, size_t ahead) {
    if (ahead % LINE_FLOATS || ahead >= source->count) return;
    UNROLL
    for (size_t column = 0; column < GIVEN_COLUMNS; column++)
        if (source->columns[column].at) prefetch(source->columns[column].at + ahead);
}

/* The arrays that the columns lie in, each named by the first of its columns. */
typedef struct given_arrays {
    pila_column at[GIVEN_COLUMNS];
    size_t count;
} given_arrays;

/* Structs longer than two cache lines may be mostly unread, so they are not prefetched. */
static void list_arrays(given_arrays *arrays, const pila_draw_columns *source) {
    for (size_t column = 0; column < GIVEN_COLUMNS; column++) {
        pila_column from = source->columns[column];
        bool is_new = from.at && from.stride <= 2 * LINE_FLOATS;
        for (size_t i = 0; i < arrays->count; i++) {
            uintptr_t here = (uintptr_t)from.at, there = (uintptr_t)arrays->at[i].at;
            is_new &= (here > there ? here - there : there - here) >= from.stride * sizeof(float);
        }
        if (is_new) arrays->at[arrays->count++] = from;
    }
}

INLINE void prefetch_arrays(const given_arrays *arrays, size_t ahead, size_t count) {
    if (ahead % LINE_FLOATS || ahead + LINE_FLOATS > count) return;
    for (const pila_column *array = arrays->at; array < arrays->at + arrays->count; array++)
        for (size_t line = 0; line < array->stride; line++)
            prefetch(array->at + ahead * array->stride + line * LINE_FLOATS);
}

INLINE void copy_column(float *to, pila_column from, const uint32_t *indices, size_t first,
                        size_t count) {
    for (size_t i = 0; i < count; i++)
        to[i] = from.at[(indices ? indices[first + i] : first + i) * from.stride];
}

/* How many columns, from this one on and up to four, are neighbouring fields of one struct. */
INLINE size_t neighbours(const pila_draw_columns *source, size_t column) {
    const pila_column *from = &source->columns[column];
    size_t count = 1;
    while (count < 4 && count < from->stride && column + count < GIVEN_COLUMNS &&
           from[count].at == from->at + count && from[count].stride == from->stride)
        count++;
    return count;
}

/* Reads four floats of each struct, even for two fields, so another struct must follow the last. */
INLINE void copy_fields(column_chunk *chunk, size_t column, size_t fields, pila_column from,
                        size_t first) {
    for (uint32_t at = 0; at < CHUNK; at += LANES) {
        real four[4];
        gather4(four, places_from(from.at + first * from.stride, from.stride, at));
        UNROLL
        for (size_t i = 0; i < 4; i++)
            if (i < fields) store(chunk->copies[column + i] + at, four[i]);
    }
}

static void copy_columns(column_chunk *chunk, const pila_draw_columns *source, size_t first,
                         size_t count) {
    bool has_successor = !source->indices && first + CHUNK < source->count;
    for (size_t column = 0, fields; column < GIVEN_COLUMNS; column += fields) {
        pila_column from = source->columns[column];
        chunk->at[column] = chunk->copies[column];
        fields = from.at && has_successor ? neighbours(source, column) : 1;
        if (fields > 1)
            copy_fields(chunk, column, fields, from, first);
        else if (from.at)
            copy_column(chunk->copies[column], from, source->indices, first, count);
    }
}

INLINE void load_given(void *field, size_t floats, const float *const *columns, size_t first) {
    UNROLL
    for (size_t i = 0; i < 4; i++)
        if (i < floats) ((real *)field)[i] = load(columns[i] + first);
}

INLINE vec given_vec(const column_chunk *chunk, size_t column, size_t first) {
    vec given;
    load_given(&given, FLOATS(vec), chunk->at + column, first);
    return given;
}

/* `end` is 0 for the previous pose, and 1 for the current. */
INLINE vec given_position(const instance_writer *writer, const column_chunk *chunk, size_t end,
                          size_t first) {
    vec at = given_vec(chunk, end * FLOATS(pose), first);
    return writer->target.has_origin ? from_origin(writer, at, vec_zero()) : at;
}

INLINE size_t rotation_column(size_t end) {
    return end * FLOATS(pose) + FLOATS_BEFORE(pose, rotation);
}

INLINE rotor given_rotation(const column_chunk *chunk, size_t end, size_t first) {
    rotor given;
    load_given(&given, FLOATS(rotor), chunk->at + rotation_column(end), first);
    return given;
}

/* Replaces the chunk's rotations at one end with rotors. */
static void make_rotors(column_chunk *chunk, const pila_draw_columns *source, size_t end,
                        size_t count) {
    size_t column = rotation_column(end);
    for (size_t at = 0; at < count; at += LANES) {
        rotor made = rotor_of_given(given_rotation(chunk, end, at), source->columns + column);
        UNROLL
        for (size_t i = 0; i < FLOATS(rotor); i++)
            store(chunk->copies[column + i] + at, ((const real *)&made)[i]);
    }
    for (size_t i = 0; i < FLOATS(rotor); i++) chunk->at[column + i] = chunk->copies[column + i];
}

INLINE void blend_given(instance_writer *writer, const column_chunk *chunk, size_t first) {
    const blending *blend = &writer->blend;
    instance *drawn = &writer->chunk[first / LANES];
    drawn->scale = given_vec(chunk, FLOATS_BEFORE(given_body, scale), first);
    drawn->at.position = vec_lerp(given_position(writer, chunk, blend->from, first),
                                  given_position(writer, chunk, blend->to, first), blend->alpha);
    drawn->at.rotation = rotor_slerp(blend, given_rotation(chunk, blend->from, first),
                                     given_rotation(chunk, blend->to, first));
}

static void draw_columns(const pila_draw_columns *source, const pila_draw_target *target,
                         pila_draw_box *box) {
    instance_writer writer;
    column_chunk chunk;
    writer_begin(&writer, target, 0, source->count, source->indices);
    column_chunk_init(&chunk);
    bool packed = columns_are_packed(source);
    given_arrays arrays;
    arrays.count = 0;
    if (target->is_large && !packed && !source->indices) list_arrays(&arrays, source);
    for (size_t first = 0; first < source->count; first += CHUNK) {
        size_t count = chunk_count(&writer, first);
        if (packed && count == CHUNK)
            point_at_columns(&chunk, source, first);
        else
            copy_columns(&chunk, source, first, count);
        for (size_t end = 0; end < 2 && !GIVEN_AS_ROTORS; end++)
            make_rotors(&chunk, source, end, count);
        for (size_t at = 0; at < count; at += LANES) {
            if (packed && target->is_large) prefetch_columns(source, first + at + COLUMN_LOOKAHEAD);
            if (arrays.count)
                prefetch_arrays(&arrays, first + at + COLUMN_LOOKAHEAD, source->count);
            blend_given(&writer, &chunk, at);
        }
        writer_put(&writer, first);
    }
    writer_end(&writer, box);
}
