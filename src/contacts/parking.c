/* A binary heap of parked pairs. */
#include "contacts/pairs.h"

static void put(pila_pairs *pairs, pila_parking *parking, uint32_t place, pila_parked_pair parked) {
    parking->heap.at[place] = parked;
    pila_mark_dirty(&parking->heap.raw, place);
    pila_pair_edit(pairs, parked.pair)->place = place;
}

/* Fills a hole with a pair, moving the hole up or down until the pair belongs in it. */
static void fill_hole(pila_pairs *pairs, pila_parking *parking, uint32_t hole,
                      pila_parked_pair parked) {
    const pila_parked_pair *heap = parking->heap.at;
    uint32_t count = parking->heap.count;
    for (; hole > 0 && parked.due < heap[(hole - 1) / 2].due; hole = (hole - 1) / 2)
        put(pairs, parking, hole, heap[(hole - 1) / 2]);
    for (uint32_t child; (child = 2 * hole + 1) < count; hole = child) {
        child += child + 1 < count && heap[child + 1].due < heap[child].due;
        if (parked.due <= heap[child].due) break;
        put(pairs, parking, hole, heap[child]);
    }
    put(pairs, parking, hole, parked);
}

void pila_parking_add(pila_pairs *pairs, pila_parking *parking, pila_parked_pair parked) {
    ASSERT(parking->heap.count < parking->heap.capacity);
    fill_hole(pairs, parking, parking->heap.count++, parked);
}

void pila_parking_remove(pila_pairs *pairs, pila_parking *parking, uint32_t place) {
    uint32_t last = --parking->heap.count;
    if (place != last) fill_hole(pairs, parking, place, parking->heap.at[last]);
}
