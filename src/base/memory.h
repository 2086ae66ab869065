/* Memory from a caller's allocator, and the growing arrays that hold all state. */
#ifndef PILA_BASE_MEMORY_H
#define PILA_BASE_MEMORY_H

#include "base/call.h"
#include "base/index.h"

typedef struct pila_memory {
    pila_allocator allocator; /* zeroed for the C library's */
    size_t bytes;             /* held now */
    size_t peak_bytes;
} pila_memory;

bool pila_check_allocator(pila_call *call, const pila_allocator *allocator);

/* Aligned to a cache line, and not zeroed. */
void *pila_allocate(pila_memory *memory, size_t size);
void pila_release(pila_memory *memory, void *data, size_t size);

typedef struct pila_array {
    void *at;
    uint32_t count, capacity;
    size_t item_size;
    struct pila_stamps *stamps; /* or NULL: see base/stamps.h */
} pila_array;

/* An array that code indexes as `array.at[i]`, and hands to the functions below as `&array.raw`. */
#define PILA_ARRAY(type)                                                                           \
    union {                                                                                        \
        pila_array raw;                                                                            \
        struct {                                                                                   \
            type *at; /* NOLINT(bugprone-macro-parentheses) */                                     \
            uint32_t count, capacity;                                                              \
        };                                                                                         \
    }

typedef PILA_ARRAY(uint32_t) pila_indices;

/* There must be room. */
static inline void pila_indices_push(pila_indices *list, uint32_t index) {
    ASSERT(list->count < list->capacity);
    list->at[list->count++] = index;
}

/* An array whose items are records of several floats, as many as the dimension needs. */
typedef PILA_ARRAY(float) pila_records;

static inline pila_array pila_array_of(size_t item_size) {
    return (pila_array){.item_size = item_size};
}

static inline void *pila_array_item(const pila_array *array, uint32_t index) {
    return (char *)array->at + index * array->item_size;
}

bool pila_array_grow(pila_memory *memory, pila_array *array, size_t capacity);

/* Makes room for `capacity` items, keeping the first `count`. On failure nothing changes. */
static inline bool pila_array_reserve(pila_memory *memory, pila_array *array, size_t capacity) {
    return capacity <= array->capacity || pila_array_grow(memory, array, capacity);
}

/* Makes room for `extra` more items than there are. */
static inline bool pila_array_reserve_more(pila_memory *memory, pila_array *array, size_t extra) {
    return pila_array_reserve(memory, array, array->count + extra);
}

/* Gives back most of a large array's spare room, but keeps room for `least` items. A caller's
 * allocator cannot shrink a block, so this may fail, and then nothing changes. */
bool pila_array_trim(pila_memory *memory, pila_array *array, uint32_t least);

void pila_array_release(pila_memory *memory, pila_array *array);

/* `to` must have room. */
void pila_array_copy(pila_array *to, const pila_array *from);

/* Copies those of a run of items that `from` has, and leaves the count. */
void pila_array_copy_run(const pila_array *to, const pila_array *from, uint32_t first,
                         uint32_t end);

bool pila_array_equals(const pila_array *a, const pila_array *b);

#endif
