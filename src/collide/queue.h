/* A queue of pairs that one routine collides. It runs when it has a pair for every lane. */
#ifndef PILA_COLLIDE_QUEUE_H
#define PILA_COLLIDE_QUEUE_H

#include "lanes/lanes.h"

typedef struct queued_pair {
    uint32_t item;  /* the index of the pair, or of its constraint if it is a contact */
    uint32_t place; /* in its list of bundles */
    uint32_t first, second;
    float flipped;  /* 1 if the first body is body b */
    uint32_t parts; /* the first's, and above it the second's */
} queued_pair;

typedef struct pair_queue {
    uint32_t count;
    uint32_t items[LANES], places[LANES], firsts[LANES], seconds[LANES], parts[LANES];
    float flipped[LANES];
} pair_queue;

/* Returns whether the queue is full. */
INLINE bool queue_add(pair_queue *queue, queued_pair pair) {
    ASSERT(queue->count < LANES);
    uint32_t lane = queue->count++;
    queue->items[lane] = pair.item;
    queue->places[lane] = pair.place;
    queue->firsts[lane] = pair.first;
    queue->seconds[lane] = pair.second;
    queue->flipped[lane] = pair.flipped;
    queue->parts[lane] = pair.parts;
    return queue->count == LANES;
}

INLINE queued_pair queue_at(const pair_queue *queue, uint32_t lane) {
    return (queued_pair){queue->items[lane],   queue->places[lane],  queue->firsts[lane],
                         queue->seconds[lane], queue->flipped[lane], queue->parts[lane]};
}

/* Fills the spare lanes with the first pair, and empties the queue. Returns how many it held. */
INLINE uint32_t queue_close(pair_queue *queue) {
    uint32_t count = queue->count;
    while (queue->count < LANES) queue_add(queue, queue_at(queue, 0));
    queue->count = 0;
    return count;
}

#endif
