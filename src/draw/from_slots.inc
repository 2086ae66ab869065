/* Draws a run of a group's slots. */
#include "draw/writer.h"
#include "geometry/part.h"

#define SLOT_LOOKAHEAD (8 * BLOCK)

INLINE places slot_places(const pila_draw_run *run, uint32_t first) {
    return places_from(run->records, FLOATS(slot),
                       run->blocks[first / BLOCK] * BLOCK + first % BLOCK);
}

/* A gather reads its cache lines out of order, which defeats the hardware prefetcher. */
INLINE void prefetch_slots(places ahead) {
    UNROLL
    for (size_t i = 0; i < LANES * FLOATS(slot); i += LINE_FLOATS) prefetch(ahead.base + i);
}

/* A field is gathered when it is needed, since whole slots would not fit in the registers. */
typedef union slot_field {
    real floats[4];
    vec as_vec;
    rotor as_rotor;
} slot_field;

INLINE slot_field field_at(places slots, size_t floats_before) {
    slot_field field;
    gather4(field.floats, places_skip(slots, floats_before));
    return field;
}

/* `end` is 0 for the previous pose, and 1 for the current. */
INLINE vec slot_position(const instance_writer *writer, places slots, size_t end) {
    size_t position = FLOATS_BEFORE(slot, path.previous.position) + end * FLOATS(pose);
    size_t remainder = FLOATS_BEFORE(slot, path.previous_remainder) + end * FLOATS(vec);
    vec at = field_at(slots, position).as_vec;
    return writer->target.has_origin ? from_origin(writer, at, field_at(slots, remainder).as_vec)
                                     : at;
}

INLINE rotor slot_rotation(places slots, size_t end) {
    return field_at(slots, FLOATS_BEFORE(slot, path.previous.rotation) + end * FLOATS(pose))
        .as_rotor;
}

INLINE void blend_slots(instance *drawn, const instance_writer *writer, places slots) {
    const blending *blend = &writer->blend;
    drawn->scale = field_at(slots, FLOATS_BEFORE(slot, scale)).as_vec;
    drawn->at.position = vec_lerp(slot_position(writer, slots, blend->from),
                                  slot_position(writer, slots, blend->to), blend->alpha);
    drawn->at.rotation =
        rotor_slerp(blend, slot_rotation(slots, blend->from), slot_rotation(slots, blend->to));
}

/* A body turns about its frame, so that is what is blended, and its origin follows. */
RARE void move_to_origins(instance *drawn, const pila_draw_run *run, real origins) {
    float numbers[LANES];
    uint32_t indices[LANES];
    store(numbers, origins);
    for (uint32_t lane = 0; lane < LANES; lane++) indices[lane] = (uint32_t)(int32_t)numbers[lane];
    placement shape;
    gather(&shape, places_at(run->extras, run->extra_floats, indices));
    basis axes = basis_of_scaled(
        drawn->at.rotation, divide(splat(2.0f), rotor_dot(drawn->at.rotation, drawn->at.rotation)));
    pose origin = {vec_add(drawn->at.position, from_basis(axes, shape.origin.position)),
                   rotor_mul(drawn->at.rotation, shape.origin.rotation)};
    drawn->at = pose_select(is_set(origins), origin, drawn->at);
}

INLINE void draw_origins(instance *drawn, const pila_draw_run *run, uint32_t first, uint32_t end) {
    for (uint32_t at = first; at < end; at += LANES, drawn++) {
        real origins = field_at(slot_places(run, at), FLOATS_BEFORE(slot, scale)).floats[AXES];
        if (live_bits(is_set(origins), end - at)) move_to_origins(drawn, run, origins);
    }
}

static void draw_slots(const pila_draw_run *run, const pila_draw_target *target,
                       pila_draw_box *box) {
    instance_writer writer;
    writer_begin(&writer, target, run->first, run->end, NULL);
    for (uint32_t first = run->first; first < run->end; first += CHUNK) {
        instance *drawn = writer.chunk;
        for (uint32_t at = first, end = min_u32(first + CHUNK, run->end); at < end; at += LANES) {
            if (target->is_large && at + SLOT_LOOKAHEAD < run->end)
                prefetch_slots(slot_places(run, at + SLOT_LOOKAHEAD));
            blend_slots(drawn++, &writer, slot_places(run, at));
        }
        if (run->extras) draw_origins(writer.chunk, run, first, min_u32(first + CHUNK, run->end));
        writer_put(&writer, first);
    }
    writer_end(&writer, box);
}
