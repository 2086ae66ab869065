/* Snapshots, for rollback: a world's whole state, held in memory. save.h has a file format. */
#ifndef PILA_SNAPSHOT_H
#define PILA_SNAPSHOT_H

#include <pila/common.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pila_snapshot pila_snapshot;

/* Copies the world into `*snapshot`. If that is NULL a snapshot is made, from the world's
 * allocator; otherwise it must be one of this world's, and only what has changed since its last
 * capture is copied. On failure it
 * still holds what it held. */
PILA_API pila_status pila3_world_capture(const pila3_world *world, pila_snapshot **snapshot);
PILA_API pila_status pila2_world_capture(const pila2_world *world, pila_snapshot **snapshot);

/* Rewinds the world to one of its own snapshots: the same calls then give the same bits. Handles
 * from the time of capture work again, and those made since are refused. Gravity, settings and the
 * count of steps are restored too, except `threads` and `backend`. Events are cleared; the
 * accumulator and the step callback are left alone; instance buffers need no invalidating. Never
 * allocates. */
PILA_API pila_status pila3_world_restore(pila3_world *world, const pila_snapshot *snapshot);
PILA_API pila_status pila2_world_restore(pila2_world *world, const pila_snapshot *snapshot);

/* May come before or after the world is destroyed. NULL is ignored. */
PILA_API void pila_snapshot_destroy(pila_snapshot *snapshot);

#ifdef __cplusplus
}
#endif

#endif
