/* What is stored for a body: its columns, which the step streams through by row, and the records
 * that the step publishes by id for whatever must pick out single bodies. */
#ifndef PILA_BODIES_COLUMNS_H
#define PILA_BODIES_COLUMNS_H

#include "bodies/store.h"
#include "geometry/part.h"
#include "inertia.h"

/* A body's frame, with the velocity and the box around its shape that are always read beside it. A
 * dynamic body's frame is its centre of mass and principal axes: see calls/build.h. */
typedef struct body_transform {
    vec position;
    vec remainder; /* what rounding took from the position, which keeps slow motion right far out */
    rotor rotation;
    motion velocity;
    rounded_box shape;
} body_transform;

/* A block of 16 rows holds 16 / LANES of these. */
typedef struct body_columns {
    real inverse_mass; /* the first five are also read by code that knows no dimension */
    real rest_seconds;
    real still_steps; /* since its pose last changed */
    real loan;        /* the mass that is lent to it, over its own: see loads/loans.h */
    real joints;      /* how many it has */
    body_transform transform;
    moments moments;
    motion force;
    real linear_damping, angular_damping, gravity_scale;
    real locks;     /* the PILA_LOCK_ bits, as a number */
    real thickness; /* the radius of a ball that its thinnest part holds */
} body_columns;

_Static_assert(FLOATS_BEFORE(body_columns, inverse_mass) == COLUMN_INVERSE_MASS &&
                   FLOATS_BEFORE(body_columns, rest_seconds) == COLUMN_REST_SECONDS &&
                   FLOATS_BEFORE(body_columns, still_steps) == COLUMN_STILL_STEPS &&
                   FLOATS_BEFORE(body_columns, loan) == COLUMN_LOAN &&
                   FLOATS_BEFORE(body_columns, joints) == COLUMN_JOINTS,
               "store.h names these columns");

_Static_assert(FLOATS(body_columns) <= MAX_COLUMNS, "store.h limits the columns");

/* The columns of LANES rows, from one that is a multiple of LANES. */
INLINE body_columns *columns_at(float *columns, uint32_t row) {
    return (body_columns *)columns + row / LANES;
}

typedef struct collider {
    body_transform transform;
    real friction, restitution;
    real extra;     /* the index of its extra, or 0 */
    real reporting; /* 1 if the body asks for touches or hits */
} collider;

typedef union surface_record {
    struct {
        real rolling_resistance;
        vec velocity;
    };
    real padded[4];
} surface_record;

/* The part of an extra that kernels gather. All of it is in the body's frame. */
typedef struct extra_record {
    placement shape;
    surface_record surface;
    part_record only; /* unless the shape is a compound */
} extra_record;

_Static_assert(FLOATS(extra_record) <= EXTRA_FLOATS, "extras.h makes room for this");

/* How the last step moved a body. */
typedef struct displacement_record {
    vec linear;
    real arc; /* a bound on how far its rotation moved any part of its surface outward */
    union {
        spin angular;
        real padded[3 * AXES - 5];
    };
} displacement_record;

typedef struct bounds {
    vec lower, upper;
} bounds;

typedef union bounds_record {
    bounds box;
    real padded[4 * AXES - 4];
} bounds_record;

/* From a's centre to b's. */
INLINE vec offset_between(const body_transform *a, const body_transform *b) {
    return vec_add(vec_sub(b->position, a->position), vec_sub(b->remainder, a->remainder));
}

INLINE void transform_shift(body_transform *transform, vec shift) {
    vec wanted = vec_add(transform->remainder, shift), before = transform->position;
    transform->position = vec_add(before, wanted);
    transform->remainder = vec_sub(wanted, vec_sub(transform->position, before));
}

/* The frame of one part of a body. */
INLINE body_transform transform_of_part(const body_transform *body, const part_record *part) {
    vec offset = vec_turned(body->rotation, part->at.position);
    return (body_transform){body->position,
                            vec_add(body->remainder, offset),
                            rotor_mul(body->rotation, part->at.rotation),
                            {motion_at(body->velocity, offset), body->velocity.angular},
                            part->box};
}

INLINE void transform_move(body_transform *transform, motion by) {
    transform_shift(transform, by.linear);
    transform->rotation = rotor_turned(transform->rotation, by.angular);
}

#endif
