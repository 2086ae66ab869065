/* Batches of bodies and manifolds, built and read in the tests' own terms. */
#ifndef TESTS_SOLVE_BATCHES_H
#define TESTS_SOLVE_BATCHES_H

#include "support/space.h"

typedef PILA(batch) any_batch;
typedef PILA(manifold) any_manifold;
typedef PILA(batch_joint) any_joint;
typedef pila_status any_solver(const any_batch *batch);

enum { MOST_POINTS = DIMENSIONS == 3 ? 4 : 2, BODY_COLUMNS = DIMENSIONS == 3 ? 17 : 8 };

typedef struct batch_body {
    vec position;
    quat rotation;
    vec velocity, spin;
    double inverse_mass;
    vec inverse_inertia;
} batch_body;

/* Under a gravity of 10, and zeroed. Its columns lie one after another, from `x` on. */
any_batch new_batch(size_t bodies, size_t manifolds);
any_batch copy_batch(const any_batch *from);
void end_batch(any_batch *batch);

void set_body(const any_batch *batch, size_t i, batch_body body);
batch_body body_in(const any_batch *batch, size_t i);

/* A cube of side 1, at rest. A mass of infinity makes it ground. */
batch_body cube_at(vec position, double mass);

/* The face between two such cubes, b above a, with no friction or restitution. */
any_manifold face_between(const any_batch *batch, uint32_t a, uint32_t b);

/* Bodies within 2 m of the origin, every seventh of them ground, and manifolds of every kind
 * between any two that are at most `reach` apart in the list. */
any_batch random_batch(rng *random, size_t bodies, size_t manifolds, int reach);

/* Gives the batch `count` joints with every sort of axis, each near where its rules want it,
 * between bodies that are at most `reach` apart in the list. With a reach of 0, each has body 0. */
void add_random_joints(rng *random, any_batch *batch, size_t count, int reach);

/* Either solver, with random substeps, iterations and tuning. */
void randomise_settings(rng *random, pila_settings *settings);

/* Makes body `hub` one of the two in each manifold, so that colours overflow. */
void gather_at_hub(const any_batch *batch, uint32_t hub);

double total_impulse_of(const any_manifold *manifold);
double twist_of(const any_manifold *manifold);

bool same_body(const any_batch *a, size_t in_a, const any_batch *b, size_t in_b);
bool same_batch(const any_batch *a, const any_batch *b);

#endif
