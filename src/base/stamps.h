/* Stamps say when each item of an array last changed, so that a copy made earlier can be brought up
 * to date at the cost of what changed since. Arrays with one index share them.
 *
 * Whatever writes an item marks it dirty. Until there is a copy there are no stamps, and a mark
 * costs a comparison. Each level above the first holds the newest of 16 stamps below it. */
#ifndef PILA_BASE_STAMPS_H
#define PILA_BASE_STAMPS_H

#include <stdatomic.h>

#include "base/memory.h"

enum { STAMP_LEVELS = 4 };

typedef struct pila_stamps {
    PILA_ARRAY(_Atomic uint64_t) levels[STAMP_LEVELS];
    uint64_t now;
    uint64_t all; /* when every item last changed at once */
} pila_stamps;

static inline uint64_t pila_stamp_read(const _Atomic uint64_t *stamp) {
    return atomic_load_explicit(stamp, memory_order_relaxed);
}

void pila_stamps_init(pila_stamps *stamps);
void pila_stamps_release(pila_stamps *stamps, pila_memory *memory);

/* Gives stamps to the first `count` items. Those that had none are dirty. */
bool pila_stamps_cover(pila_stamps *stamps, pila_memory *memory, uint32_t count);

/* Safe from several threads at once. */
void pila_stamps_mark(const pila_stamps *stamps, uint32_t index);

static inline void pila_mark_dirty(const pila_array *array, uint32_t index) {
    const pila_stamps *stamps = array->stamps;
    if (stamps && index < stamps->levels[0].count) pila_stamps_mark(stamps, index);
}

static inline void pila_mark_all_dirty(const pila_array *array) {
    if (array->stamps) array->stamps->all = array->stamps->now;
}

typedef void pila_run_visitor(void *context, uint32_t first, uint32_t end);

/* Visits, in runs, those of the first `count` items that changed after the time `since`. */
void pila_stamps_visit(const pila_stamps *stamps, uint64_t since, uint32_t count,
                       pila_run_visitor *visit, void *context);

/* Marks anew every item that changed after that time, as when they are about to be changed back. */
void pila_stamps_renew(pila_stamps *stamps, uint64_t since);

#endif
