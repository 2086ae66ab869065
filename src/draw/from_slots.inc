/* Draws a run of a group's slots. */
#include "draw/writer.h"

#define SLOT_LOOKAHEAD (8 * BLOCK)

INLINE places slot_places(const pila_draw_run *run, uint32_t first) {
    return places_from(run->records, FLOATS(slot),
                       run->blocks[first / BLOCK] * BLOCK + first % BLOCK);
}

/* A gather reads its lines out of order, which hides the pattern from the CPU. */
INLINE void prefetch_slots(places ahead) {
    UNROLL
    for (size_t i = 0; i < LANES * FLOATS(slot); i += LINE_FLOATS) prefetch(ahead.base + i);
}

static void draw_slots(const pila_draw_run *run, const pila_draw_target *target,
                       pila_draw_box *box) {
    instance_writer writer;
    writer_begin(&writer, target, run->first, run->end, NULL);
    for (uint32_t first = run->first; first < run->end; first += CHUNK) {
        for (uint32_t at = first; at < fewer(first + CHUNK, run->end); at += LANES) {
            if (target->is_large && at + SLOT_LOOKAHEAD < run->end)
                prefetch_slots(slot_places(run, at + SLOT_LOOKAHEAD));
            slot held;
            gather(&held, slot_places(run, at), FLOATS(slot));
            writer_place(&writer, (at - first) / LANES, held.path, held.scale);
        }
        writer_put(&writer, first);
    }
    writer_end(&writer, box);
}
