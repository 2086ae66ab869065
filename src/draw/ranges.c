/* Keeps the widest gaps between written ranges, in one pass and with no memory of its own. */
#include "draw/ranges.h"

typedef bool gap_order(pila_range a, pila_range b);

static bool is_narrower(pila_range a, pila_range b) { return a.count < b.count; }
static bool is_later(pila_range a, pila_range b) { return a.first > b.first; }

/* Puts `gap` in a heap whose place `hole` is free. */
static void sink(pila_range *heap, size_t count, size_t hole, pila_range separating_axis,
                 gap_order *before) {
    for (size_t child; (child = 2 * hole + 1) < count; hole = child) {
        if (child + 1 < count && before(heap[child + 1], heap[child])) child++;
        if (!before(heap[child], separating_axis)) break;
        heap[hole] = heap[child];
    }
    heap[hole] = separating_axis;
}

static void make_heap(pila_range *gaps, size_t count, gap_order *before) {
    for (size_t i = count / 2; i-- > 0;) sink(gaps, count, i, gaps[i], before);
}

/* A heapsort, since qsort may allocate. */
static void sort_by_place(pila_range *gaps, size_t count) {
    make_heap(gaps, count, is_later);
    while (count-- > 1) {
        pila_range displaced = gaps[count];
        gaps[count] = gaps[0];
        sink(gaps, count, 0, displaced, is_later);
    }
}

static void offer_gap(pila_ranges *ranges, pila_range separating_axis) {
    if (ranges->gap_count + 1 < ranges->capacity) {
        ranges->room[ranges->gap_count++] = separating_axis;
        return;
    }
    if (!ranges->is_heap) make_heap(ranges->room, ranges->gap_count, is_narrower);
    ranges->is_heap = true;
    if (ranges->gap_count && is_narrower(ranges->room[0], separating_axis))
        sink(ranges->room, ranges->gap_count, 0, separating_axis, is_narrower);
}

void pila_ranges_add(pila_ranges *ranges, size_t first, size_t end) {
    if (ranges->end == 0)
        ranges->first = first;
    else if (first > ranges->end)
        offer_gap(ranges, (pila_range){ranges->end, first - ranges->end});
    ranges->end = end;
}

size_t pila_ranges_finish(pila_ranges *ranges) {
    if (ranges->capacity == 0 || ranges->end == 0) return 0;
    if (ranges->is_heap) sort_by_place(ranges->room, ranges->gap_count);
    size_t first = ranges->first;
    for (size_t i = 0; i < ranges->gap_count; i++) {
        pila_range separating_axis = ranges->room[i];
        ranges->room[i] = (pila_range){first, separating_axis.first - first};
        first = separating_axis.first + separating_axis.count;
    }
    ranges->room[ranges->gap_count] = (pila_range){first, ranges->end - first};
    return ranges->gap_count + 1;
}
