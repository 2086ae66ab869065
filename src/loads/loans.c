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

_Static_assert(sizeof(support) <= LOAN_CONTACT_FLOATS * sizeof(float),
               "the scratch must hold a support");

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

/* Lists a body's contacts with dynamic bodies of more than a mass. */
static uint32_t list_heavy(const pila_graph *graph, uint32_t id, float mass, pila_edge *found) {
    uint32_t count = 0;
    for (pila_edge edge = pila_edges_of(&graph->constraints, id);
         pila_edges_next(&graph->constraints, &edge);) {
        found[count] = edge;
        count += (uint32_t)!pila_graph_constraint(graph, edge.index)->ground &
                 (true_mass(graph, edge.other) > mass);
    }
    return count;
}

/* A body may lie between two heavy ones, and then only one of the two loads ends on the ground. */
static void follow_loads_on(load_search *search, uint32_t id) {
    const pila_graph *graph = search->task->graph;
    float least = PRESSING_RATIO * true_mass(graph, id);
    side_load sides[2] = {0};
    pila_edge *heavy = search->task->contact_scratch;
    for (uint32_t i = 0, count = list_heavy(graph, id, least, heavy); i < count; i++) {
        felt_contact contact = feel_contact(graph, &heavy[i]);
        float mass = true_mass(graph, heavy[i].other),
              load = load_from(search->task, &contact, mass);
        if (!(load > 0)) continue;
        side_load *side = &sides[vec_dot(sides[0].load, contact.outward) > 0];
        side->load = vec_sub_scaled(side->load, contact.outward, load / least);
        side->mass += mass;
        side->lender = load > side->greatest ? heavy[i].other : side->lender;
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

static float *loan_of(const pila_graph *graph, uint32_t id) {
    return pila_store_column(&graph->store, pila_graph_info(graph, id)->row, COLUMN_LOAN);
}

static void set_loan(const load_search *search, uint32_t id) {
    const pila_load_task *task = search->task;
    uint32_t local = task->graph->store.locals.at[id];
    const burden *own = &search->burdens[local];
    float *loan = loan_of(task->graph, id), old = *loan;
    float wanted = real_max(LENT_SHARE * own->load / true_mass(task->graph, id) - 2, 0);
    *loan = real_max(wanted, real_min(LOAN_DECAY * old, 4 * wanted));
    if (1 + *loan < 0.5f * (1 + old))
        scale_contact_forces(task->graph, id, (1 + *loan) / (1 + old));
    vec lent = vec_scale(own->acceleration, *loan / (1 + *loan));
    memcpy(task->accelerations + local * task->record_floats, &lent, sizeof lent);
    task->tile->has_loans |= *loan > 0;
}

/* Lists the bodies that have a loan or ask for one, in order of ids, so that no result depends on
 * the order of the rows. */
static uint32_t list_borrowers(const pila_load_task *task, pila_keyed *found) {
    const pila_store *store = &task->graph->store;
    uint32_t count = 0, row;
    for (pila_block_list rest = task->tile->rows;
         pila_block_list_walk(&store->blocks, &rest, &row);) {
        found[count] = (pila_keyed){.major = store->row_ids.at[row]};
        count += *pila_store_column(store, row, COLUMN_LOAN) > 0;
    }
    pila_sort(found, found + count, count);
    return count;
}

uint32_t PILA_N(lend_mass)(const pila_load_task *task) {
    pila_tile *tile = task->tile;
    uint32_t bodies = tile->rows.count;
    burden *burdens = memset(task->body_scratch, 0, bodies * sizeof *burdens);
    memset(task->accelerations, 0,
           blocks_for(bodies) * BLOCK * task->record_floats * sizeof(float));
    pila_keyed *borrowers = (pila_keyed *)(burdens + bodies);
    uint32_t count = list_borrowers(task, borrowers), *lists = (uint32_t *)(borrowers + count);
    load_search search = {
        .task = task, .burdens = burdens, .queue = lists, .loaded = lists + bodies};
    if (tile->colours & pila_phase_colours(PHASE_GROUND))
        for (uint32_t i = 0; i < count; i++) follow_loads_on(&search, borrowers[i].major);

    tile->has_loans = false;
    uint32_t newcomers = 0;
    for (uint32_t i = 0; i < search.loaded_count; i++) {
        search.loaded[newcomers] = search.loaded[i];
        newcomers += *loan_of(task->graph, search.loaded[i]) == 0;
    }
    for (uint32_t i = 0; i < count; i++) set_loan(&search, borrowers[i].major);
    for (uint32_t i = 0; i < newcomers; i++) set_loan(&search, search.loaded[i]);
    return count + newcomers;
}
