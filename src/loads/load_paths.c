/* A depth-first search along the direction of a load. Mass is lent only where that reaches a static
 * or kinematic body, so that free collisions keep their momentum. */
#include "loads/load_paths.h"

/* Cosines. A contact that faces this far along the load bears some of it. A body is pinned if one
 * such contact, or their mean, faces it as squarely as the second; else it would be pushed aside.
 */
#define BEARING_COSINE 0.3f
#define PINNING_COSINE 0.8f

/* The search for one load gives up after so many bodies, or this deep. */
enum { MAX_VISITS = 1024, MAX_DEPTH = 256 };

felt_contact PILA_N(feel_contact)(const pila_loan_task *task, const pila_edge *edge) {
    const pila_graph *graph = task->graph;
    manifold held = manifold_load(
        manifold_at(graph->records.at, pila_graph_constraint(graph, edge->index)->place));
    const uint32_t *bodies = pila_graph_constraint(graph, edge->index)->link.bodies;
    vec approach = vec_sub(motion_at(velocity_of(graph, bodies[0]), held.geometry.anchor_a),
                           motion_at(velocity_of(graph, bodies[1]), held.geometry.anchor_b));
    return (felt_contact){vec_scale(held.geometry.normal, edge->is_b ? -1.0f : 1.0f),
                          sum_of_points(held.cached.forces) / (REFERENCE_GRAVITY * task->metre),
                          min_of_points(held.cached.separations),
                          vec_dot(approach, held.geometry.normal)};
}

/* Walks a body's contacts, and stops at each that bears the load. */
static bool next_support(const load_search *search, pila_edge *edge, felt_contact *support) {
    while (pila_edges_next(&search->task->graph->constraints, edge)) {
        *support = PILA_N(feel_contact)(search->task, edge);
        bool closed =
            support->load > 0 || support->separation < PARTED_DISTANCE * search->task->metre;
        bool stays = support->closing > -IMPACT_SPEED * search->task->metre;
        if (closed && stays && vec_dot(support->outward, search->direction) > BEARING_COSINE)
            return true;
    }
    return false;
}

static vec across_load(const load_search *search, vec a) {
    return vec_sub_scaled(a, search->direction, vec_dot(a, search->direction));
}

/* The multiple of `whole`, from none of it to all of it, that is nearest to `own`. */
static vec shared_part(vec own, vec whole) {
    return vec_scale(whole, clamp(vec_dot(own, whole) / vec_length_squared(whole), 0, 1));
}

/* A body that slides on its support with its load, or under it, is still squeezed. One that leaves
 * both is free. */
static bool slips_out(const load_search *search, uint32_t id, uint32_t support) {
    const pila_graph *graph = search->task->graph;
    const collider *colliders = (const collider *)graph->store.colliders.at;
    const body_transform *body = &colliders[id].transform, *below = &colliders[support].transform,
                         *above = &colliders[search->lender].transform;
    vec ground = motion_at(below->velocity, offset_between(below, body));
    vec own = across_load(search, vec_sub(body->velocity.linear, ground));
    vec of_load = across_load(
        search, vec_sub(motion_at(above->velocity, offset_between(above, body)), ground));
    return vec_length(vec_sub(own, shared_part(own, of_load))) > IMPACT_SPEED * search->task->metre;
}

typedef struct footing {
    float load; /* that the supports bear together */
    uint32_t count;
    bool pins;
} footing;

static footing footing_of(const load_search *search, uint32_t id) {
    footing found = {0};
    felt_contact support;
    vec sum = vec_zero();
    float best_cosine = 0;
    uint32_t best = NONE;
    for (pila_edge edge = pila_edges_of(&search->task->graph->constraints, id);
         next_support(search, &edge, &support);) {
        float cosine = vec_dot(support.outward, search->direction);
        if (cosine > best_cosine) best = edge.other;
        best_cosine = real_max(cosine, best_cosine);
        sum = vec_add(sum, support.outward);
        found.load += support.load;
        found.count++;
    }
    bool square = best_cosine > PINNING_COSINE ||
                  vec_dot(sum, search->direction) > PINNING_COSINE * vec_length(sum);
    found.pins = square && !slips_out(search, id, best);
    return found;
}

/* Over the last step, across the load. */
static vec acceleration_of(const load_search *search, uint32_t id) {
    const pila_loan_task *task = search->task;
    float rate = reciprocal_above(task->last_seconds, 0);
    vec moved = ((const displacement_record *)task->graph->store.displacements.at)[id].linear;
    return across_load(
        search,
        vec_scale(vec_sub_scaled(velocity_of(task->graph, id).linear, moved, rate), 2 * rate));
}

static void record_load(const load_search *search, uint32_t id, burden *own, float load) {
    if (load <= own->load) return;
    vec shared = shared_part(acceleration_of(search, id), acceleration_of(search, search->lender));
    float most = 2 * REFERENCE_GRAVITY * search->task->metre;
    own->load = load;
    own->acceleration = vec_scale(shared, real_min(most / vec_length(shared), 1));
}

static bool reaches_ground(load_search *search, uint32_t id, float load, uint32_t depth) {
    const pila_graph *graph = search->task->graph;
    burden *own = &search->burdens[graph->store.locals.at[id]];
    bool pressed = load > PRESSING_RATIO * true_mass(graph, id);
    bool known = vec_dot(own->direction, search->direction) > PINNING_COSINE;
    if (known && (!pressed || load < 1.25f * own->tried)) return own->supported;
    if (search->visits == 0 || depth == MAX_DEPTH) return false;
    search->visits--;
    own->direction = search->direction;
    own->tried = load;
    own->supported = false;

    footing feet = pressed ? footing_of(search, id) : (footing){0};
    if (pressed && !feet.pins) return false;
    bool supported = false;
    felt_contact support;
    /* Below a body that bears the load by itself, any one path to the ground will do. */
    for (pila_edge edge = pila_edges_of(&graph->constraints, id);
         (pressed || !supported) && next_support(search, &edge, &support);) {
        /* What the supports do not bear yet, they will share equally. */
        float share =
            pressed ? support.load + real_max(load - feet.load, 0) / (float)feet.count : 0;
        supported |= pila_graph_constraint(graph, edge.index)->ground ||
                     reaches_ground(search, edge.other, real_min(share, search->most), depth + 1);
    }
    if (pressed && supported) record_load(search, id, own, load);
    return own->supported = supported;
}

void PILA_N(follow_load)(load_search *search, uint32_t id, float load) {
    search->visits = MAX_VISITS;
    reaches_ground(search, id, load, 0);
}
