/* Each block is preceded by its size, so that a release of the wrong size is caught. */
#include "support/allocator.h"

#include <stdlib.h>
#include <string.h>

#include "support/check.h"

enum { HEADER_SIZE = 64, MAX_FILLED = 1 << 22 };

static bool refuses(const test_heap *heap, size_t size) {
    if (heap->max_bytes && size > heap->max_bytes - heap->bytes) return true;
    if (!heap->fail_at) return false;
    return heap->stays_empty ? heap->requests >= heap->fail_at : heap->requests == heap->fail_at;
}

static void *allocate(void *context, size_t size, size_t alignment) {
    test_heap *heap = context;
    assert_that(alignment > 0 && alignment <= HEADER_SIZE && (alignment & (alignment - 1)) == 0);
    assert_that(size % alignment == 0);
    heap->requests++;
    if (refuses(heap, size)) {
        heap->refusals++;
        return NULL;
    }
    size_t padded = (size + 2 * HEADER_SIZE - 1) / HEADER_SIZE * HEADER_SIZE;
    char *block = aligned_alloc(HEADER_SIZE, padded);
    assert_that(block);
    memcpy(block, &size, sizeof size);
    memset(block + HEADER_SIZE, 0xff, size < MAX_FILLED ? size : MAX_FILLED);
    heap->bytes += size;
    if (heap->bytes > heap->peak_bytes) heap->peak_bytes = heap->bytes;
    return block + HEADER_SIZE;
}

static void release(void *context, void *memory, size_t size) {
    test_heap *heap = context;
    assert_that(memory);
    char *block = (char *)memory - HEADER_SIZE;
    size_t allocated;
    memcpy(&allocated, block, sizeof allocated);
    assert_count(size, allocated);
    heap->bytes -= size;
    free(block);
}

pila_allocator heap_allocator(test_heap *heap) { return (pila_allocator){allocate, release, heap}; }
