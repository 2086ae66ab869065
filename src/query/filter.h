/* Which bodies a query may hit: the caller's filter, once it is checked. */
#ifndef PILA_QUERY_FILTER_H
#define PILA_QUERY_FILTER_H

#include "bodies/store.h"

typedef struct pila_body_filter {
    const pila_store *store;
    const pila_filter *filter; /* or NULL */
    uint32_t ignored;          /* an id, or NONE */
    bool sensors;
} pila_body_filter;

static inline bool pila_body_filter_passes(const pila_body_filter *filter, uint32_t id) {
    const pila_store *store = filter->store;
    return id != filter->ignored &&
           (filter->sensors || !pila_info_has(&store->infos.at[id], BODY_SENSOR)) &&
           (!filter->filter || pila_filters_meet(*filter->filter, store->details.at[id].filter));
}

#endif
