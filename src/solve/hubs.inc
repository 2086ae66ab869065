/* Mass splitting (Tonge, Benevolenski and Voroshilov 2012). A hub has more constraints than there
 * are colours, so for one phase of a pass it is several bodies, that share its mass and start with
 * its velocity. Afterward it takes their mean velocity, weighted by mass, which keeps momentum. */
#include "solve/records.h"
#include "solve/task.h"

typedef struct hub_copies {
    const pila_copy *at;
    uint32_t count;
    uint32_t hub, first; /* as local bodies */
} hub_copies;

INLINE hub_copies copies_of(const pila_pass *pass, uint32_t index) {
    const pila_tile_task *task = pass->task;
    pila_split split = task->hubs.splits[pass->ground ? PHASE_GROUND : PHASE_DYNAMIC][index];
    const pila_copy *at = task->hubs.copies + split.first;
    return (hub_copies){at, split.count, at->hub, task->block_count * BLOCK + split.first};
}

INLINE float *record_of(float *records, uint32_t local) {
    return records + (size_t)local * RECORD_FLOATS;
}

static void spread_records(hub_copies copies, float *records) {
    for (uint32_t i = 0; i < copies.count; i++)
        memcpy(record_of(records, copies.first + i), record_of(records, copies.hub),
               RECORD_FLOATS * sizeof(float));
}

/* Summing changes leaves a record exactly as it was if no copy changed it. */
static void merge_records(hub_copies copies, float *records) {
    float *whole = record_of(records, copies.hub), change[RECORD_FLOATS] = {0};
    for (uint32_t i = 0; i < copies.count; i++) {
        const float *copy = record_of(records, copies.first + i);
        for (int k = 0; k < RECORD_FLOATS; k++)
            change[k] += copies.at[i].share * (copy[k] - whole[k]);
    }
    for (int k = 0; k < RECORD_FLOATS; k++) whole[k] += change[k];
}

static void split_mass(hub_copies copies, float *masses) {
    spread_records(copies, masses);
    for (uint32_t i = 0; i < copies.count; i++)
        for (size_t k = 0; k < FLOATS_BEFORE(body_mass, locks); k++)
            record_of(masses, copies.first + i)[k] /= copies.at[i].share;
}

static void split_hubs(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_pass *pass = context;
    pila_tile_scratch s = pass->task->scratch;
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        hub_copies copies = copies_of(pass, i);
        spread_records(copies, s.velocities);
        spread_records(copies, s.unconstrained);
        if (pass->kind == PASS_PREPARE)
            split_mass(copies, s.masses);
        else
            spread_records(copies, s.substep_motions);
        if (pass->kind != PASS_BOUNCE) continue;
        spread_records(copies, s.delays);
        for (uint32_t k = 0; k < copies.count; k++)
            s.struck_rounds[copies.first + k] = s.struck_rounds[copies.hub];
    }
}

static void merge_hubs(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_pass *pass = context;
    pila_tile_scratch s = pass->task->scratch;
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        hub_copies copies = copies_of(pass, i);
        merge_records(copies, s.velocities);
        merge_records(copies, s.unconstrained);
        if (pass->kind != PASS_BOUNCE) continue;
        merge_records(copies, s.delays);
        for (uint32_t k = 0; k < copies.count; k++)
            s.struck_rounds[copies.hub] =
                max_u32(s.struck_rounds[copies.hub], s.struck_rounds[copies.first + k]);
    }
}
