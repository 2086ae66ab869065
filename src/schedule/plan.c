/* A large tile gets a team, whose size follows its share of the whole cost. The others are dealt
 * out whole, the dearest first. */
#include "schedule/plan.h"

#include "schedule/scratch.h"

/* Costs are counted in floats of scratch, each of which takes about a nanosecond on AVX2. A body's
 * record counts so many times, and a joint's row so many halves. */
enum { BODY_RECORDS = 4, JOINT_HALVES = 3 };

/* A team meets after every colour of every pass, which pays only for this much work a member. */
enum { MEMBER_COST = 100000 };

/* With less than this to hand over, waking a thread costs more than it saves. */
enum { SHARED_COST = 60000 };

/* A tile of over this part of a worker's share would keep the others waiting. */
enum { SHARE_PARTS = 4 };

static uint64_t cost_of(const pila_world *world, const pila_tile *tile) {
    if (tile->planned_bodies == 0) return 0;
    const pila_solve_kernels *kernels = &world->kernels->solve;
    uint64_t cost = (uint64_t)tile->planned_bodies * BODY_RECORDS * kernels->bodies->record_floats;
    uint64_t contacts = tile->planned_constraints;
    for (int own = 0; own < JOINT_CLASSES; own++) {
        cost += (uint64_t)tile->planned_joints[own] *
                kernels->rows[CONTACT_CLASSES + own]->row_floats * JOINT_HALVES / 2;
        contacts -= tile->planned_joints[own];
    }
    return cost + contacts * pila_max_row_floats(kernels);
}

static uint32_t useful_members(const pila_world *world, uint64_t cost) {
    return cost / MEMBER_COST < (uint64_t)world->workers.count ? (uint32_t)(cost / MEMBER_COST)
                                                               : (uint32_t)world->workers.count;
}

static bool needs_team(const pila_world *world, uint64_t cost, uint64_t total) {
    return cost / MEMBER_COST >= 2 && cost * SHARE_PARTS * (uint64_t)world->workers.count > total;
}

/* Lists the solved tiles, the dearest first. Those that cost little keep their order, and so their
 * workers. Returns the cost of them all. */
static uint64_t list_tiles(pila_world *world) {
    const pila_graph *graph = &world->state.graph;
    pila_keyed_list *list = &world->scratch.keyed;
    uint64_t total = 0;
    for (uint32_t index = FIRST_SOLVED_TILE; index < graph->tiles.count; index++) {
        uint64_t cost = cost_of(world, &graph->tiles.at[index]);
        if (cost)
            list->at[list->count++] =
                (pila_keyed){NONE - (uint32_t)(cost / MEMBER_COST), index, index};
        total += cost;
    }
    pila_sort(list->at, world->scratch.spare.at, list->count);
    return total;
}

/* Members are taken in turn while they last. After that, a team is the worker with the least to do.
 */
static void seat_teams(pila_world *world, uint64_t total) {
    pila_tile_plan *plan = &world->scratch.plan;
    uint32_t workers = (uint32_t)world->workers.count, seated = 0;
    uint64_t loads[PILA_MAX_THREADS] = {0};
    for (uint32_t team = 0; team < plan->large.count; team++) {
        pila_large_tile *large = &plan->large.at[team];
        uint64_t cost = cost_of(world, &world->state.graph.tiles.at[large->index]);
        uint32_t most = useful_members(world, cost),
                 fair = (uint32_t)((cost * workers + total / 2) / (total + 1));
        pila_seats seats = {seated, max_u32(min_u32(min_u32(fair, most), workers - seated), 1),
                            most};
        if (seated < workers) {
            seated += seats.count;
        } else {
            seats.first = 0;
            for (uint32_t i = 1; i < workers; i++)
                if (loads[i] < loads[seats.first]) seats.first = i;
        }
        for (uint32_t i = 0; i < seats.count; i++) loads[seats.first + i] += cost / seats.count;
        large->team.seats = seats;
    }
}

/* Each worker's share of the list starts with some of the dear tiles, and the cheap ones fill it.
 */
static void deal_tiles(pila_indices *dealt, const pila_keyed *tiles, uint32_t count,
                       uint32_t workers) {
    uint32_t dear = 0;
    while (dear < count && tiles[dear].major != NONE) dear++;
    for (uint32_t worker = 0, cheap = dear; worker < workers; worker++) {
        for (uint32_t i = worker; i < dear; i += workers) pila_indices_push(dealt, tiles[i].value);
        while (dealt->count < pila_share_start(count, workers, worker + 1))
            pila_indices_push(dealt, tiles[cheap++].value);
    }
}

static bool plan_workers(pila_world *world) {
    pila_step_scratch *scratch = &world->scratch;
    pila_tile_plan *plan = &scratch->plan;
    const pila_graph *graph = &world->state.graph;
    plan->large.count = plan->dealt.count = 0;
    if (!pila_keyed_reserve(&world->memory, &scratch->keyed, &scratch->spare, graph->tiles.count) ||
        !pila_array_reserve(&world->memory, &plan->dealt.raw, graph->tiles.count))
        return false;
    uint64_t total = list_tiles(world), dearest = 0;
    uint32_t small = 0;
    for (uint32_t i = 0; i < scratch->keyed.count; i++) {
        pila_keyed tile = scratch->keyed.at[i];
        uint64_t cost = cost_of(world, &graph->tiles.at[tile.value]);
        if (needs_team(world, cost, total)) {
            if (!pila_array_reserve_more(&world->memory, &plan->large.raw, 1)) return false;
            plan->large.at[plan->large.count++].index = tile.value;
        } else {
            scratch->keyed.at[small++] = tile;
            dearest = cost > dearest ? cost : dearest;
        }
    }
    plan->shared = total - dearest > SHARED_COST;
    seat_teams(world, total);
    deal_tiles(&plan->dealt, scratch->keyed.at, small, (uint32_t)world->workers.count);
    return true;
}

bool pila_tiles_plan(pila_world *world) {
    const pila_graph *graph = &world->state.graph;
    pila_step_scratch *scratch = &world->scratch;
    pila_memory *memory = &world->memory;
    size_t contacts = 0;
    for (uint32_t i = FIRST_SOLVED_TILE; i < graph->tiles.count; i++)
        contacts += graph->tiles.at[i].planned_constraints;
    size_t stale = contacts < graph->constraints.count ? contacts : graph->constraints.count;
    size_t not_static = graph->store.count - world->state.broad.trees[PILA_BODY_STATIC].body_count;
    return plan_workers(world) && pila_tile_scratch_reserve(world) &&
           pila_array_reserve(memory, &scratch->redirects.raw,
                              graph->hubs.count ? graph->bundles.capacity : 0) &&
           pila_array_reserve(memory, &world->state.pairs.stale.items.raw, stale) &&
           pila_shared_reserve(memory, &scratch->reporting, world->state.pairs.reporting_count) &&
           pila_shared_reserve(memory, &scratch->noted_joints, world->state.joints.edges.count) &&
           pila_shared_reserve(memory, &scratch->escaped,
                               graph->store.count - graph->tiles.at[STILL_TILE].planned_bodies) &&
           pila_shared_reserve(memory, &scratch->fast, not_static) &&
           pila_array_reserve(memory, &scratch->impacts.raw, not_static);
}
