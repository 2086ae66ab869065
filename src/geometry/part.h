/* A convex part as the kernels gather it. */
#ifndef PILA_GEOMETRY_PART_H
#define PILA_GEOMETRY_PART_H

#include "shapes/rounded_box.h"

typedef struct part_record {
    pose at; /* of its centre and its own axes */
    rounded_box box;
    real scale;                 /* of its hull */
    real thickness;             /* the radius of a ball about its centre that it holds */
    real rolling_radius;        /* zero unless it is round */
    real friction, restitution; /* negative for those of the body */
} part_record;

/* Where a shape's origin lies in some frame, and its scale. */
typedef union placement {
    struct {
        pose origin;
        real scale;
    };
    real padded[8];
} placement;

INLINE part_record part_placed(part_record part, placement where) {
    part.at = pose_mul(where.origin, pose_scaled(part.at, where.scale));
    part.box = rounded_box_scaled(part.box, where.scale);
    part.scale = mul(part.scale, where.scale);
    part.thickness = mul(part.thickness, where.scale);
    part.rolling_radius = mul(part.rolling_radius, where.scale);
    return part;
}

#endif
