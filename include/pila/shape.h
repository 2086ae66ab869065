/* Shapes: small values, centred on their body, and checked by the call that uses them. */
#ifndef PILA_SHAPE_H
#define PILA_SHAPE_H

#include <pila/common.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Made by the functions below. The fields are private. */
typedef struct pila3_shape {
    int kind;
    float size[3];
} pila3_shape;

typedef struct pila2_shape {
    int kind;
    float size[2];
} pila2_shape;

PILA_API pila3_shape pila3_box(float half_x, float half_y, float half_z);
PILA_API pila2_shape pila2_box(float half_x, float half_y);

PILA_API pila3_shape pila3_sphere(float radius);
PILA_API pila2_shape pila2_circle(float radius);

/* Its segment runs along y, from -half_height to half_height, which may be 0. */
PILA_API pila3_shape pila3_capsule(float half_height, float radius);
PILA_API pila2_shape pila2_capsule(float half_height, float radius);

#ifdef __cplusplus
}
#endif

#endif
