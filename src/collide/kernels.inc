/* The kernels that collide, for kernels/table.c. */
#include "collide/broad.inc"
#include "collide/narrow.inc"
#include "collide/single.inc"

#define COLLIDE_KERNELS                                                                            \
    {                                                                                              \
        .update_non_touching = update_non_touching, .remake_stale = remake_stale,                  \
        .find_pairs = find_pairs, .query = query_tree, .sweep = sweep_pair,                        \
        .separation = separation_of_pair                                                           \
    }
