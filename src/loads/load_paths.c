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

/* A body that is slower than this under a load, in metres a second, is held by something. */
#define HELD_SPEED 0.1f

static burden *burden_of(const load_search *search, uint32_t id) {
    return &search->burdens[search->task->graph->store.locals.at[id]];
}

/* A breadth-first search, which leaves its answer with every body that it reached. */
bool PILA_N(island_is_grounded)(const load_search *search, uint32_t id) {
    const pila_graph *graph = search->task->graph;
    burden *own = burden_of(search, id);
    if (own->grounding != GROUNDING_UNKNOWN) return own->grounding == GROUNDED;
    uint32_t count = 0;
    bool found = false;
    own->grounding = GROUNDING_SOUGHT;
    search->queue[count++] = id;
    for (uint32_t i = 0; i < count && !found; i++) {
        for (pila_edge edge = pila_edges_of(&graph->constraints, search->queue[i]);
             !found && pila_edges_next(&graph->constraints, &edge);) {
            found = pila_graph_constraint(graph, edge.index)->ground ||
                    burden_of(search, edge.other)->grounding == GROUNDED;
            if (found || burden_of(search, edge.other)->grounding != GROUNDING_UNKNOWN) continue;
            burden_of(search, edge.other)->grounding = GROUNDING_SOUGHT;
            search->queue[count++] = edge.other;
        }
    }
    while (count)
        burden_of(search, search->queue[--count])->grounding = found ? GROUNDED : UNGROUNDED;
    return found;
}

/* A contact that bears the load. */
typedef struct support {
    vec outward;
    float load;
} support;

/* Walks a body's contacts, and stops at each support. */
INLINE bool next_support(const load_search *search, pila_edge *edge, support *found) {
    const pila_load_task *task = search->task;
    while (pila_edges_next(&task->graph->constraints, edge)) {
        felt_contact contact = feel_contact(task->graph, edge);
        if (!(vec_dot(contact.outward, search->direction) > BEARING_COSINE)) continue;
        *found = (support){contact.outward, contact_load(task, &contact)};
        bool closed = found->load > 0 || least_separation(&contact) < PARTED_DISTANCE * task->metre;
        if (closed && closing_speed(task->graph, &contact) > -IMPACT_SPEED * task->metre)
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
static bool slips_out(const load_search *search, uint32_t id, uint32_t under) {
    const pila_graph *graph = search->task->graph;
    const collider *colliders = (const collider *)graph->store.colliders.at;
    const body_transform *body = &colliders[id].transform, *below = &colliders[under].transform,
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
    support under;
    vec sum = vec_zero();
    float best_cosine = 0;
    uint32_t best = NONE;
    for (pila_edge edge = pila_edges_of(&search->task->graph->constraints, id);
         next_support(search, &edge, &under);) {
        float cosine = vec_dot(under.outward, search->direction);
        if (cosine > best_cosine) best = edge.other;
        best_cosine = real_max(cosine, best_cosine);
        sum = vec_add(sum, under.outward);
        found.load += under.load;
        found.count++;
    }
    bool square = best_cosine > PINNING_COSINE ||
                  vec_dot(sum, search->direction) > PINNING_COSINE * vec_length(sum);
    found.pins = square && !slips_out(search, id, best);
    return found;
}

/* Over the last step, across the load. */
static vec acceleration_of(const load_search *search, uint32_t id) {
    const pila_load_task *task = search->task;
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
    burden *own = burden_of(search, id);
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
    support under;
    /* Below a body that bears the load by itself, any one path to the ground will do. If it stays
     * still against a loaded support, in an island that has ground, there is one. */
    bool held = !pressed && vec_length_squared(velocity_of(graph, id).linear) <
                                square(HELD_SPEED * search->task->metre);
    for (pila_edge edge = pila_edges_of(&graph->constraints, id);
         (pressed || !supported) && next_support(search, &edge, &under);) {
        /* What the supports do not bear yet, they will share equally. */
        float share = pressed ? under.load + real_max(load - feet.load, 0) / (float)feet.count : 0;
        supported |= pila_graph_constraint(graph, edge.index)->ground || (held && under.load > 0) ||
                     reaches_ground(search, edge.other, real_min(share, search->most), depth + 1);
    }
    if (pressed && supported) record_load(search, id, own, load);
    return own->supported = supported;
}

void PILA_N(follow_load)(load_search *search, uint32_t id, float load) {
    search->visits = MAX_VISITS;
    reaches_ground(search, id, load, 0);
}
