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

/* ---- In place ---- */

typedef struct heap {
    unsigned char *items;
    size_t size; /* a multiple of four bytes */
    pila_key_function *key;
} heap;

static void swap_items(const heap *of, size_t a, size_t b) {
    for (size_t at = 0; at < of->size; at += sizeof(uint32_t)) {
        uint32_t held;
        memcpy(&held, of->items + a * of->size + at, sizeof held);
        memmove(of->items + a * of->size + at, of->items + b * of->size + at, sizeof held);
        memcpy(of->items + b * of->size + at, &held, sizeof held);
    }
}

static uint64_t key_at(const heap *of, size_t index) {
    return of->key(of->items + index * of->size);
}

/* The greatest key is at the top. */
static void sift_down(const heap *of, size_t parent, size_t count) {
    for (size_t child; (child = 2 * parent + 1) < count; parent = child) {
        if (child + 1 < count && key_at(of, child + 1) > key_at(of, child)) child++;
        if (key_at(of, parent) >= key_at(of, child)) break;
        swap_items(of, parent, child);
    }
}

static void make_heap(const heap *of, size_t count) {
    for (size_t parent = count / 2; parent-- > 0;) sift_down(of, parent, count);
}

static void heap_sort(const heap *of, size_t count) {
    make_heap(of, count);
    while (count > 1) {
        swap_items(of, 0, --count);
        sift_down(of, 0, count);
    }
}

void pila_sort_in_place(pila_array *array, uint32_t first, pila_key_function *key) {
    if (array->count - first > 1)
        heap_sort(&(heap){pila_array_item(array, first), array->item_size, key},
                  array->count - first);
}

void pila_ordered_overflow(pila_ordered *list, const void *item) {
    heap full = {list->items, list->size, list->key};
    if (list->capacity == 0) return;
    if (list->count == list->capacity) make_heap(&full, list->capacity);
    if (list->key(item) >= key_at(&full, 0)) return;
    memcpy(list->items, item, list->size);
    sift_down(&full, 0, list->capacity);
}

void pila_ordered_finish(const pila_ordered *list) {
    heap_sort(&(heap){list->items, list->size, list->key},
              list->count < list->capacity ? list->count : list->capacity);
}

/* Each digit swaps the items into its buckets, which are then sorted by the next. */
void pila_sort_bodies(pila_body *bodies, uint32_t count, uint32_t bits) {
    const uint64_t low = first_bits(bits);
    if (count <= FEW) {
        for (uint32_t i = 1; i < count; i++) {
            pila_body body = bodies[i];
            uint32_t place = i;
            for (; place > 0 && (body.id & low) < (bodies[place - 1].id & low); place--)
                bodies[place] = bodies[place - 1];
            bodies[place] = body;
        }
        return;
    }
    uint32_t shift = bits - DIGIT_BITS, next[DIGITS], ends[DIGITS] = {0};
    for (uint32_t i = 0; i < count; i++) ends[(bodies[i].id >> shift) % DIGITS]++;
    for (uint32_t digit = 0, total = 0; digit < DIGITS; digit++) {
        next[digit] = total;
        ends[digit] = total += ends[digit];
    }
    for (uint32_t digit = 0, first = 0; digit < DIGITS; first = ends[digit++]) {
        while (next[digit] < ends[digit]) {
            pila_body body = bodies[next[digit]];
            uint32_t from = next[digit], place = next[(body.id >> shift) % DIGITS]++;
            bodies[from] = bodies[place];
            bodies[place] = body;
        }
        if (shift > 0) pila_sort_bodies(bodies + first, ends[digit] - first, shift);
    }
}

static uint64_t index_key(const void *item) { return *(const uint32_t *)item; }

void pila_indices_sort(pila_indices *list) { pila_sort_in_place(&list->raw, 0, index_key); }
