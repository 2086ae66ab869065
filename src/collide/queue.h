/* A queue of pairs of one kind, which runs when it has a pair for every lane. */
#ifndef PILA_COLLIDE_QUEUE_H
#define PILA_COLLIDE_QUEUE_H

#include "lanes/lanes.h"

typedef struct pair_queue {
    uint32_t count;
    uint32_t pairs[LANES], firsts[LANES], seconds[LANES];
    float flipped[LANES]; /* 1 where the first shape is the pair's body b */
} pair_queue;

/* Returns whether the queue is full. */
INLINE bool queue_add(pair_queue *queue, uint32_t pair, uint32_t first, uint32_t second,
                      float flipped) {
    uint32_t lane = queue->count++;
    queue->pairs[lane] = pair;
    queue->firsts[lane] = first;
    queue->seconds[lane] = second;
    queue->flipped[lane] = flipped;
    return queue->count == LANES;
}

INLINE bool queue_copy(pair_queue *to, const pair_queue *from, uint32_t lane) {
    return queue_add(to, from->pairs[lane], from->firsts[lane], from->seconds[lane],
                     from->flipped[lane]);
}

/* Fills the spare lanes with the first, and empties the queue. Returns how many lanes count. */
INLINE uint32_t queue_close(pair_queue *queue) {
    uint32_t count = queue->count;
    while (queue->count < LANES) queue_copy(queue, queue, 0);
    queue->count = 0;
    return count;
}

#endif
