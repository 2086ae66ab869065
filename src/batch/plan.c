/* Finding a batch's islands and colours, and sorting it by them. */
#include "batch/plan.h"

#include <string.h>

#include "batch/colours.h"
#include "batch/joint_class.h"
#include "graph/graph.h"

typedef struct batch_node {
    pila_colour_set colours;
    uint32_t parent;      /* toward the first body of its island */
    uint32_t island_size; /* in that first body */
    uint32_t tile;
} batch_node;

typedef struct planner {
    pila_batch_plan *plan;
    const pila_batch_graph *graph;
    batch_node *nodes;
    uint32_t edge_count; /* the joints, and then the manifolds */
    uint8_t *colours;    /* by edge; COLOURS if it is left out */
} planner;

typedef struct edge_ends {
    uint32_t a, b;
} edge_ends;

static bool is_dynamic(const planner *p, uint32_t body) {
    return p->graph->inverse_masses[body] > 0;
}

static uint32_t item_of(const planner *p, uint32_t edge) {
    return edge < p->graph->joint_count ? edge : edge - p->graph->joint_count;
}

static const char *given_of(const planner *p, uint32_t edge) {
    const pila_batch_graph *graph = p->graph;
    return edge < graph->joint_count
               ? (const char *)graph->joints + edge * graph->joint_size
               : (const char *)graph->manifolds + item_of(p, edge) * graph->manifold_size;
}

/* With the dynamic body as b, if there is only one. */
static edge_ends ends_of(const planner *p, uint32_t edge) {
    edge_ends ends;
    memcpy(&ends, given_of(p, edge), sizeof ends);
    return is_dynamic(p, ends.b) ? ends : (edge_ends){ends.b, ends.a};
}

static uint32_t list_of(const planner *p, uint32_t edge) {
    uint32_t colour = p->colours[edge];
    if (edge < p->graph->joint_count) {
        const void *axes = given_of(p, edge) + p->graph->axes_offset;
        return pila_list_index(colour, pila_batch_joint_class(axes, p->graph->dimensions));
    }
    int points;
    memcpy(&points, given_of(p, edge) + p->graph->point_count_offset, sizeof points);
    /* An overflow's contacts keep their order, so they have one list, of the class that holds any.
     */
    bool overflows = pila_batch_overflow_colours() & pila_colour_bit(colour);
    return pila_list_index(colour, points == 1 && !overflows ? ROW_POINT : ROW_FACE);
}

static uint32_t island_of(batch_node *nodes, uint32_t body) {
    while (nodes[body].parent != body) {
        nodes[body].parent = nodes[nodes[body].parent].parent;
        body = nodes[body].parent;
    }
    return body;
}

static void colour_and_join(const planner *p) {
    batch_node *nodes = p->nodes;
    for (uint32_t body = 0; body < p->graph->body_count; body++)
        nodes[body] = (batch_node){.parent = body};
    for (uint32_t i = 0; i < p->edge_count; i++) {
        edge_ends ends = ends_of(p, i);
        pila_colour_set *of_b = &nodes[ends.b].colours;
        if (!is_dynamic(p, ends.a)) {
            p->colours[i] =
                (uint8_t)(is_dynamic(p, ends.b) ? pila_batch_take_colour(NULL, of_b) : COLOURS);
            continue;
        }
        p->colours[i] = (uint8_t)pila_batch_take_colour(&nodes[ends.a].colours, of_b);
        uint32_t first = island_of(nodes, ends.a), second = island_of(nodes, ends.b);
        nodes[max_u32(first, second)].parent = min_u32(first, second);
    }
    for (uint32_t body = 0; body < p->graph->body_count; body++)
        nodes[island_of(nodes, body)].island_size++;
}

/* Returns the tile that an island of this size goes to. `assigned` counts the bodies before it. */
static uint32_t assign_island(pila_batch_plan *plan, uint32_t size, uint32_t *assigned) {
    if (plan->tile_count == 0 ||
        *assigned + size - plan->tiles[plan->tile_count - 1].first_body > TILE_BODIES)
        plan->tiles[plan->tile_count++] = (pila_batch_tile){.first_body = *assigned};
    *assigned += size;
    return plan->tile_count - 1;
}

static void assign_bodies(const planner *p) {
    pila_batch_plan *plan = p->plan;
    uint32_t assigned = 0;
    for (uint32_t body = 0; body < p->graph->body_count; body++) {
        if (!is_dynamic(p, body)) {
            plan->locals[body] = plan->ground_count++;
            continue;
        }
        batch_node *node = &p->nodes[body];
        node->tile = node->parent == body ? assign_island(plan, node->island_size, &assigned)
                                          : p->nodes[node->parent].tile;
        pila_batch_tile *tile = &plan->tiles[node->tile];
        plan->locals[body] = tile->body_count++;
        plan->bodies[tile->first_body + plan->locals[body]] = body;
    }
}

