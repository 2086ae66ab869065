/* Editing and resizing the set of pairs. */
#include "contacts/pair_set.h"

#include <string.h>

#include "contacts/pairs.h"

static size_t slots_for(size_t count) { return count + 3 * count / 4 + BLOCK; }

/* A child shares the key of its parent. */
static void refill(pila_pair_set *set, const pila_edges *pairs, uint32_t slots) {
    set->count = slots;
    pila_mark_all_dirty(&set->raw);
    memset(set->at, 0, slots * sizeof *set->at);
    for (uint32_t index = 0; index < pairs->items.count; index++) {
        const pila_pair *pair = (const pila_pair *)pila_edges_link(pairs, index);
        if (!pila_link_is_free(&pair->link) && !(pair->flags & PAIR_CHILD))
            pila_pair_set_add(set, pair->link.bodies[0], pair->link.bodies[1]);
    }
}

bool pila_pair_set_reserve(pila_pair_set *set, pila_memory *memory, const pila_edges *pairs,
                           size_t count) {
    if (4 * count <= 3 * (size_t)set->count) return true;
    if (!pila_array_reserve(memory, &set->raw, slots_for(count))) return false;
    refill(set, pairs, (uint32_t)slots_for(count));
    return true;
}

void pila_pair_set_shrink(pila_pair_set *set, const pila_edges *pairs) {
    if (slots_for(pairs->count) < set->count) refill(set, pairs, (uint32_t)slots_for(pairs->count));
}

static void put(const pila_pair_set *set, uint32_t slot, uint64_t key) {
    set->at[slot] = key;
    pila_mark_dirty(&set->raw, slot);
}

void pila_pair_set_add(pila_pair_set *set, uint32_t a, uint32_t b) {
    uint32_t slot = pila_pair_set_find(set, pila_pair_key(a, b));
    ASSERT(set->at[slot] == 0);
    put(set, slot, pila_pair_key(a, b));
}

/* Later keys move back into the hole, unless that would put them before their homes. */
void pila_pair_set_remove(pila_pair_set *set, uint32_t a, uint32_t b) {
    uint32_t hole = pila_pair_set_find(set, pila_pair_key(a, b));
    ASSERT(set->at[hole]);
    for (uint32_t slot = pila_pair_set_next(set, hole); set->at[slot];
         slot = pila_pair_set_next(set, slot)) {
        if (slot - pila_pair_set_home(set, set->at[slot]) < slot - hole) continue;
        put(set, hole, set->at[slot]);
        hole = slot;
    }
    put(set, hole, 0);
}
