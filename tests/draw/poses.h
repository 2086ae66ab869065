/* Another engine's poses, laid out in memory as engines lay them out. */
#ifndef TESTS_DRAW_POSES_H
#define TESTS_DRAW_POSES_H

#include "draw/canvas.h"

typedef PILA(interpolation) any_job;
typedef pila_status interpolator(const any_job *job, pila_instance_buffer *buffer);

typedef enum arrangement { COLUMNS, STRUCTS, STRUCTS_BACKWARDS, ARRANGEMENTS } arrangement;

typedef struct poses {
    any_job job;
    transform *previous, *current;
    float *memory; /* with not a byte to spare, so that a sanitizer sees any read past it */
    arrangement order;
    bool as_angles; /* in 2D; otherwise as cosines and sines */
} poses;

/* Scaled, and every pose at the origin. */
poses new_poses(size_t count, arrangement order, bool as_angles);

/* Within 10 m of the origin. Some do not move, and half have the opposite quaternion. */
poses random_poses(rng *random, size_t count, arrangement order);
void end_poses(poses *bodies);

/* The scale is that of `current`. */
void set_poses(poses *bodies, size_t i, transform previous, transform current);
void drop_scales(poses *bodies);

transform expected_at(const poses *bodies, size_t i);
quat opposite(quat q);

/* The available back end after this one, or AUTO after the last. */
pila_backend next_backend(pila_backend backend);

#endif
