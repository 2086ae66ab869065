/* Asking for a loan in the very step in which a heavy body meets a light one. */
#include "loads/loans.h"

void pila_loans_note_constraint(pila_graph *graph, uint32_t index) {
    const pila_constraint *constraint = pila_graph_constraint(graph, index);
    if (constraint->ground) return;
    uint32_t rows[2];
    float inverse_masses[2];
    for (int side = 0; side < 2; side++) {
        rows[side] = pila_graph_info(graph, constraint->link.bodies[side])->row;
        inverse_masses[side] = *pila_store_column(&graph->store, rows[side], COLUMN_INVERSE_MASS);
    }
    int lighter = inverse_masses[1] > inverse_masses[0];
    if (inverse_masses[lighter] <= PRESSING_RATIO * inverse_masses[!lighter]) return;
    pila_loan_request(pila_store_column(&graph->store, rows[lighter], COLUMN_LOAN));
    pila_graph_tile_of(graph, constraint->link.bodies[1])->has_loans = true;
}
