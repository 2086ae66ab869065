/* Dense lists that grow and shrink at one end, a block of 16 at a time, out of one pool.
 *
 * A `place` is a block's index times 16, plus a lane. What a place holds lives in other arrays,
 * which the owner keeps as long as `next`. Pushing and popping mark the block dirty. */
#ifndef PILA_BASE_BLOCK_LIST_H
#define PILA_BASE_BLOCK_LIST_H

#include "base/stamps.h"

typedef struct pila_block_list {
    uint32_t newest; /* the block that is being filled; it links to the older ones */
    uint32_t count;
} pila_block_list;

typedef struct pila_block_pool {
    pila_indices next;
    uint32_t first_free, free_count;
} pila_block_pool;

static inline uint32_t pila_block_list_last(pila_block_list list) {
    return list.newest * BLOCK + (list.count - 1) % BLOCK;
}

/* Returns the new last place. The pool must have room. */
static inline uint32_t pila_block_list_push(pila_block_pool *pool, pila_block_list *list) {
    if (list->count++ % BLOCK == 0) {
        ASSERT(pool->free_count > 0 || pool->next.count < pool->next.capacity);
        uint32_t block = pool->free_count ? pool->first_free : pool->next.count++;
        if (pool->free_count) {
            pool->first_free = pool->next.at[block];
            pool->free_count--;
        }
        pool->next.at[block] = list->newest;
        list->newest = block;
    }
    pila_mark_dirty(&pool->next.raw, list->newest);
    return pila_block_list_last(*list);
}

/* Returns the place that was last. */
static inline uint32_t pila_block_list_pop(pila_block_pool *pool, pila_block_list *list) {
    ASSERT(list->count > 0);
    uint32_t place = pila_block_list_last(*list), block = list->newest;
    pila_mark_dirty(&pool->next.raw, block);
    if (--list->count % BLOCK == 0) {
        list->newest = pool->next.at[block];
        pool->next.at[block] = pool->first_free;
        pool->first_free = block;
        pool->free_count++;
    }
    return place;
}

/* One block of a list, and how many of its lanes are in use. */
typedef struct pila_block_use {
    uint32_t block, count;
} pila_block_use;

/* Takes the newest block from `rest`, a copy of a list that is being walked. */
static inline pila_block_use pila_block_list_take_block(const pila_block_pool *pool,
                                                        pila_block_list *rest) {
    pila_block_use use = {rest->newest, (rest->count - 1) % BLOCK + 1};
    *rest = (pila_block_list){pool->next.at[use.block], rest->count - use.count};
    return use;
}

/* Writes out the list's blocks, oldest first, and returns how many. */
static inline uint32_t pila_block_list_blocks(const pila_block_pool *pool, pila_block_list list,
                                              pila_block_use *blocks) {
    uint32_t count = blocks_for(list.count);
    for (uint32_t i = count; i-- > 0;) blocks[i] = pila_block_list_take_block(pool, &list);
    return count;
}

/* Visits a list's places, newest first: `while (pila_block_list_walk(pool, &rest, &place))`. */
static inline bool pila_block_list_walk(const pila_block_pool *pool, pila_block_list *rest,
                                        uint32_t *place) {
    if (rest->count == 0) return false;
    *place = pila_block_list_last(*rest);
    if (--rest->count % BLOCK == 0) rest->newest = pool->next.at[rest->newest];
    return true;
}

#endif
