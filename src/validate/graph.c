/* Checks the pairs, the joints, the constraints and their colours. */
#include "validate/checks.h"
#include "world/joint_life.h"
#include "world/manifolds.h"

static const char *validate_edges(const pila_edges *edges) {
    uint32_t ends = 0, unused = 0;
    for (uint32_t id = 0; id < edges->lists.count; id++) {
        uint32_t count = 0, previous = NONE;
        for (uint32_t edge = edges->lists.at[id].first; edge != NONE; count++) {
            REQUIRE(edge / 2 < edges->items.count && count < edges->count);
            const pila_link *link = pila_edges_link(edges, edge / 2);
            REQUIRE(link->bodies[edge % 2] == id && link->previous[edge % 2] == previous);
            previous = edge;
            edge = link->next[edge % 2];
        }
        REQUIRE(count == pila_edges_degree(edges, id));
        ends += count;
    }
    for (uint32_t index = edges->first_free; index != NONE;
         index = pila_edges_link(edges, index)->next[0])
        REQUIRE(unused++ < edges->items.count && pila_link_is_free(pila_edges_link(edges, index)));
    REQUIRE(ends == 2 * edges->count && edges->count + unused == edges->items.count);
    return NULL;
}

static const char *validate_lane(const pila_bundles *list, uint32_t place, uint32_t index,
                                 const pila_link *link) {
    REQUIRE(place / BLOCK < list->count);
    const pila_bundle *bundle = &list->at[place / BLOCK];
    uint32_t lane = place % BLOCK;
    REQUIRE(bundle->items[lane] == index);
    REQUIRE(bundle->a[lane] == link->bodies[0] && bundle->b[lane] == link->bodies[1]);
    return NULL;
}

static const char *validate_manifold(const manifold *held, uint32_t row_class) {
    for (size_t i = 0; i < FLOATS(manifold); i++) REQUIRE(isfinite(((const float *)held)[i]));
    REQUIRE(row_class == ROW_FACE || !point_in_use(held->cached.separations[1]));
    for (int i = 0; i < POINTS; i++) REQUIRE(held->cached.forces[i] >= 0);
    return NULL;
}

static const char *validate_contact(const pila_world *world, uint32_t index) {
    const pila_graph *graph = &world->state.graph;
    const pila_pair *pair = pila_pair_at(&world->state.pairs, index);
    const pila_constraint *constraint = pila_graph_constraint(graph, pair->constraint);
    uint32_t a = pair->link.bodies[0], b = pair->link.bodies[1];
    REQUIRE(constraint->owner == index && !(pair->flags & PAIR_SENSOR));
    REQUIRE(constraint->on_surface == !!(pair->flags & PAIR_SURFACE));
    REQUIRE(constraint->link.bodies[0] == a && constraint->link.bodies[1] == b);
    REQUIRE(pila_info_is_dynamic(pila_world_info(world, b)));
    REQUIRE(constraint->ground == !pila_info_is_dynamic(pila_world_info(world, a)));
    REQUIRE(constraint->ground == pila_colour_is_ground(constraint->colour));
    REQUIRE(constraint->ground || pila_graph_tile_of(graph, a) == pila_graph_tile_of(graph, b));
    REQUIRE_VALID(validate_lane(&graph->bundles, constraint->place, pair->constraint, &pair->link));
    manifold held = manifold_load(stored_manifold(world, pair->constraint));
    return validate_manifold(&held, constraint->row_class);
}

