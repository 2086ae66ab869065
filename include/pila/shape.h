/* Shapes: small values that are checked by the call that uses them. Those made here are centred on
 * their body. Hulls and compounds are in geometry.h, and surfaces in surface.h. */
#ifndef PILA_SHAPE_H
#define PILA_SHAPE_H

#include <pila/common.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pila3_geometry pila3_geometry;
typedef struct pila2_geometry pila2_geometry;

/* Made by the functions below. The fields are private. */
typedef struct pila3_shape {
    int kind;
    float size[3];
    const pila3_geometry *geometry;
} pila3_shape;

typedef struct pila2_shape {
    int kind;
    float size[3];
    const pila2_geometry *geometry;
} pila2_shape;

PILA_API pila3_shape pila3_box(float half_x, float half_y, float half_z);
PILA_API pila2_shape pila2_box(float half_x, float half_y);

PILA_API pila3_shape pila3_sphere(float radius);
PILA_API pila2_shape pila2_circle(float radius);

/* Its segment runs along y, from -half_height to half_height, which may be 0. */
PILA_API pila3_shape pila3_capsule(float half_height, float radius);
PILA_API pila2_shape pila2_capsule(float half_height, float radius);

/* Truly round, with its axis along y, from -half_height to half_height. */
PILA_API pila3_shape pila3_cylinder(float half_height, float radius);

/* The geometry as a shape, scaled about its origin, rounding included. `scale` is positive. The
 * value holds no reference: it is good while something holds the geometry. */
PILA_API pila3_shape pila3_shape_of(const pila3_geometry *geometry, float scale);
PILA_API pila2_shape pila2_shape_of(const pila2_geometry *geometry, float scale);

typedef enum pila_shape_kind {
    PILA_SHAPE_SPHERE = 1, /* in 2D, a circle */
    PILA_SHAPE_CAPSULE,
    PILA_SHAPE_BOX,
    PILA_SHAPE_CYLINDER,
    PILA_SHAPE_HULL,
    PILA_SHAPE_COMPOUND,
    PILA_SHAPE_MESH,
    PILA_SHAPE_HEIGHT_FIELD,
    PILA_SHAPE_CHAIN
} pila_shape_kind;

/* What a shape was made from. The fields that its kind lacks are zero. */
typedef struct pila3_shape_info {
    pila_shape_kind kind;
    pila_vec3 half_sizes;           /* of a box */
    float half_height;              /* of a capsule or a cylinder */
    float radius;                   /* of those, or of a sphere */
    const pila3_geometry *geometry; /* of a hull, a compound or a surface */
    float scale;                    /* likewise */
} pila3_shape_info;

typedef struct pila2_shape_info {
    pila_shape_kind kind;
    pila_vec2 half_sizes;
    float half_height, radius;
    const pila2_geometry *geometry;
    float scale;
} pila2_shape_info;

/* Refuses a value that no shape function made. */
PILA_API pila_status pila3_shape_get_info(pila3_shape shape, pila3_shape_info *info);
PILA_API pila_status pila2_shape_get_info(pila2_shape shape, pila2_shape_info *info);

#ifdef __cplusplus
}
#endif

#endif
