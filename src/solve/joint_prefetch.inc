/* Asking ahead for what joint rows will need. `place` is that of the row at hand: an index of
 * `bundle_uses` times 16, plus a lane. */
#include "solve/joint_row.h"

/* Only a full bundle is sure to name joints in all its lanes. */
INLINE const pila_bundle *full_bundle_ahead(const pila_pass *pass, uint32_t place, uint32_t by) {
    const pila_block_use *use = pila_bundle_ahead(pass, place / BLOCK, by);
    return use && use->count == BLOCK ? &pass->task->bundles[use->block] : NULL;
}

INLINE const joint_row *row_ahead(const pila_pass *pass, uint32_t place, uint32_t by) {
    return joint_row_at(pass->task, place / BLOCK + by, place % BLOCK);
}

/* The fields before those that only a row with the ground has, or only a biased pass's. */
INLINE void prefetch_row(const pila_pass *pass, uint32_t place, bool biased) {
    pila_prefetch_some(&pass->task->prefetches);
    if (!pila_bundle_ahead(pass, place / BLOCK, GROUP_ROWS)) return;
    const joint_row *row = row_ahead(pass, place, GROUP_ROWS);
    prefetch_bytes(row, biased ? offsetof(joint_row, true_a) : offsetof(joint_row, flipped));
    if (!IS_PIVOT) prefetch_bytes(&row->rule_sets, sizeof *row - offsetof(joint_row, rule_sets));
}

INLINE void prefetch_item(const pila_tile_task *task, uint32_t item) {
    prefetch_bytes(task->joints.items[item].record, sizeof task->joints.items->record);
}

INLINE void prefetch_rules(const pila_tile_task *task, uint32_t rules) {
    const float *first =
        task->joints.rules + ((size_t)rules * JOINT_AXES + FIRST_RULED) * FLOATS(axis_record);
    prefetch_floats(first, RULE_ROOM * FLOATS(axis_record));
    prefetch(first + RULE_ROOM * FLOATS(axis_record) - 1);
}

/* A bundle leads to its constraints, those to their joints, and those to their rules, and each lies
 * far from the last. */
typedef enum joint_part { JOINT_CONSTRAINT, JOINT_ITEM, JOINT_RULES, JOINT_PARTS } joint_part;

INLINE void prefetch_parts(const pila_tile_task *task, const pila_bundle *bundle, uint32_t first,
                           uint32_t end, joint_part part) {
    for (uint32_t lane = first; lane < end; lane++) {
        const uint32_t *owner = &task->joints.constraints[bundle->items[lane]].owner;
        if (part == JOINT_CONSTRAINT) {
            prefetch(owner);
        } else if (part == JOINT_ITEM) {
            prefetch_item(task, *owner);
            if (!IS_PIVOT) prefetch(&task->joints.items[*owner].rules);
            prefetch_record(task->joints.transforms, bundle->a[lane], FLOATS(collider));
            prefetch_record(task->joints.transforms, bundle->b[lane], FLOATS(collider));
        } else if (!IS_PIVOT) {
            prefetch_rules(task, task->joints.items[*owner].rules);
        }
    }
}

/* A few bundles are soon over, so as the first begins, each part of all is asked for at once. */
static void prefetch_short_class(const pila_tile_task *task, uint32_t first) {
    enum { SHORT_BUNDLES = 64 };
    const uint32_t *starts = task->list_starts + (size_t)OWN_CLASS * COLOURS;
    bool cached = !task->streams && !task->prefetches.bytes;
    if (cached || first != starts[0] || starts[COLOURS] - first > SHORT_BUNDLES) return;
    for (joint_part part = 0; part < JOINT_PARTS; part++)
        for (const pila_block_use *use = task->bundle_uses + starts[0];
             use < task->bundle_uses + starts[COLOURS]; use++)
            prefetch_parts(task, &task->bundles[use->block], 0, use->count, part);
}

/* A tile that streams asks for each part two bundles before the next. */
INLINE void prefetch_for_preparing(const pila_pass *pass, uint32_t place) {
    const pila_bundle *bundle = full_bundle_ahead(pass, place, 2 * (JOINT_PARTS + 1));
    if (bundle) prefetch_bytes(bundle, offsetof(pila_bundle, budget));
    UNROLL
    for (uint32_t part = 0; part < JOINT_PARTS; part++)
        if ((bundle = full_bundle_ahead(pass, place, 2 * (JOINT_PARTS - part))))
            prefetch_parts(pass->task, bundle, place % BLOCK, place % BLOCK + LANES,
                           (joint_part)part);
    prefetch_row(pass, place, false);
}

INLINE void prefetch_for_storing(const pila_pass *pass, uint32_t place) {
    if (!full_bundle_ahead(pass, place, GROUP_ROWS)) return;
    const joint_row *row = row_ahead(pass, place, GROUP_ROWS);
    for (uint32_t i = 0; i < LANES; i++) {
        prefetch_item(pass->task, row->items.at[i]);
        if (!IS_PIVOT) prefetch_rules(pass->task, row->rule_sets.at[i]);
    }
}
