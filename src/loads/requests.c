/* Asking for a loan in the very step in which a heavy body meets a light one. */
#include "loads/loans.h"

void pila_loans_note_constraint(pila_graph *graph, uint32_t index) {
    const pila_constraint *constraint = pila_graph_constraint(graph, index);
    if (constraint->ground) return;
    const uint32_t *bodies = constraint->link.bodies;
    const float masses[2] = {graph->store.details.at[bodies[0]].mass,
                             graph->store.details.at[bodies[1]].mass};
    int lighter = masses[1] < masses[0];
    if (masses[!lighter] <= PRESSING_RATIO * masses[lighter]) return;
    pila_loan_request(pila_store_column(&graph->store, pila_graph_info(graph, bodies[lighter])->row,
                                        COLUMN_LOAN));
    pila_store_mark_dirty(&graph->store, bodies[lighter]);
    pila_graph_tile_of(graph, constraint->link.bodies[1])->has_loans = true;
}
