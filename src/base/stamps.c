/* Keeping stamps, and finding the items that are dirty. */
#include "base/stamps.h"

void pila_stamps_init(pila_stamps *stamps) {
    *stamps = (pila_stamps){.now = 1, .all = 1};
    for (int level = 0; level < STAMP_LEVELS; level++)
        stamps->levels[level].raw = pila_array_of(sizeof *stamps->levels[level].at);
}

void pila_stamps_release(pila_stamps *stamps, pila_memory *memory) {
    for (int level = 0; level < STAMP_LEVELS; level++)
        pila_array_release(memory, &stamps->levels[level].raw);
}

bool pila_stamps_cover(pila_stamps *stamps, pila_memory *memory, uint32_t count) {
    uint32_t covered = stamps->levels[0].count;
    if (count <= covered) return true;
    for (uint32_t level = 0, end = count; level < STAMP_LEVELS; level++, end = blocks_for(end))
        if (!pila_array_reserve(memory, &stamps->levels[level].raw, end)) return false;
    for (int level = 0; level < STAMP_LEVELS; level++) {
        for (uint32_t i = covered; i < count; i++)
            atomic_init(&stamps->levels[level].at[i], stamps->now);
        stamps->levels[level].count = count;
        covered /= BLOCK;
        count = blocks_for(count);
    }
    return true;
}

void pila_stamps_mark(const pila_stamps *stamps, uint32_t index) {
    for (int level = 0; level < STAMP_LEVELS; level++, index /= BLOCK) {
        _Atomic uint64_t *stamp = &stamps->levels[level].at[index];
        if (pila_stamp_read(stamp) == stamps->now) return;
        atomic_store_explicit(stamp, stamps->now, memory_order_relaxed);
    }
}

typedef struct dirty_walk {
    const pila_stamps *stamps;
    uint64_t since;
    uint32_t counts[STAMP_LEVELS];
    pila_run_visitor *visit;
    void *context;
    uint32_t first, end; /* the run that is being gathered */
} dirty_walk;

static void end_run(const dirty_walk *walk) {
    if (walk->first < walk->end) walk->visit(walk->context, walk->first, walk->end);
}

static void walk_level(dirty_walk *walk, int level, uint32_t first, uint32_t end) {
    const _Atomic uint64_t *stamps = walk->stamps->levels[level].at;
    for (uint32_t i = first; i < end; i++) {
        if (pila_stamp_read(&stamps[i]) <= walk->since) continue;
        if (level > 0) {
            walk_level(walk, level - 1, i * BLOCK,
                       min_u32((i + 1) * BLOCK, walk->counts[level - 1]));
            continue;
        }
        if (i != walk->end) {
            end_run(walk);
            walk->first = i;
        }
        walk->end = i + 1;
    }
}

void pila_stamps_visit(const pila_stamps *stamps, uint64_t since, uint32_t count,
                       pila_run_visitor *visit, void *context) {
    ASSERT(count <= stamps->levels[0].count);
    dirty_walk walk = {stamps, since, {count}, visit, context, 0, 0};
    for (int level = 1; level < STAMP_LEVELS; level++)
        walk.counts[level] = blocks_for(walk.counts[level - 1]);
    if (stamps->all > since)
        walk.end = count;
    else
        walk_level(&walk, STAMP_LEVELS - 1, 0, walk.counts[STAMP_LEVELS - 1]);
    end_run(&walk);
}

static void mark_run(void *stamps, uint32_t first, uint32_t end) {
    while (first < end) pila_stamps_mark(stamps, first++);
}

void pila_stamps_renew(pila_stamps *stamps, uint64_t since) {
    if (stamps->all > since)
        stamps->all = stamps->now;
    else
        pila_stamps_visit(stamps, since, stamps->levels[0].count, mark_run, stamps);
}
