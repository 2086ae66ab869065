/* Which bodies a query meets: the caller's filter, once it is checked. */
#ifndef PILA_QUERY_SIEVE_H
#define PILA_QUERY_SIEVE_H

#include "bodies/store.h"

typedef struct pila_sieve {
    const pila_store *store;
    const pila_filter *filter; /* or NULL */
    uint32_t ignored;          /* an id, or NONE */
    bool sensors;
} pila_sieve;

static inline bool pila_sieve_passes(const pila_sieve *sieve, uint32_t id) {
    const pila_store *store = sieve->store;
    return id != sieve->ignored &&
           (sieve->sensors || !pila_node_has(&store->nodes.at[id], BODY_SENSOR)) &&
           (!sieve->filter || pila_filters_meet(*sieve->filter, store->details.at[id].filter));
}

#endif