/* A child follows its parent or another child, in both lists. */
static const char *validate_kinship(const pila_world *world, const pila_pair *pair) {
    bool compound = false, surface = false;
    for (int side = 0; side < 2; side++) {
        solid whole = solid_of(&world->state.graph.store, pair->link.bodies[side]);
        REQUIRE(surface_of(&whole) || pair->parts[side] < part_count_of(&whole));
        compound |= !shape_kind_is_convex(whole.kind);
        surface |= surface_of(&whole) != NULL;
    }
    REQUIRE(surface == !!(pair->flags & PAIR_SURFACE));
    REQUIRE(compound == !!(pair->flags & (PAIR_PARENT | PAIR_CHILD)) &&
            !(pair->flags & (PAIR_MARKED | PAIR_BEGINS)));
    REQUIRE(!(pair->flags & PAIR_PARENT) || !(pair->flags & (PAIR_CONTACT | PAIR_CHILD)));
    if (!(pair->flags & PAIR_CHILD)) return NULL;
    REQUIRE(pair->link.previous[0] != NONE && pair->link.previous[0] + 1 == pair->link.previous[1]);
    const pila_pair *before = pila_pair_at(&world->state.pairs, pair->link.previous[0] / 2);
    if (surface) {
        REQUIRE(pair->flags & PAIR_CONTACT && before->parts[1] <= pair->parts[1]);
        return NULL;
    }
    REQUIRE(before->flags & PAIR_PARENT ||
            (before->flags & PAIR_CHILD &&
             memcmp(before->parts, pair->parts, sizeof pair->parts) != 0));
    return NULL;
}

static const char *validate_pairs(const pila_world *world) {
    const pila_graph *graph = &world->state.graph;
    const pila_pairs *pairs = &world->state.pairs;
    uint32_t contacts = 0, listed = 0, parked = 0, reporting = 0, parents = 0, children = 0,
             surfaces = 0;
    for (uint32_t index = 0; index < pairs->edges.items.count; index++) {
        const pila_pair *pair = pila_pair_at(pairs, index);
        if (pila_link_is_free(&pair->link)) continue;
        uint32_t a = pair->link.bodies[0], b = pair->link.bodies[1];
        REQUIRE(pila_world_info(world, a)->flags & pila_world_info(world, b)->flags & BODY_ENABLED);
        REQUIRE(pila_pair_allowed(&graph->store, &world->state.joints, a, b) &&
                pila_pair_set_has(&pairs->set, a, b));
        REQUIRE_VALID(validate_kinship(world, pair));
        parents += (pair->flags & PAIR_PARENT) != 0;
        surfaces += pair->flags & PAIR_PARENT && pair->flags & PAIR_SURFACE;
        children += (pair->flags & PAIR_CHILD) != 0;
        reporting += (pair->flags & PAIR_REPORTS_EVENTS) != 0;
        if (pair->flags & PAIR_CONTACT) {
            REQUIRE_VALID(validate_contact(world, index));
            contacts++;
        } else if (pair->flags & PAIR_PARKED) {
            const pila_parked_pair *heap = pairs->parkings[pair->parking].heap.at;
            REQUIRE(pair->place < pairs->parkings[pair->parking].heap.count &&
                    heap[pair->place].pair == index);
            REQUIRE(pair->place == 0 || heap[(pair->place - 1) / 2].due <= heap[pair->place].due);
            REQUIRE(pila_graph_node(graph, a)->tile == STILL_TILE ||
                    pila_graph_node(graph, b)->tile == STILL_TILE);
            parked++;
        } else if (pair->place != NONE) {
            REQUIRE_VALID(validate_lane(&pairs->non_touching, pair->place, index, &pair->link));
            listed++;
        } else {
            REQUIRE(pila_graph_node(graph, a)->tile == STILL_TILE &&
                    pila_graph_node(graph, b)->tile == STILL_TILE);
        }
    }
    REQUIRE(contacts == pila_state_contacts(&world->state) && listed == pairs->non_touching_count);
    REQUIRE(parked == pairs->parkings[0].heap.count + pairs->parkings[1].heap.count);
    uint32_t keys = 0;
    for (uint32_t slot = 0; slot < pairs->set.count; slot++) keys += pairs->set.at[slot] != 0;
    REQUIRE(keys + children == pairs->edges.count && parents == pairs->parent_count &&
            surfaces == pairs->surface_count && reporting == pairs->reporting_count);
    return NULL;
}

