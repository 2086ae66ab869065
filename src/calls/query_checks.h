/* The check that every query shares. */
#ifndef PILA_CALLS_QUERY_CHECKS_H
#define PILA_CALLS_QUERY_CHECKS_H

#include "calls/checks.h"

/* Checks the caller's filter, and converts it to the one that the kernels take. */
INLINE bool check_query_filter(world_call *on, const pila_query_filter *filter,
                               pila_body_filter *checked) {
    *checked = (pila_body_filter){.store = &graph_of(on)->store, .ignored = NONE};
    if (!filter) return true;
    checked->filter = &filter->filter;
    checked->sensors = filter->sensors;
    if (filter->ignored.id == 0) return true;
    checked->ignored = pila_handle_id(filter->ignored);
    return pila_check_handle(&on->call, on->world, "filter.ignored", filter->ignored);
}

#endif
