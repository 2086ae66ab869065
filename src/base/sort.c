/* A radix sort on the major key, then the same or an insertion sort within each run of equals. */
#include "base/sort.h"

#include <string.h>

enum { FEW = 32, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static bool precedes(pila_keyed a, pila_keyed b) {
    return a.major < b.major || (a.major == b.major && a.minor < b.minor);
}

static void insertion_sort(pila_keyed *items, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        pila_keyed item = items[i];
        uint32_t place = i;
        for (; place > 0 && precedes(item, items[place - 1]); place--)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

INLINE uint32_t key_of(pila_keyed item, bool major) { return major ? item.major : item.minor; }

INLINE void radix_sort(pila_keyed *items, pila_keyed *spare, uint32_t count, bool major) {
    uint32_t varying = 0;
    for (uint32_t i = 1; i < count; i++)
        varying |= key_of(items[i], major) ^ key_of(items[0], major);

    pila_keyed *from = items, *to = spare;
    for (uint32_t shift = 0; shift < 32 && varying >> shift; shift += DIGIT_BITS) {
        uint32_t places[DIGITS] = {0};
        for (uint32_t i = 0; i < count; i++) places[(key_of(from[i], major) >> shift) % DIGITS]++;
        for (uint32_t digit = 0, total = 0; digit < DIGITS; digit++) {
            total += places[digit];
            places[digit] = total - places[digit];
        }
        for (uint32_t i = 0; i < count; i++)
            to[places[(key_of(from[i], major) >> shift) % DIGITS]++] = from[i];
        pila_keyed *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items) memcpy(items, from, count * sizeof *items);
}

void pila_sort(pila_keyed *items, pila_keyed *spare, uint32_t count) {
    if (count <= FEW) {
        insertion_sort(items, count);
        return;
    }
    radix_sort(items, spare, count, true);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && items[end].major == items[first].major) end++;
        if (end - first <= FEW)
            insertion_sort(items + first, end - first);
        else
            radix_sort(items + first, spare, end - first, false);
    }
}

static void swap_items(unsigned char *a, unsigned char *b, size_t size) {
    for (size_t i = 0; i < size; i++) {
        unsigned char held = a[i];
        a[i] = b[i];
        b[i] = held;
    }
}

/* A heap sort. The first half of its rounds build the heap, and the rest take from it. */
void pila_sort_in_place(pila_array *array, uint32_t first, uint64_t (*key)(const void *item)) {
    size_t size = array->item_size, count = array->count - first, unbuilt = count / 2;
    if (count < 2) return;
    unsigned char *items = pila_array_item(array, first);
    while (count > 1) {
        if (unbuilt > 0)
            unbuilt--;
        else
            swap_items(items, items + --count * size, size);
        for (size_t parent = unbuilt, child; (child = 2 * parent + 1) < count; parent = child) {
            if (child + 1 < count && key(items + (child + 1) * size) > key(items + child * size))
                child++;
            if (key(items + parent * size) >= key(items + child * size)) break;
            swap_items(items + parent * size, items + child * size, size);
        }
    }
}

static uint64_t index_key(const void *item) { return *(const uint32_t *)item; }

void pila_indices_sort(pila_indices *list) { pila_sort_in_place(&list->raw, 0, index_key); }
