/* Closing the holes that ended pairs and contacts leave, so that their memory can go back. */
#ifndef PILA_CONTACTS_COMPACTION_H
#define PILA_CONTACTS_COMPACTION_H

#include "contacts/pairs.h"

/* Between steps. It renumbers pairs, constraints and bundles, changes no result, and never
 * allocates. */
void pila_pairs_compact(pila_pairs *pairs, pila_graph *graph, const pila_joints *joints);

#endif
