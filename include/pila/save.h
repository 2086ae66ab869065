/* Saving a world to bytes, for saved games, late joiners and reports of slow scenes. Every later
 * version of Pila opens them. For rollback within a process, snapshot.h costs less. */
#ifndef PILA_SAVE_H
#define PILA_SAVE_H

#include <pila/joint.h>
#include <pila/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Writes the whole world, and sets `*size` to how many bytes that took. Equal worlds give equal
 * bytes. If `capacity` is too small, fails with PILA_ERROR_CAPACITY and writes nothing, and `*size`
 * says what is needed. `bytes` may be NULL if `capacity` is 0, and needs no alignment. The call
 * borrows a little memory from the world's allocator. */
PILA_API pila_status pila3_world_save(const pila3_world *world, void *bytes, size_t capacity,
                                      size_t *size);
PILA_API pila_status pila2_world_save(const pila2_world *world, void *bytes, size_t capacity,
                                      size_t *size);

/* A new world. Within one version it goes on with the same bits as the saved one, in any process on
 * any platform. Old handles are refused: find bodies and joints by `user`, or by their place in the
 * lists below. `def` gives the allocator, the jobs, `settings.threads` and `settings.backend`. All
 * else comes from the bytes, but for the step callback and the last frame's events, which are not
 * saved. The world's geometry is its own copy, from that allocator.
 *
 * Bytes that were cut or changed, or are of the other dimension, fail with PILA_ERROR_ARGUMENT, and
 * those of a newer version with PILA_ERROR_UNSUPPORTED. On failure `*world` is NULL. */
PILA_API pila_status pila3_world_load(const pila3_world_def *def, const void *bytes, size_t size,
                                      pila3_world **world);
PILA_API pila_status pila2_world_load(const pila2_world_def *def, const void *bytes, size_t size,
                                      pila2_world **world);

/* 2 or 3, which tells the call that loads these bytes. They are checked as a load checks them, as
 * far as their checksum. */
PILA_API pila_status pila_saved_world_get_dimension(const void *bytes, size_t size, int *dimension);

/* Every body, disabled ones too, in an order that saving and loading keep. */
PILA_API pila_status pila3_world_list_bodies(const pila3_world *world, pila_body_list *list);
PILA_API pila_status pila2_world_list_bodies(const pila2_world *world, pila_body_list *list);

/* Filled like a pila_body_list. */
typedef struct pila_joint_list {
    pila_joint *joints; /* may be NULL if `capacity` is 0 */
    size_t capacity;
    size_t count; /* out */
} pila_joint_list;

/* Every joint, in an order that saving and loading keep. */
PILA_API pila_status pila3_world_list_joints(const pila3_world *world, pila_joint_list *list);
PILA_API pila_status pila2_world_list_joints(const pila2_world *world, pila_joint_list *list);

#ifdef __cplusplus
}
#endif

#endif
