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
