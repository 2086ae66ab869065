/* Lending mass to a body that a much heavier one squeezes against the ground.
 *
 * Both the stiffness of a contact and the solver's convergence go with the mass of the lighter
 * body, so a heavy body would crush it. But a squeezed body is pinned, and its inertia hardly
 * matters. So for one step at a time the solver sees it as heavier, with its weight unchanged. */
#ifndef PILA_LOADS_LOANS_H
#define PILA_LOADS_LOANS_H

#include "graph/graph.h"

/* A load is measured in kilograms, as the mass that would weigh as much at this gravity, in metres
 * a second squared. The world's own gravity may be zero. */
#define REFERENCE_GRAVITY 10.0f

/* A body is lent mass once its load is this many times its own mass. */
#define PRESSING_RATIO 8.0f

/* The loan of a body that is to be looked at in the next step, and has been lent nothing yet. */
#define LOAN_REQUESTED 1e-10f

/* In floats for each body of the tile, and for each contact and one more. */
enum { LOAN_SCRATCH_FLOATS = 20, LOAN_CONTACT_FLOATS = 10 };

typedef struct pila_load_task {
    pila_graph *graph;
    pila_tile *tile;
    float metre, seconds, last_seconds;
    void *body_scratch, *contact_scratch;
    /* Out, for each body of the tile, if it has loans: a record that starts with the acceleration
     * that keeps the lent mass moving with its lender. */
    float *accelerations;
    size_t record_floats;
} pila_load_task;

/* Sets the loan of every body of a tile, and the tile's `has_loans`. Returns how many bodies it
 * looked at. */
uint32_t pila3_lend_mass(const pila_load_task *task);
uint32_t pila2_lend_mass(const pila_load_task *task);

static inline void pila_loan_request(float *loan) {
    if (*loan == 0) *loan = LOAN_REQUESTED;
}

/* Has the next loans look at the lighter body of a new constraint, if it is much the lighter. */
void pila_loans_note_constraint(pila_graph *graph, uint32_t index);

#endif
