/* Following a load from body to body, to see whether it ends on the ground. Compiled at one lane.
 */
#ifndef PILA_LOADS_LOAD_PATHS_H
#define PILA_LOADS_LOAD_PATHS_H

#include "bodies/columns.h"
#include "contacts/manifold.h"
#include "loads/loans.h"
#include "names.h"

/* What the search knows of a body. */
typedef struct burden {
    vec direction;    /* of the load that last came this way */
    float tried;      /* the largest load that was followed from here in that direction */
    bool supported;   /* and whether it reached the ground */
    float load;       /* the largest that did, in any direction */
    vec acceleration; /* of the body together with the lender of that load */
} burden;

typedef struct load_search {
    const pila_loan_task *task;
    burden *burdens; /* by a body's place in the tile */
    uint32_t lender;
    vec direction;
    float most;      /* the mass of the bodies that the load comes from */
    uint32_t visits; /* that are left for this load */
} load_search;

/* One contact, as one of its bodies feels it. */
typedef struct felt_contact {
    vec outward;      /* its normal, toward the other body */
    float load;       /* its warm start */
    float separation; /* the least */
    float closing;    /* the speed at its centre */
} felt_contact;

felt_contact PILA_N(feel_contact)(const pila_loan_task *task, const pila_edge *edge);

/* Records the load on the body and on the light ones below it, if it reaches the ground. */
void PILA_N(follow_load)(load_search *search, uint32_t id, float load);

INLINE float true_mass(const pila_graph *graph, uint32_t id) {
    return graph->store.details.at[id].mass;
}

INLINE motion velocity_of(const pila_graph *graph, uint32_t id) {
    return ((const collider *)graph->store.colliders.at)[id].transform.velocity;
}

#endif
