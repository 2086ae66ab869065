/* The library's internal geometry at one lane, in plain floats and world axes. The names of the
 * library and of the tests clash, so no file sees both. In 2D, z is ignored and comes back as 0. */
#ifndef TESTS_INSIDE_SHIM_H
#define TESTS_INSIDE_SHIM_H

#include <stdbool.h>

typedef struct shim_vec {
    float at[3];
} shim_vec;

/* The fields of a public shape. */
typedef struct shim_shape {
    int kind;
    float size[3];
    const void *geometry;
} shim_shape;

typedef struct shim_body {
    shim_shape shape;
    shim_vec position;
    shim_vec sine; /* with `cosine`, a quaternion */
    float cosine;
} shim_body;

/* ---- Collision. Normals point from a to b. ---- */

typedef struct shim_axis {
    float separation;
    shim_vec normal;
} shim_axis;

typedef struct shim_manifold {
    shim_vec normal, points[4];
    float separations[4];
    int count;
} shim_manifold;

typedef struct shim_motion {
    shim_vec linear, angular;
} shim_motion;

shim_axis shim_distance(shim_body a, shim_body b);
shim_manifold shim_collide(shim_body a, shim_body b);
float shim_separation_between(shim_body a, shim_body b);
float shim_time_of_impact(shim_body a, shim_body b, const shim_motion moved[2], float depth);

/* ---- The table of shapes ---- */

typedef struct shim_hit {
    float distance; /* infinite for a miss */
    shim_vec point, normal;
} shim_hit;

typedef void shim_line(void *context, shim_vec from, shim_vec to);

/* Whether `check` accepts the shape. If so, gives its rounded box and what `describe` makes of it.
 */
bool shim_check(shim_shape shape, shim_vec *half, float *radius, shim_shape *described);

float shim_volume(shim_shape shape);
shim_vec shim_unit_inertia(shim_shape shape);
float shim_support(shim_shape shape, shim_vec direction);
shim_hit shim_cast(shim_body body, shim_vec origin, shim_vec direction, float radius);
void shim_draw(shim_body body, shim_line *line, void *context);

/* ---- Maths ---- */

void shim_span_clip(float range[2], float start, float delta, float half);

/* The normal and the tangents of its contact frame. */
void shim_frame_of(shim_vec normal, shim_vec axes[3]);

void shim_half_angle_of(float angle, float *cosine, float *sine);
float shim_angle_of_half(float cosine, float sine);

#endif
