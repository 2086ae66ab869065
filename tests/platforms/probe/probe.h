/* Work that must give the same bits on every platform, boiled down to a few numbers. */
#ifndef TESTS_PLATFORMS_PROBE_H
#define TESTS_PLATFORMS_PROBE_H

#include <pila/pila.h>

typedef struct trial trial;

/* How a trial is run, none of which may alter its outcome. */
typedef struct conditions {
    pila_backend backend;
    int threads;
    bool round_upward; /* the caller's floating-point mode, where the platform has such a thing */
} conditions;

typedef struct outcome {
    uint64_t state, matrices, rays, saved;
} outcome;

struct trial {
    const char *name;
    outcome (*run)(const trial *trial, int dimension, conditions conditions);
    size_t size;
    int steps;
};

/* A world with the built-in scene that the trial names. */
outcome run_world(const trial *trial, int dimension, conditions conditions);

/* A world of `size` hulls, cylinders and compounds. */
outcome run_geometry(const trial *trial, int dimension, conditions conditions);

/* The two layers that need no world. */
outcome run_interpolation(const trial *trial, int dimension, conditions conditions);
outcome run_batch(const trial *trial, int dimension, conditions conditions);

/* Saves a world, and steps both it and what was saved. Returns a digest of the bytes and the end.
 */
uint64_t save_and_go_on_2d(pila2_world *world);
uint64_t save_and_go_on_3d(pila3_world *world);

_Noreturn void stop(const char *why);

/* These end the program if the call failed, or there is no memory. The memory is zeroed. */
void require(pila_status status);
void *allocate(size_t count, size_t size);

/* Around calls of the library only, since the trials' own arithmetic needs the usual rounding. */
void enter_conditions(conditions conditions);
void leave_conditions(conditions conditions);

/* `size` is a multiple of four. */
uint64_t digest(uint64_t so_far, const void *data, size_t size);

#endif
