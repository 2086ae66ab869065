/* The interpolation pass with no world, for poses that come from any other source. */
#ifndef PILA_INTERPOLATE_H
#define PILA_INTERPOLATE_H

#include <pila/common.h>
#include <pila/instances.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each pointer names the first body's value. With strides of 0 they are packed columns; with the
 * size of a struct they are fields in an array of them. Any 4-byte alignment. */
typedef struct pila3_poses {
    const float *x, *y, *z, *qx, *qy, *qz, *qw;
    size_t position_stride, rotation_stride; /* in bytes */
} pila3_poses;

/* Give `angle`, or else `cosine` and `sine`. */
typedef struct pila2_poses {
    const float *x, *y, *angle;
    const float *cosine, *sine;
    size_t position_stride, rotation_stride;
} pila2_poses;

/* All NULL for a scale of one. */
typedef struct pila3_scales {
    const float *x, *y, *z;
    size_t stride;
} pila3_scales;

typedef struct pila2_scales {
    const float *x, *y;
    size_t stride;
} pila2_scales;

typedef struct pila3_interpolation {
    pila3_poses previous, current;
    size_t count;
    float alpha;
    pila_backend backend;
    uint32_t cookie;
    pila3_scales scales;
    /* If not NULL, only these `index_count` instances are written, each in its own place. Every
     * index is below `count`. */
    const uint32_t *indices;
    size_t index_count;
} pila3_interpolation;

typedef struct pila2_interpolation {
    pila2_poses previous, current;
    size_t count;
    float alpha;
    pila_backend backend;
    uint32_t cookie;
    pila2_scales scales;
    const uint32_t *indices;
    size_t index_count;
} pila2_interpolation;

PILA_API pila3_interpolation pila3_interpolation_default(void);
PILA_API pila2_interpolation pila2_interpolation_default(void);

/* Lerps positions and slerps rotations, the short way, into the buffer. Poses are not checked: a
 * bad one spoils only its own matrix. `keeps_contents` is not consulted. Never allocates. */
PILA_API pila_status pila3_interpolate(const pila3_interpolation *job,
                                       pila_instance_buffer *buffer);
PILA_API pila_status pila2_interpolate(const pila2_interpolation *job,
                                       pila_instance_buffer *buffer);

/* The same from the textbook formulas in doubles, rounded at the end: slow, for verifying. */
PILA_API pila_status pila3_interpolate_reference(const pila3_interpolation *job,
                                                 pila_instance_buffer *buffer);
PILA_API pila_status pila2_interpolate_reference(const pila2_interpolation *job,
                                                 pila_instance_buffer *buffer);

#ifdef __cplusplus
}
#endif

#endif
