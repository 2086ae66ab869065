/* Plays a string of bytes as a sequence of public calls, and hashes all their results. Any bytes
 * are a valid script, and the same bytes make the same calls under any rounding mode. */
#ifndef TESTS_SUPPORT_PLAY_H
#define TESTS_SUPPORT_PLAY_H

#include "support/scene.h"
#include "support/script.h"

enum { CAST_SIZE = 96 };

/* The bodies that a script acts on. A body's user value is its index here, plus one. Entries may
 * hold stale handles. */
typedef struct cast {
    pila_body bodies[CAST_SIZE];
} cast;

/* The geometry that the running call has made. It is released as the call ends, so only bodies,
 * compounds and snapshots keep it alive. */
typedef struct made_geometry {
    PILA(geometry) *items[32];
    int count;
    pila_status status; /* PILA_ERROR_MEMORY if some could not be made for want of it */
} made_geometry;

typedef struct player {
    any_world *world;
    cast cast, captured_cast;
    pila_snapshot *snapshot;
    pila_allocator allocator; /* for geometry */
    made_geometry made;
    bool never_restores; /* and never captures */
    bool never_advances; /* takes whole steps instead */
    bool frame_unfinished;
    uint64_t digested_step; /* events up to this step are in the digest */
    uint64_t digest;        /* of every answer, in no order, so that worlds can be compared */
} player;

/* Makes the next call, and validates the world. After a failure, the same bytes try it again. */
pila_status play_call(player *self, script *bytes);

void play_calls(player *self, script *bytes, int count);

/* Every body's pose and velocity is finite. */
void assert_cast_is_finite(const player *self);

void assert_players_agree(const player *a, const player *b);

/* Destroys the world and the snapshot. */
void end_player(player *self);

#endif
