/* Slots coming and going in instance groups. */
#include "draw/groups.h"

#include <string.h>

void pila_groups_init(pila_groups *groups, size_t slot_size) {
    *groups = (pila_groups){.groups.raw = pila_array_of(sizeof(pila_group)),
                            .slots.raw = pila_array_of(slot_size),
                            .bodies.raw = pila_array_of(sizeof(uint32_t)),
                            .stamps.raw = pila_array_of(sizeof(pila_block_stamps)),
                            .free_block = NONE};
}

void pila_groups_release(pila_groups *groups, pila_memory *memory) {
    for (uint32_t i = 0; i < groups->groups.count; i++)
        pila_array_release(memory, &groups->groups.at[i].blocks.raw);
    pila_array_release(memory, &groups->groups.raw);
    pila_array_release(memory, &groups->slots.raw);
    pila_array_release(memory, &groups->bodies.raw);
    pila_array_release(memory, &groups->stamps.raw);
}

static bool open_groups(pila_groups *groups, pila_memory *memory, uint32_t count) {
    if (!pila_array_reserve(memory, &groups->groups.raw, count)) return false;
    while (groups->groups.count < count)
        groups->groups.at[groups->groups.count++] =
            (pila_group){.blocks.raw = pila_array_of(sizeof(uint32_t))};
    return true;
}

bool pila_groups_reserve_pool(pila_groups *groups, pila_memory *memory, size_t blocks) {
    return pila_array_reserve(memory, &groups->slots.raw, blocks * BLOCK) &&
           pila_array_reserve(memory, &groups->bodies.raw, blocks * BLOCK) &&
           pila_array_reserve(memory, &groups->stamps.raw, blocks);
}

bool pila_groups_reserve(pila_groups *groups, pila_memory *memory, uint32_t group) {
    if (!open_groups(groups, memory, group + 2)) return false;
    pila_group *into = pila_groups_find(groups, group);
    if (into->count % BLOCK) return true;
    return pila_array_reserve_more(memory, &into->blocks.raw, 1) &&
           (groups->free_block != NONE ||
            pila_groups_reserve_pool(groups, memory, groups->stamps.count + 1));
}

static uint32_t take_block(pila_groups *groups) {
    uint32_t block = groups->free_block;
    if (block != NONE) {
        groups->free_block = groups->bodies.at[block * BLOCK];
        return block;
    }
    block = groups->stamps.count++;
    groups->slots.count = groups->bodies.count = groups->stamps.count * BLOCK;
    /* Kernels read whole blocks. */
    memset(pila_array_item(&groups->slots.raw, block * BLOCK), 0,
           BLOCK * groups->slots.raw.item_size);
    for (uint32_t lane = 0; lane < BLOCK; lane++)
        pila_mark_dirty(&groups->slots.raw, block * BLOCK + lane);
    return block;
}

static void reset_stamps(pila_groups *groups, uint32_t block, uint32_t section_start,
                         uint64_t stamp) {
    pila_block_stamps *stamps = &groups->stamps.at[block];
    atomic_init(&stamps->own, stamp);
    atomic_init(&stamps->section, stamp);
    stamps->section_start = section_start;
}

static void add_block(pila_groups *groups, pila_group *group) {
    uint32_t place = group->blocks.count++, block = group->blocks.at[place] = take_block(groups);
    reset_stamps(groups, block, group->blocks.at[place - place % SECTION_BLOCKS], 0);
    group->layout = ++groups->layouts;
}

void pila_groups_mark_edited(pila_groups *groups, uint32_t record) {
    /* Once a step's edit numbers run out, further edits are stamped as if the step had moved
     * them. */
    if ((groups->now & STAMP_EDITS) == STAMP_EDITS - 1)
        pila_groups_mark_moved(groups, record);
    else if (!pila_groups_changed(groups, record / BLOCK, groups->now))
        pila_groups_stamp(groups, record / BLOCK, ++groups->now);
}

uint32_t pila_groups_add(pila_groups *groups, uint32_t group, uint32_t body) {
    pila_group *into = pila_groups_find(groups, group);
    if (into->count % BLOCK == 0) add_block(groups, into);
    uint32_t record = pila_group_record(into, into->count);
    groups->bodies.at[record] = body;
    pila_mark_dirty(&groups->slots.raw, record);
    pila_groups_mark_edited(groups, record);
    return into->count++;
}

uint32_t pila_groups_remove(pila_groups *groups, uint32_t group, uint32_t slot) {
    pila_group *from = pila_groups_find(groups, group);
    uint32_t hole = pila_group_record(from, slot), last = pila_group_record(from, --from->count);
    uint32_t moved = NONE;
    pila_mark_dirty(&groups->slots.raw, hole);
    pila_mark_dirty(&groups->slots.raw, last);
    if (hole != last) {
        pila_array *slots = &groups->slots.raw;
        memcpy(pila_array_item(slots, hole), pila_array_item(slots, last), slots->item_size);
        moved = groups->bodies.at[hole] = groups->bodies.at[last];
        if (pila_groups_changed(groups, last / BLOCK, groups->now))
            pila_groups_mark_moved(groups, hole);
        else
            pila_groups_mark_edited(groups, hole);
    }
    if (from->count % BLOCK == 0) {
        groups->bodies.at[last] = groups->free_block;
        groups->free_block = from->blocks.at[--from->blocks.count];
        from->layout = ++groups->layouts;
    }
    return moved;
}

bool pila_groups_reserve_copy(pila_groups *to, pila_memory *memory, const pila_groups *from) {
    if (!open_groups(to, memory, from->groups.count)) return false;
    for (uint32_t i = 0; i < from->groups.count; i++)
        if (!pila_array_reserve(memory, &to->groups.at[i].blocks.raw,
                                from->groups.at[i].blocks.count))
            return false;
    return pila_groups_reserve_pool(to, memory, from->stamps.count);
}

typedef struct copying {
    pila_groups *to;
    const pila_groups *from;
} copying;

static void copy_slots(void *context, uint32_t first, uint32_t end) {
    const copying *copy = context;
    pila_groups *to = copy->to;
    pila_array_copy_run(&to->slots.raw, &copy->from->slots.raw, first, end);
    pila_array_copy_run(&to->bodies.raw, &copy->from->bodies.raw, first, end);
    for (uint32_t block = first / BLOCK; block < blocks_for(end); block++) {
        uint32_t start = copy->from->stamps.at[block].section_start;
        reset_stamps(to, block, start, to->now | STAMP_EDITS);
        atomic_init(&to->stamps.at[start].section, to->now | STAMP_EDITS);
    }
}

void pila_groups_copy(pila_groups *to, const pila_groups *from, const pila_stamps *stamps,
                      uint64_t since) {
    static const pila_group unused;
    for (uint32_t i = 0; i < to->groups.count; i++) {
        const pila_group *source = i < from->groups.count ? &from->groups.at[i] : &unused;
        pila_group *group = &to->groups.at[i];
        if (group->layout != source->layout)
            pila_array_copy(&group->blocks.raw, &source->blocks.raw);
        group->layout = source->layout;
        group->count = source->count;
        group->origin_count = source->origin_count;
    }
    to->free_block = from->free_block;
    to->stamps.count = from->stamps.count;
    to->slots.count = to->bodies.count = from->slots.count;
    pila_stamps_visit(stamps, since, from->slots.count, copy_slots, &(copying){to, from});
    ASSERT(pila_array_equals(&to->slots.raw, &from->slots.raw) &&
           pila_array_equals(&to->bodies.raw, &from->bodies.raw));
}
