/* Allocation and the growth of arrays. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): madvise */
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#if defined(__linux__)
#include <sys/mman.h>
#endif

#define SMALL_BYTES ((size_t)256 << 10)
#define LARGE_BYTES ((size_t)4 << 20)

bool pila_check_allocator(pila_call *call, const pila_allocator *allocator) {
    return !allocator->allocate == !allocator->release ||
           pila_fail(call, PILA_ERROR_ARGUMENT,
                     "allocator.%s is NULL: give both functions or neither",
                     allocator->allocate ? "release" : "allocate");
}

static size_t whole_lines(size_t size) {
    return (size + CACHE_LINE - 1) & ~(size_t)(CACHE_LINE - 1);
}

/* A large scene reads its arrays at random, and with ordinary pages each read would miss the
 * TLB. */
static void ask_for_huge_pages(void *start, size_t size) {
#if defined(__linux__)
    size_t into_page = (uintptr_t)start % 4096;
    if (size >= LARGE_BYTES) madvise((char *)start - into_page, size + into_page, MADV_HUGEPAGE);
#else
    (void)start, (void)size;
#endif
}

/* The C library cannot reallocate aligned memory, yet realloc grows a large block without copying
 * it. So blocks are aligned by hand, and the byte before one says by how much. */
static void *heap_start(unsigned char *data) { return data ? data - data[-1] : NULL; }

static void *heap_resize(unsigned char *old, size_t kept, size_t size) {
    size_t old_offset = old ? old[-1] : 0;
    unsigned char *start = realloc(heap_start(old), size + CACHE_LINE);
    if (!start) return NULL;
    ask_for_huge_pages(start, size + CACHE_LINE);
    size_t offset = CACHE_LINE - (uintptr_t)start % CACHE_LINE;
    if (offset != old_offset) memmove(start + offset, start + old_offset, kept);
    start[offset - 1] = (unsigned char)offset;
    return start + offset;
}

static void count_bytes(pila_memory *memory, size_t more) {
    memory->bytes += more;
    if (memory->bytes > memory->peak_bytes) memory->peak_bytes = memory->bytes;
}

void *pila_allocate(pila_memory *memory, size_t size) {
    const pila_allocator *from = &memory->allocator;
    size = whole_lines(size);
    void *data = from->allocate ? from->allocate(from->context, size, CACHE_LINE)
                                : heap_resize(NULL, 0, size);
    if (data) count_bytes(memory, size);
    return data;
}

void pila_release(pila_memory *memory, void *data, size_t size) {
    if (!data) return;
    pila_allocator from = memory->allocator;
    size = whole_lines(size);
    memory->bytes -= size;
    if (from.release)
        from.release(from.context, data, size);
    else
        free(heap_start(data));
}

static void *resize(pila_memory *memory, void *old, size_t old_size, size_t kept, size_t size) {
    if (!memory->allocator.allocate) {
        void *data = heap_resize(old, kept, whole_lines(size));
        if (data) count_bytes(memory, whole_lines(size) - whole_lines(old_size));
        return data;
    }
    void *data = pila_allocate(memory, size);
    if (!data) return NULL;
    if (kept) memcpy(data, old, kept);
    pila_release(memory, old, old_size);
    return data;
}

static bool set_capacity(pila_memory *memory, pila_array *array, size_t capacity) {
    size_t size = array->item_size;
    void *data =
        resize(memory, array->at, array->capacity * size, array->count * size, capacity * size);
    if (!data) return false;
    array->at = data;
    array->capacity = (uint32_t)capacity;
    return true;
}

static size_t snug(size_t count) { return count + count / 256 + BLOCK; }

/* A small array grows with much spare room, so that a scene soon stops allocating. A larger one
 * gets less, and the least where the C library can grow it without a copy, or if it more than
 * doubles at once, as in a bulk load. */
bool pila_array_grow(pila_memory *memory, pila_array *array, size_t capacity) {
    size_t size = array->item_size;
    if (capacity > UINT32_MAX / 2 || capacity > SIZE_MAX / 2 / size) return false;
    if (capacity * size < SMALL_BYTES)
        return set_capacity(memory, array, capacity + capacity / 2 + 256 / size);
    bool large = capacity * size >= LARGE_BYTES;
    if (large && capacity > 2 * (size_t)array->capacity)
        return set_capacity(memory, array, snug(capacity));
    return set_capacity(memory, array,
                        capacity + capacity / (large && !memory->allocator.allocate ? 32 : 8));
}

bool pila_array_trim(pila_memory *memory, pila_array *array, uint32_t least) {
    size_t wanted = snug(max_u32(array->count, least));
    return array->capacity <= wanted ||
           (array->capacity - wanted) * array->item_size <= LARGE_BYTES / 64 ||
           set_capacity(memory, array, wanted);
}

void pila_array_release(pila_memory *memory, pila_array *array) {
    pila_release(memory, array->at, array->capacity * array->item_size);
    *array = pila_array_of(array->item_size);
}

void pila_array_copy(pila_array *to, const pila_array *from) {
    ASSERT(from->count <= to->capacity);
    to->count = from->count;
    pila_array_copy_run(to, from, 0, from->count);
}

void pila_array_copy_run(const pila_array *to, const pila_array *from, uint32_t first,
                         uint32_t end) {
    end = min_u32(end, from->count);
    ASSERT(end <= to->capacity);
    if (first < end)
        memcpy(pila_array_item(to, first), pila_array_item(from, first),
               (end - first) * from->item_size);
}

bool pila_array_equals(const pila_array *a, const pila_array *b) {
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->at, b->at, a->count * a->item_size) == 0);
}