/* Returns how many there are in all, and leaves the counts of constraints at zero for filling. */
static uint32_t count_bundles(const planner *p) {
    pila_batch_plan *plan = p->plan;
    for (uint32_t i = 0; i < p->edge_count; i++)
        if (p->colours[i] < COLOURS)
            plan->tiles[p->nodes[ends_of(p, i).b].tile].constraint_counts[list_of(p, i)]++;
    uint32_t total = 0;
    for (pila_batch_tile *tile = plan->tiles; tile < plan->tiles + plan->tile_count; tile++) {
        for (uint32_t list = 0; list < LISTS; list++)
            tile->list_starts[list + 1] =
                tile->list_starts[list] + blocks_for(tile->constraint_counts[list]);
        memset(tile->constraint_counts, 0, sizeof tile->constraint_counts);
        tile->first_bundle = total;
        total += tile->list_starts[LISTS];
        plan->most_blocks = max_u32(plan->most_blocks, blocks_for(tile->body_count));
        plan->most_bundles = max_u32(plan->most_bundles, tile->list_starts[CONTACT_LISTS]);
        for (size_t i = 0; i < JOINT_CLASSES; i++) {
            const uint32_t *starts = tile->list_starts + CONTACT_LISTS + i * COLOURS;
            plan->most_joint_bundles[i] =
                max_u32(plan->most_joint_bundles[i], starts[COLOURS] - starts[0]);
        }
    }
    return total;
}

static void bundle_edge(const planner *p, uint32_t edge) {
    pila_batch_plan *plan = p->plan;
    edge_ends ends = ends_of(p, edge);
    pila_batch_tile *tile = &plan->tiles[p->nodes[ends.b].tile];
    uint32_t colour = p->colours[edge], list = list_of(p, edge);
    uint32_t place = tile->list_starts[list] * BLOCK + tile->constraint_counts[list]++;
    uint32_t index = tile->first_bundle + place / BLOCK, lane = place % BLOCK;
    pila_bundle *bundle = &plan->bundles[index];
    if (lane == 0) memset(bundle->budget, 0, sizeof bundle->budget);
    bundle->items[lane] = item_of(p, edge);
    bundle->a[lane] = pila_colour_is_ground(colour) ? plan->locals[ends.a] : ends.a;
    bundle->b[lane] = ends.b;
    plan->bundle_uses[index] = (pila_block_use){.block = place / BLOCK, .count = lane + 1};
}

static bool take_island_room(planner *p, pila_workspace *workspace) {
    uint64_t bodies = p->graph->body_count;
    /* Any two tiles in a row hold more bodies than one could. */
    uint64_t sizes[] = {bodies * sizeof(batch_node), p->edge_count,
                        (2 * bodies / TILE_BODIES + 1) * sizeof(pila_batch_tile),
                        bodies * sizeof(uint32_t), bodies * sizeof(uint32_t)};
    void *parts[5];
    if (!pila_workspace_take(workspace, ROOM_ISLANDS, 5, sizes, parts)) return false;
    p->nodes = parts[0];
    p->colours = parts[1];
    *p->plan = (pila_batch_plan){.tiles = parts[2], .bodies = parts[3], .locals = parts[4]};
    return true;
}

static bool take_bundle_room(pila_batch_plan *plan, pila_workspace *workspace, uint64_t bundles) {
    uint64_t sizes[] = {bundles * sizeof(pila_bundle), bundles * sizeof(pila_block_use)};
    void *parts[2];
    if (!pila_workspace_take(workspace, ROOM_BUNDLES, 2, sizes, parts)) return false;
    plan->bundles = parts[0];
    plan->bundle_uses = parts[1];

    return true;
}

bool pila_batch_plan_make(pila_batch_plan *plan, pila_workspace *workspace,
                          const pila_batch_graph *graph) {
    planner p = {
        .plan = plan, .graph = graph, .edge_count = graph->joint_count + graph->manifold_count};
    if (!take_island_room(&p, workspace)) return false;
    colour_and_join(&p);
    assign_bodies(&p);
    if (!take_bundle_room(plan, workspace, count_bundles(&p))) return false;
    for (uint32_t i = 0; i < p.edge_count; i++)
        if (p.colours[i] < COLOURS)
            bundle_edge(&p, i);
        else
            plan->has_idle = true;
    return true;
}
