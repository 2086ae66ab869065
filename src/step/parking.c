/* Which pairs are parked, and when they come back. See contacts/parking.h. */
#include "collide/near_parts.h"
#include "step/stages.h"

/* A kinematic body parks pairs once it has so many. */
enum { MANY_PAIRS = 256 };

/* The list is searched for them this often, and they must be safe for a few times as long. */
enum { PARKING_STEPS = 8, LEAST_PARKED_STEPS = 4 * PARKING_STEPS };

/* The share of level motion that the second odometer counts. */
#define LEVEL_SHARE (1 / 128.0f)

static bool parks(const pila_graph *graph, uint32_t id) {
    const pila_body_info *info = pila_graph_info(graph, id);
    return info->type == PILA_BODY_KINEMATIC && pila_info_has(info, BODY_PARKS);
}

static bool is_still(const pila_graph *graph, uint32_t id) {
    return pila_graph_node(graph, id)->tile == STILL_TILE &&
           pila_graph_info(graph, id)->type != PILA_BODY_KINEMATIC;
}

static bool parking_is_due(const pila_state *state) {
    return state->pairs.parkings[PARKING_ANY].last_motion > 0 && state->steps % PARKING_STEPS == 0;
}

static bool unpark_due(pila_world *world, pila_parking *parking) {
    pila_pairs *pairs = &world->state.pairs;
    while (parking->heap.count &&
           parking->heap.at[0].due <= parking->odometer + 2 * parking->last_motion) {
        if (!pila_non_touching_reserve(pairs, &world->memory, 1)) return false;
        pila_pair_outdate(pairs, &world->state.graph, parking->heap.at[0].pair);
    }
    return !parking_is_due(&world->state) ||
           pila_array_reserve(&world->memory, &parking->heap.raw, pairs->edges.count);
}

bool PILA_N(unpark_pairs)(pila_world *world) {
    pila_parking *parkings = world->state.pairs.parkings;
    return unpark_due(world, &parkings[PARKING_ANY]) && unpark_due(world, &parkings[PARKING_LEVEL]);
}

/* By each odometer, the furthest that any point of a body that parks pairs moved in this step. */
static void measure_motion(const pila_world *world, float greatest[PARKINGS]) {
    const pila_graph *graph = &world->state.graph;
    uint32_t row;
    for (pila_block_list rest = graph->tiles.at[KINEMATIC_TILE].rows;
         pila_block_list_walk(&graph->store.blocks, &rest, &row);) {
        uint32_t id = graph->store.row_ids.at[row];
        if (pila_edges_degree(&world->state.pairs.edges, id) > MANY_PAIRS)
            pila_info_set(pila_graph_info(graph, id), BODY_PARKS, true);
        if (!parks(graph, id)) continue;
        const displacement_record *moved = displacement_of(world, id);
        vec along = vec_abs(moved->linear);
        float rise = vec_at(along, (int)world->state.pairs.up_axis);
        greatest[PARKING_ANY] = real_max(vec_length(along) + moved->arc, greatest[PARKING_ANY]);
        greatest[PARKING_LEVEL] = real_max(
            LEVEL_SHARE * (vec_sum(along) - rise) + rise + moved->arc, greatest[PARKING_LEVEL]);
    }
}

/* Whether two bodies would still overlap if the first were moved this far along any level axis. */
static bool overlap_at_reach(const pila_world *world, const uint32_t bodies[2], float reach) {
    for (uint32_t way = 0; way < 2 * AXES; way++) {
        if (way / 2 == world->state.pairs.up_axis) continue;
        solid a = solid_of(&world->state.graph.store, bodies[0]),
              b = solid_of(&world->state.graph.store, bodies[1]);
        body_transform moved = *a.transform;
        transform_shift(&moved, vec_scale(vec_unit((int)way / 2), way % 2 ? reach : -reach));
        a.transform = &moved;
        if (!PILA_N(solids_within)(world->kernels->surfaces, &a, &b, 0, world->metre)) return false;
    }
    return true;
}

/* The offsets at which two convex shapes overlap are a convex set. So if it holds a ball and the
 * points far out along the level axes, it holds all between them. Returns zero if the budget would
 * be less than `least`. */
static float level_budget(const pila_world *world, const pila_pair *pair, float depth,
                          float least) {
    if (!(pair->flags & PAIR_SENSOR) || !(pair->flags & PAIR_REPORTED) ||
        pair->flags & (PAIR_PARENT | PAIR_CHILD))
        return 0;
    for (int halvings = 0; halvings < 8 && depth > least; halvings++) {
        if (overlap_at_reach(world, pair->link.bodies, depth / LEVEL_SHARE)) return depth;
        depth *= 0.5f;
    }
    return 0;
}

static void park_far_pairs(pila_world *world, const float motion[PARKINGS]) {
    pila_pairs *pairs = &world->state.pairs;
    const pila_graph *graph = &world->state.graph;
    float least[PARKINGS] = {LEAST_PARKED_STEPS * motion[0], LEAST_PARKED_STEPS * motion[1]};
    for (uint32_t place = pairs->non_touching_count; place-- > 0;) {
        const pila_bundle *bundle = &pairs->non_touching.at[place / BLOCK];
        uint32_t lane = place % BLOCK, a = bundle->a[lane], b = bundle->b[lane],
                 index = bundle->items[lane];
        float left = bundle->budget[lane] - motion[PARKING_ANY];
        if (left <= real_min(least[0], least[1]) ||
            !((parks(graph, a) && is_still(graph, b)) || (parks(graph, b) && is_still(graph, a))))
            continue;
        float to_beat =
            real_max(least[PARKING_LEVEL], 2 * left * motion[PARKING_LEVEL] / motion[PARKING_ANY]);
        float level = level_budget(world, pila_pair_at(pairs, index), left, to_beat);
        if (level > 0)
            pila_pair_park(pairs, index, PARKING_LEVEL,
                           pairs->parkings[PARKING_LEVEL].odometer + level);
        else if (left > least[PARKING_ANY])
            pila_pair_park(pairs, index, PARKING_ANY, pairs->parkings[PARKING_ANY].odometer + left);
    }
}

static uint32_t axis_of_gravity(const float gravity[3]) {
    uint32_t up = 1;
    for (uint32_t axis = 0; axis < AXES; axis++)
        if (fabsf(gravity[axis]) > fabsf(gravity[up])) up = axis;
    return up;
}

void PILA_N(park_pairs)(pila_world *world) {
    pila_state *state = &world->state;
    pila_parking *parkings = state->pairs.parkings;
    bool due = parking_is_due(state);
    if (parkings[PARKING_LEVEL].heap.count == 0)
        state->pairs.up_axis = axis_of_gravity(state->gravity);
    float motion[PARKINGS] = {0};
    measure_motion(world, motion);
    for (int i = 0; i < PARKINGS; i++) {
        parkings[i].odometer += motion[i];
        parkings[i].last_motion = motion[i];
    }
    if (due && motion[PARKING_ANY] > 0) park_far_pairs(world, motion);
}
