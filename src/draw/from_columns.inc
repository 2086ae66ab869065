/* Draws another engine's bodies, from its columns or its structs. */
#include "draw/writer.h"
#include "given_rotor.h"

/* In the order of pila_draw_columns. */
typedef struct given_body {
    pose previous, current;
    vec scale;
} given_body;

/* A block of every column: where it lies if it is packed, and otherwise a copy. */
typedef struct column_block {
    _Alignas(CACHE_LINE) float copies[FLOATS(given_body)][BLOCK];
    const float *at[FLOATS(given_body)];
} column_block;

static void column_block_init(column_block *block) {
    for (size_t column = 0; column < FLOATS(given_body); column++) {
        block->at[column] = block->copies[column];
        for (uint32_t i = 0; i < BLOCK; i++) block->copies[column][i] = 1.0f;
    }
}

/* Spare places repeat the first body. */
static void copy_columns(column_block *block, const pila_draw_columns *source, size_t first,
                         size_t count) {
    size_t bodies[BLOCK];
    for (size_t i = 0; i < BLOCK; i++) {
        size_t place = first + (i < count ? i : 0);
        bodies[i] = source->indices ? source->indices[place] : place;
    }
    for (size_t column = 0; column < FLOATS(given_body); column++) {
        pila_column from = source->columns[column];
        if (!from.at) continue;
        block->at[column] = block->copies[column];
        UNROLL
        for (size_t i = 0; i < BLOCK; i++)
            block->copies[column][i] = from.at[bodies[i] * from.stride];
    }
}

INLINE void point_at_columns(column_block *block, const pila_draw_columns *source, size_t first) {
    UNROLL
    for (size_t column = 0; column < FLOATS(given_body); column++)
        if (source->columns[column].at) block->at[column] = source->columns[column].at + first;
}

static bool columns_are_packed(const pila_draw_columns *source) {
    bool packed = !source->indices;
    for (size_t column = 0; column < FLOATS(given_body); column++)
        packed &= !source->columns[column].at || source->columns[column].stride == 1;
    return packed;
}

INLINE void load_columns(void *record, const float *const *columns, size_t floats, uint32_t first) {
    real *to = record;
    UNROLL
    for (size_t i = 0; i < floats; i++) to[i] = load(columns[i] + first);
}

INLINE pose load_given_pose(const column_block *block, const pila_draw_columns *source,
                            size_t column, uint32_t first) {
    pose given;
    load_columns(&given, block->at + column, FLOATS(pose), first);
    return (pose){given.position, rotor_of_given(given.rotation, source->columns + column + AXES)};
}

static void draw_columns(const pila_draw_columns *source, const pila_draw_target *target,
                         pila_draw_box *box) {
    instance_writer writer;
    column_block block;
    writer_begin(&writer, target, 0, source->count, source->indices);
    column_block_init(&block);
    bool packed = columns_are_packed(source);
    for (size_t first = 0; first < source->count; first += BLOCK) {
        size_t count = block_count(&writer, first);
        if (packed && count == BLOCK)
            point_at_columns(&block, source, first);
        else
            copy_columns(&block, source, first, count);
        for (uint32_t bundle = 0; bundle < BLOCK_BUNDLES; bundle++) {
            uint32_t lane = bundle * LANES;
            slot_path path = {
                load_given_pose(&block, source, FLOATS_BEFORE(given_body, previous), lane),
                load_given_pose(&block, source, FLOATS_BEFORE(given_body, current), lane),
                vec_zero(), vec_zero()};
            vec scale;
            load_columns(&scale, block.at + FLOATS_BEFORE(given_body, scale), AXES, lane);
            writer_place(&writer, bundle, path, scale);
        }
        writer_put(&writer, first);
    }
    writer_end(&writer, box);
}
