/* The kernels that answer queries, for kernels/table.c. */
#include "query/cast.inc"

#define QUERY_KERNELS                                                                              \
    { .cast = cast_through_tree }
