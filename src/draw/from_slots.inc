/* Draws a run of a group's slots. */
#include "draw/writer.h"

static void draw_slots(const pila_draw_run *run, const pila_draw_target *target,
                       pila_draw_box *box) {
    instance_writer writer;
    writer_begin(&writer, target, run->first, run->end, NULL);
    for (uint32_t first = run->first; first < run->end; first += BLOCK) {
        uint32_t record = run->blocks[first / BLOCK] * BLOCK;
        for (uint32_t bundle = 0; bundle < BLOCK_BUNDLES; bundle++) {
            slot held;
            gather(&held, places_from(run->records, FLOATS(slot), record + bundle * LANES),
                   FLOATS(slot));
            writer_place(&writer, bundle, held.path, held.scale);
        }
        writer_put(&writer, first);
    }
    writer_end(&writer, box);
}
