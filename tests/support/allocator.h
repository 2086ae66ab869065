/* An allocator that counts, fails on demand, and holds the library to its contract. */
#ifndef TESTS_SUPPORT_ALLOCATOR_H
#define TESTS_SUPPORT_ALLOCATOR_H

#include <pila/common.h>

/* Start it zeroed. */
typedef struct test_heap {
    size_t requests; /* so far, refused ones included */
    size_t refusals;
    size_t bytes, peak_bytes;

    size_t fail_at;   /* if above 0, the request with this number, counted from 1, is refused */
    bool stays_empty; /* and so are all after it */
    size_t max_bytes; /* if above 0, a cap on `bytes` */
} test_heap;

/* Its memory comes filled with a pattern that is a NaN as a float, and out of range as an index. */
pila_allocator heap_allocator(test_heap *heap);

#endif