/* A body's colours are those of its constraints, and it is a hub just if two of them share one. */
static const char *validate_colours(const pila_graph *graph, uint32_t id) {
    const pila_node *node = pila_graph_node(graph, id);
    pila_hub counted = {.id = id};
    pila_colour_set colours = 0;
    for (pila_edge edge = pila_edges_of(&graph->constraints, id);
         pila_edges_next(&graph->constraints, &edge);) {
        const pila_constraint *constraint = pila_graph_constraint(graph, edge.index);
        if (constraint->ground && !edge.is_b) continue;
        uint32_t count = ++counted.counts[constraint->colour];
        uint32_t *copies = &counted.copies[constraint->ground ? PHASE_GROUND : PHASE_DYNAMIC];
        if (count > 1) *copies = max_u32(*copies, count);
        colours |= pila_colour_bit(constraint->colour);
    }
    REQUIRE(colours == node->colours);
    if (counted.copies[PHASE_DYNAMIC] || counted.copies[PHASE_GROUND])
        REQUIRE(node->hub < graph->hubs.count &&
                !memcmp(&graph->hubs.at[node->hub], &counted, sizeof counted));
    else
        REQUIRE(node->hub == NONE);
    return NULL;
}

static const char *validate_joint(const pila_world *world, uint32_t index) {
    const pila_graph *graph = &world->state.graph;
    const pila_joint_item *joint = pila_joint_at(&world->state.joints, index);
    const joint_record *record = record_of_joint(joint);
    REQUIRE(pila_world_is_live(world, joint->link.bodies[0]) &&
            pila_world_is_live(world, joint->link.bodies[1]));
    for (size_t i = 0; i < FLOATS(joint_memory); i++) REQUIRE(isfinite(record->memory.padded[i]));
    if (joint->constraint == NONE) return NULL;
    const pila_constraint *constraint = pila_graph_constraint(graph, joint->constraint);
    uint32_t a = constraint->link.bodies[0], b = constraint->link.bodies[1];
    REQUIRE(constraint->owner == index && joint->acts && !joint->waiting);
    REQUIRE(constraint->row_class == joint->row_class);
    REQUIRE((joint->row_class == ROW_PIVOT) == (joint->rules == NONE));
    REQUIRE(pila_info_is_dynamic(pila_world_info(world, b)) &&
            pila_info_has(pila_world_info(world, b), BODY_ENABLED));
    REQUIRE(constraint->ground == !pila_info_is_dynamic(pila_world_info(world, a)));
    REQUIRE(constraint->ground || pila_graph_tile_of(graph, a) == pila_graph_tile_of(graph, b));
    for (size_t i = 0; i < FLOATS(manifold); i++)
        REQUIRE(pila_graph_record(graph, constraint->place)[i * BLOCK] == 0);
    return validate_lane(&graph->bundles, constraint->place, joint->constraint, &constraint->link);
}

static const char *validate_joints(const pila_world *world) {
    const pila_joints *joints = &world->state.joints;
    uint32_t constraints = 0, waiting = 0, breakable = 0;
    REQUIRE_VALID(validate_edges(&joints->edges));
    for (uint32_t index = 0; index < joints->edges.items.count; index++) {
        const pila_joint_item *joint = pila_joint_at(joints, index);
        waiting += joint->waiting;
        if (pila_link_is_free(&joint->link)) continue;
        REQUIRE_VALID(validate_joint(world, index));
        constraints += joint->constraint != NONE;
        breakable += is_breakable(joint);
    }
    REQUIRE(constraints == joints->constraint_count && breakable == joints->breakable_count);
    REQUIRE(waiting == joints->waiting.count &&
            joints->waiting.capacity >= joints->edges.items.count);
    return NULL;
}

static const char *validate_stale(const pila_graph *graph, const pila_pairs *pairs) {
    uint32_t flagged = 0, listed = 0;
    for (uint32_t index = 0; index < graph->constraints.items.count; index++)
        flagged += pila_graph_constraint(graph, index)->stale;
    for (uint32_t i = 0; i < pairs->stale.items.count; i++)
        listed += pila_graph_constraint(graph, pairs->stale.items.at[i])->stale;
    REQUIRE(flagged == listed && (pairs->lost_stale || listed == pairs->stale.items.count));
    return NULL;
}

const char *PILA_N(validate_graph)(const pila_world *world) {
    const pila_graph *graph = &world->state.graph;
    REQUIRE_VALID(validate_edges(&world->state.pairs.edges));
    REQUIRE_VALID(validate_edges(&graph->constraints));
    REQUIRE_VALID(validate_pairs(world));
    REQUIRE_VALID(validate_joints(world));
    for (uint32_t id = 0; id < graph->nodes.count; id++) REQUIRE_VALID(validate_colours(graph, id));
    return validate_stale(graph, &world->state.pairs);
}
