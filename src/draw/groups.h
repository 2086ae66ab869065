/* Instance groups: dense slots in blocks of 16, and the stamps that say which blocks changed.
 *
 * All groups take their blocks from one pool, and a slot's `record` is its index there. Bodies that
 * are not drawn have slots too, in a group that no caller can name.
 *
 * A stamp is the number of the step, then of the edit within it. A block that a step moves gets the
 * last stamp of that step, so it stays newer than any buffer until a later step has been drawn.
 *
 * A group's blocks form sections of 64, each with the newest of their stamps, so that a write can
 * pass over a thousand still slots at a glance. */
#ifndef PILA_DRAW_GROUPS_H
#define PILA_DRAW_GROUPS_H

#include "base/stamps.h"

#define STAMP_EDITS ((uint64_t)0xffffff)

#define SECTION_BLOCKS 64u

typedef struct pila_block_stamps {
    _Atomic uint64_t own;
    _Atomic uint64_t section; /* kept in its first block, which is the last to leave the group */
    uint32_t section_start;   /* that block */
} pila_block_stamps;

typedef struct pila_group {
    pila_indices blocks; /* in the pool */
    uint32_t count;
    uint32_t origin_count; /* of its slots that have an `origin` */
    uint64_t layout;       /* a number that no other list of blocks has had in this world */
} pila_group;

typedef struct pila_groups {
    PILA_ARRAY(pila_group) groups;        /* the undrawn group, then groups 0, 1, ... */
    pila_records slots;                   /* a `slot` for each record */
    pila_indices bodies;                  /* the id of the body in each record */
    PILA_ARRAY(pila_block_stamps) stamps; /* for each block of the pool */
    uint32_t free_block;                  /* linked through the first of `bodies` in each */
    uint64_t now;                         /* never goes back, even in a restore */
    uint64_t layouts;                     /* likewise: the last that was given out */
} pila_groups;

void pila_groups_init(pila_groups *groups, size_t slot_size);
void pila_groups_release(pila_groups *groups, pila_memory *memory);

/* `group` is a public number or PILA_GROUP_NONE. NULL for one that was never used. */
static inline pila_group *pila_groups_find(const pila_groups *groups, uint32_t group) {
    return group + 1 < groups->groups.count ? &groups->groups.at[group + 1] : NULL;
}

static inline uint32_t pila_group_record(const pila_group *group, uint32_t slot) {
    return group->blocks.at[slot / BLOCK] * BLOCK + slot % BLOCK;
}

/* Makes room for one more slot in the group, as `pila_groups_add` needs. */
bool pila_groups_reserve(pila_groups *groups, pila_memory *memory, uint32_t group);

/* Makes room for so many blocks in the pool. */
bool pila_groups_reserve_pool(pila_groups *groups, pila_memory *memory, size_t blocks);

/* Gives the body the group's next slot, and returns that. The caller fills its record. */
uint32_t pila_groups_add(pila_groups *groups, uint32_t group, uint32_t body);

/* Moves the group's last body into the slot, and returns its id; NONE if the slot was the last. */
uint32_t pila_groups_remove(pila_groups *groups, uint32_t group, uint32_t slot);

static inline void pila_groups_begin_step(pila_groups *groups) {
    groups->now = (groups->now | STAMP_EDITS) + 1;
}

/* Stores only a newer stamp, so that threads do not contend for a section's cache line. */
static inline void pila_stamp_raise(_Atomic uint64_t *stamp, uint64_t to) {
    if (pila_stamp_read(stamp) < to) atomic_store_explicit(stamp, to, memory_order_relaxed);
}

static inline void pila_groups_stamp(const pila_groups *groups, uint32_t block, uint64_t stamp) {
    pila_block_stamps *stamps = groups->stamps.at;
    pila_stamp_raise(&stamps[block].own, stamp);
    pila_stamp_raise(&stamps[stamps[block].section_start].section, stamp);
}

/* Whether this block of the pool has changed since a buffer was written at the stamp `seen`. */
static inline bool pila_groups_changed(const pila_groups *groups, uint32_t block, uint64_t seen) {
    return pila_stamp_read(&groups->stamps.at[block].own) > seen;
}

/* The same for any block of the section that starts with this one. */
static inline bool pila_groups_section_changed(const pila_groups *groups, uint32_t block,
                                               uint64_t seen) {
    return pila_stamp_read(&groups->stamps.at[block].section) > seen;
}

/* Safe from several threads at once. */
static inline void pila_groups_mark_moved(const pila_groups *groups, uint32_t record) {
    if (!pila_groups_changed(groups, record / BLOCK, groups->now))
        pila_groups_stamp(groups, record / BLOCK, groups->now | STAMP_EDITS);
}

void pila_groups_mark_edited(pila_groups *groups, uint32_t record);

/* For snapshots: brings `to` up to date, but for the slots that have not changed since a time, and
 * marks the blocks that it writes as moved. A copy back into the original never needs room. */
bool pila_groups_reserve_copy(pila_groups *to, pila_memory *memory, const pila_groups *from);
void pila_groups_copy(pila_groups *to, const pila_groups *from, const pila_stamps *stamps,
                      uint64_t since);

#endif
