/* The default filter of a query, which serves both dimensions. */
#include <pila/query.h>

pila_query_filter pila_query_filter_default(void) {
    return (pila_query_filter){.filter = {UINT64_MAX, UINT64_MAX}};
}
