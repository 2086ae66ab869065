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

/* The supports of the bodies on the search's path are a stack. */
typedef struct search_level {
    support *supports; /* the top of it */
    uint32_t depth;
} search_level;

static search_level level_below(search_level level, uint32_t supports) {
    return (search_level){level.supports + supports, level.depth + 1};
}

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

/* Lists the body's contacts that bear the load. Which ones do is too irregular to branch on, so
 * each is written down, and kept or not by counting it. */
static uint32_t list_supports(const load_search *search, uint32_t id, support *found) {
    const pila_load_task *task = search->task;
    uint32_t facing = 0, count = 0;
    for (pila_edge edge = pila_edges_of(&task->graph->constraints, id);
         pila_edges_next(&task->graph->constraints, &edge);) {
        found[facing].contact = feel_contact(task->graph, &edge);
        found[facing].other = edge.other;
        facing += vec_dot(found[facing].contact.outward, search->direction) > BEARING_COSINE;
    }
    for (uint32_t i = 0; i < facing; i++) {
        support under = found[i];
        under.load = contact_load(task, &under.contact);
        uint32_t closed = (uint32_t)(under.load > 0) |
                          (least_separation(&under.contact) < PARTED_DISTANCE * task->metre);
        found[count] = under;
        count +=
            closed & (closing_speed(task->graph, &under.contact) > -IMPACT_SPEED * task->metre);
    }
    return count;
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

static bool is_pinned(const load_search *search, uint32_t id, const support *supports,
                      uint32_t count) {
    vec sum = vec_zero();
    float best_cosine = 0;
    uint32_t best = NONE;
    for (uint32_t i = 0; i < count; i++) {
        float cosine = vec_dot(supports[i].contact.outward, search->direction);
        best = cosine > best_cosine ? supports[i].other : best;
        best_cosine = real_max(cosine, best_cosine);
        sum = vec_add(sum, supports[i].contact.outward);
    }
    bool square = best_cosine > PINNING_COSINE ||
                  vec_dot(sum, search->direction) > PINNING_COSINE * vec_length(sum);
    return square && !slips_out(search, id, best);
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

static void record_load(load_search *search, uint32_t id, burden *own, float load) {
    if (load <= own->load) return;
    if (own->load == 0) search->loaded[search->loaded_count++] = id;
    vec shared = shared_part(acceleration_of(search, id), acceleration_of(search, search->lender));
    float most = 2 * REFERENCE_GRAVITY * search->task->metre;
    own->load = load;
    own->acceleration = vec_scale(shared, real_min(most / vec_length(shared), 1));
}

static bool reaches_ground(load_search *search, uint32_t id, float load, search_level level);

/* A pressed body hands its load to all its supports. What they do not bear yet, they will share
 * equally. */
static bool passes_load_on(load_search *search, uint32_t id, float load, search_level level) {
    const support *supports = level.supports;
    uint32_t count = list_supports(search, id, level.supports);
    if (!is_pinned(search, id, supports, count)) return false;
    float unborne = load;
    for (uint32_t i = 0; i < count; i++) unborne -= supports[i].load;
    float extra = real_max(unborne, 0) / (float)count;
    bool supported = false;
    for (uint32_t i = 0; i < count; i++)
        supported |= supports[i].contact.constraint->ground ||
                     reaches_ground(search, supports[i].other,
                                    real_min(supports[i].load + extra, search->most),
                                    level_below(level, count));
    return supported;
}

/* Below a body that bears the load by itself, any one path to the ground will do. The island has
 * ground, so there is such a path if the body does not give way and has a support under load. */
static bool is_held(load_search *search, uint32_t id, search_level level) {
    const support *supports = level.supports;
    uint32_t count = list_supports(search, id, level.supports);
    bool firm = vec_dot(velocity_of(search->task->graph, id).linear, search->direction) <
                IMPACT_SPEED * search->task->metre;
    for (uint32_t i = 0; i < count; i++)
        if (supports[i].contact.constraint->ground || (firm && supports[i].load > 0)) return true;
    for (uint32_t i = 0; i < count; i++)
        if (reaches_ground(search, supports[i].other, 0, level_below(level, count))) return true;
    return false;
}

static bool reaches_ground(load_search *search, uint32_t id, float load, search_level level) {
    burden *own = burden_of(search, id);
    bool pressed = load > PRESSING_RATIO * true_mass(search->task->graph, id);
    bool known = vec_dot(own->direction, search->direction) > PINNING_COSINE;
    if (known && (!pressed || load < 1.25f * own->tried)) return own->supported;
    if (own->on_path || search->visits == 0 || level.depth == MAX_DEPTH) return false;
    search->visits--;
    own->direction = search->direction;
    own->tried = load;
    own->supported = false;
    own->on_path = true;
    own->supported = pressed ? passes_load_on(search, id, load, level) : is_held(search, id, level);
    own->on_path = false;
    if (pressed && own->supported) record_load(search, id, own, load);
    return own->supported;
}

void PILA_N(follow_load)(load_search *search, uint32_t id, float load) {
    search->visits = MAX_VISITS;
    reaches_ground(search, id, load, (search_level){search->task->contact_scratch, 0});
}
