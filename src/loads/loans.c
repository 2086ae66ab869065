/* Finding the loads on a tile's pressed bodies, and setting their loans from them. */
#include "contacts/forces.h"
#include "loads/load_paths.h"

/* The solver sees a body as this share of its load, less its own mass. That is just its own mass at
 * PRESSING_RATIO. */
#define LENT_SHARE (2 / PRESSING_RATIO)

/* While a load lasts, its loan falls by no more than this in a step, so stiffness does not flicker.
 */
#define LOAN_DECAY 0.97f

_Static_assert(sizeof(burden) + 2 * sizeof(pila_keyed) <= LOAN_SCRATCH_FLOATS * sizeof(float),
               "the scratch must hold a burden and two keys");

/* The heavy bodies that press on one side of a light one. */
typedef struct side_load {
    vec load;        /* as a vector */
    float mass;      /* of those bodies together */
    float greatest;  /* of their loads */
    uint32_t lender; /* whose load that is */
} side_load;

/* What a heavy body bears down with now, and what it will take to stop it within this step. */
static float load_from(const pila_load_task *task, const felt_contact *contact, float mass) {
    float closing = excess_closing(task, contact);
    return real_min(contact_load(task, contact) +
                        mass * real_max(closing, 0) /
                            (task->seconds * REFERENCE_GRAVITY * task->metre),
                    mass);
}

/* A body may lie between two heavy ones, and then only one of the two loads ends on the ground. */
static void follow_loads_on(load_search *search, uint32_t id) {
    const pila_graph *graph = search->task->graph;
    float least = PRESSING_RATIO * true_mass(graph, id);
    side_load sides[2] = {0};
    for (pila_edge edge = pila_edges_of(&graph->constraints, id);
         pila_edges_next(&graph->constraints, &edge);) {
        if (pila_graph_constraint(graph, edge.index)->ground ||
            true_mass(graph, edge.other) <= least)
            continue;
        felt_contact contact = feel_contact(graph, &edge);
        float load = load_from(search->task, &contact, true_mass(graph, edge.other));
        if (!(load > 0)) continue;
        side_load *side = &sides[vec_dot(sides[0].load, contact.outward) > 0];
        side->load = vec_sub_scaled(side->load, contact.outward, load / least);
        side->mass += true_mass(graph, edge.other);
        if (load > side->greatest) side->lender = edge.other;
        side->greatest = real_max(load, side->greatest);
    }
    for (int i = 0; i < 2; i++) {
        float ratio = vec_length(sides[i].load);
        if (!(ratio > 1 && ratio < INFINITY) || !PILA_N(island_is_grounded)(search, id)) continue;
        search->lender = sides[i].lender;
        search->direction = vec_scale(sides[i].load, 1 / ratio);
        search->most = sides[i].mass;
        PILA_N(follow_load)(search, id, ratio * least);
    }
}

static void set_loan(const pila_load_task *task, uint32_t id, float *loan, const burden *own,
                     float *acceleration) {
    float wanted = real_max(LENT_SHARE * own->load / true_mass(task->graph, id) - 2, 0),
          old = *loan;
    *loan = real_max(wanted, real_min(LOAN_DECAY * old, 4 * wanted));
    if (1 + *loan < 0.5f * (1 + old))
        scale_contact_forces(task->graph, id, (1 + *loan) / (1 + old));
    vec lent = vec_scale(own->acceleration, *loan / (1 + *loan));
    memcpy(acceleration, &lent, sizeof lent);
    task->tile->has_loans |= *loan > 0;
}

/* Loads are followed in order of ids, so that no result depends on the order of the rows. */
static void follow_loads(const pila_load_task *task, burden *burdens) {
    const pila_store *store = &task->graph->store;
    pila_keyed *pressed = (pila_keyed *)(burdens + task->tile->rows.count);
    uint32_t count = 0, row;
    for (pila_block_list rest = task->tile->rows;
         pila_block_list_walk(&store->blocks, &rest, &row);)
        if (*pila_store_column(store, row, COLUMN_LOAN) > 0)
            pressed[count++] = (pila_keyed){.major = store->row_ids.at[row]};
    pila_sort(pressed, pressed + count, count);
    load_search search = {.task = task, .burdens = burdens, .queue = (uint32_t *)(pressed + count)};
    for (uint32_t i = 0; i < count; i++) follow_loads_on(&search, pressed[i].major);
}

void PILA_N(lend_mass)(const pila_load_task *task) {
    const pila_store *store = &task->graph->store;
    pila_tile *tile = task->tile;
    burden *burdens = task->scratch;
    memset(burdens, 0, tile->rows.count * sizeof *burdens);
    memset(task->accelerations, 0,
           blocks_for(tile->rows.count) * BLOCK * task->record_floats * sizeof(float));
    if (tile->colours & pila_phase_colours(PHASE_GROUND)) follow_loads(task, burdens);
    tile->has_loans = false;
    uint32_t row;
    for (pila_block_list rest = tile->rows; pila_block_list_walk(&store->blocks, &rest, &row);) {
        float *loan = pila_store_column(store, row, COLUMN_LOAN);
        if (*loan > 0 || burdens[rest.count].load > 0)
            set_loan(task, store->row_ids.at[row], loan, &burdens[rest.count],
                     task->accelerations + rest.count * task->record_floats);
    }
}
