/* Instance matrices, written straight into a renderer's buffer. */
#ifndef PILA_INSTANCES_H
#define PILA_INSTANCES_H

#include <pila/common.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pila_layout {
    PILA_LAYOUT_MAT4_COLUMNS =
        0,                   /* translation at 12, 13, 14: OpenGL, three.js, Unity, DirectXMath */
    PILA_LAYOUT_MAT4_ROWS,   /* translation at 3, 7, 11: raylib's Matrix */
    PILA_LAYOUT_MAT3X4_ROWS, /* its first 12 floats: Vulkan and DXR instances, Godot's MultiMesh */
    PILA_LAYOUT_MAT3X4_COLUMNS, /* 12 floats, translation at 9, 10, 11: Unity's packed matrix */
    PILA_LAYOUT_MAT2X4_ROWS,    /* the first 8 floats of MAT4_ROWS: Godot's 2D MultiMesh */
    PILA_LAYOUT_TRS             /* 10 floats: translation, quaternion (x, y, z, w), scale */
} pila_layout;

/* The bytes of one instance, or 0 for an unknown layout. */
PILA_API size_t pila_layout_size(pila_layout layout);

typedef struct pila_range {
    size_t first, count; /* in instances */
} pila_range;

/* The caller's memory, often a mapped GPU buffer: written, never read. Start the struct
 * zeroed, which is the default of every field. With `keeps_contents` a world rewrites only what
 * has changed since this very struct was last used, so two or three can be used in turn. */
typedef struct pila_instance_buffer {
    void *data;      /* any 4-byte alignment */
    size_t capacity; /* in instances */
    size_t stride;   /* in bytes; 0 means packed. Bytes between matrices are left alone. */
    pila_layout layout;
    bool keeps_contents; /* the caller's promise that `data` still holds the last write */
    size_t count;        /* out: instances to draw */
    size_t written;      /* out: instances that this call wrote */

    double origin[3]; /* subtracted from every translation, for camera-relative drawing */

    /* Optional room for the ranges that this call wrote, in rising order. If there are more than
     * `range_capacity`, neighbours are merged, and the ranges then cover unwritten slots too. */
    pila_range *ranges;
    size_t range_capacity;
    size_t range_count; /* out */

    /* If above 0, the radius of the mesh about its origin before scaling, and the call gives a box
     * around every instance as drawn, for culling. A partial write only grows the box; a write of
     * every instance makes it tight. With no instances both corners are zero. */
    float mesh_radius;
    pila_vec3 lower, upper; /* out */

    uint64_t history[16]; /* private: what was last written */
} pila_instance_buffer;

/* After the memory was lost or replaced: the next write is a full one. */
PILA_API void pila_instance_buffer_invalidate(pila_instance_buffer *buffer);

/* Interpolates one group between the last two states, straight into the buffer. Slots are
 * dense and in order of creation; when a body leaves, the group's last moves into its slot.
 * An alpha outside [0, 1] is refused. 2D matrices have z = 0. Never allocates. */
PILA_API pila_status pila3_world_write_instances(const pila3_world *world, uint32_t group,
                                                 float alpha, pila_instance_buffer *buffer);
PILA_API pila_status pila2_world_write_instances(const pila2_world *world, uint32_t group,
                                                 float alpha, pila_instance_buffer *buffer);

/* How many slots a group has; 0 for a group that was never used. */
PILA_API pila_status pila3_group_get_count(const pila3_world *world, uint32_t group, size_t *count);
PILA_API pila_status pila2_group_get_count(const pila2_world *world, uint32_t group, size_t *count);

/* The body in a slot, for picking. */
PILA_API pila_status pila3_group_get_body(const pila3_world *world, uint32_t group, uint32_t slot,
                                          pila_body *body);
PILA_API pila_status pila2_group_get_body(const pila2_world *world, uint32_t group, uint32_t slot,
                                          pila_body *body);

/* The user values of a range of slots, in slot order. `users` has room for `slots.count`. */
PILA_API pila_status pila3_group_read_users(const pila3_world *world, uint32_t group,
                                            pila_range slots, uint64_t *users);
PILA_API pila_status pila2_group_read_users(const pila2_world *world, uint32_t group,
                                            pila_range slots, uint64_t *users);

#ifdef __cplusplus
}
#endif

#endif
