/* Finds the riders that may be on a seam: between ground bodies or their parts, or between the
 * parts of one dynamic compound. Each part of a compound rides by itself. */
#include "step/seam_rule.h"
#include "step/stages.h"

enum { RIDER_GRAIN = 64 };

/* `scratch.keyed` holds some of a body's constraints, by its part. */
static void smooth_parts(pila_world *world, uint32_t rider) {
    pila_keyed *items = world->scratch.keyed.at;
    uint32_t count = world->scratch.keyed.count;
    pila_sort(items, world->scratch.spare.at, count);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && items[end].major == items[first].major) end++;
        if (end - first == 1) continue;
        PILA_N(seam_smooth)(world, (rider_contacts){rider, items + first, end - first});
        for (uint32_t i = first; i < end; i++) {
            pila_graph_constraint(&world->state.graph, items[i].value)->seamless = false;
            pila_constraint_mark_dirty(&world->state.graph, items[i].value);
        }
    }
}

static void list_contact(pila_keyed_list *list, const pila_pair *pair, int rider_side) {
    ASSERT(list->count < list->capacity);
    list->at[list->count++] = (pila_keyed){pair->parts[rider_side], 0, pair->constraint};
}

static bool is_compound(const pila_graph *graph, uint32_t id) {
    return pila_graph_info(graph, id)->kind == PILA_SHAPE_COMPOUND;
}

/* Of the bodies that were found. Each changes only its own manifolds. */
static void smooth_convex_on_ground(void *context, uint32_t first, uint32_t end, int worker) {
    pila_world *world = context;
    const pila_graph *graph = &world->state.graph;
    (void)worker;
    for (uint32_t i = first; i < end; i++)
        if (!is_compound(graph, graph->found.at[i]))
            PILA_N(seam_smooth)(world, (rider_contacts){graph->found.at[i], NULL, 0});
}

static void smooth_compound_on_ground(pila_world *world, uint32_t id) {
    const pila_graph *graph = &world->state.graph;
    rider_contacts all = {id, NULL, 0};
    if (!PILA_N(seam_normals_differ)(world, all)) return;
    world->scratch.keyed.count = 0;
    for (pila_edge edge = pila_edges_of(&graph->constraints, id);
         pila_edges_next(&graph->constraints, &edge);) {
        const pila_constraint *constraint = pila_graph_constraint(graph, edge.index);
        if (is_ground_contact(constraint))
            list_contact(&world->scratch.keyed,
                         pila_pair_at(&world->state.pairs, constraint->owner), 1);
    }
    smooth_parts(world, id);
}

/* `side` is that of the compound. */
static void smooth_on_compound(pila_world *world, const pila_indices *children, int side) {
    const pila_pairs *pairs = &world->state.pairs;
    const uint32_t *bodies = pila_pair_at(pairs, children->at[0])->link.bodies;
    const pila_body_info *info = pila_world_info(world, bodies[side]);
    if (info->kind != PILA_SHAPE_COMPOUND || !pila_info_is_dynamic(info)) return;
    const pila_part_info *parts = extra_of(world, bodies[side])->geometry->infos;
    world->scratch.keyed.count = 0;
    for (uint32_t i = 0; i < children->count; i++) {
        const pila_pair *child = pila_pair_at(pairs, children->at[i]);
        if (parts[child->parts[side]].has_seams) list_contact(&world->scratch.keyed, child, !side);
    }
    smooth_parts(world, bodies[!side]);
}

/* Smooths all the contacts between the two bodies of a child. */
static void smooth_siblings(pila_world *world, uint32_t child) {
    const pila_pairs *pairs = &world->state.pairs;
    pila_indices *contacts = &world->scratch.children;
    contacts->count = 0;
    for (uint32_t index = pila_pair_parent(pairs, child);
         (index = pila_pair_next_child(pairs, index)) != NONE;) {
        if (!(pila_pair_at(pairs, index)->flags & PAIR_CONTACT)) continue;
        pila_constraint *constraint =
            pila_graph_constraint(&world->state.graph, pila_pair_at(pairs, index)->constraint);
        constraint->fresh = false;
        constraint->seamless = true;
        pila_constraint_mark_dirty(&world->state.graph, pila_pair_at(pairs, index)->constraint);
        pila_indices_push(contacts, index);
    }
    for (int side = 0; side < 2 && contacts->count > 1; side++)
        smooth_on_compound(world, contacts, side);
}

/* A contact that shares its rider with no other stays so until another begins beside it. */
static void smooth_on_compounds(pila_world *world, const pila_indices *constraints) {
    for (uint32_t i = 0; i < constraints->count; i++) {
        const pila_constraint *constraint =
            pila_graph_constraint(&world->state.graph, constraints->at[i]);
        if (constraint->fresh && !constraint->seamless &&
            pila_pair_at(&world->state.pairs, constraint->owner)->flags & PAIR_CHILD)
            smooth_siblings(world, constraint->owner);
    }
}

/* Lists the bodies that have one of these constraints with the ground, and another beside it. */
static void list_bodies_on_seams(pila_graph *graph, const pila_indices *constraints) {
    for (uint32_t i = 0; i < constraints->count; i++) {
        const pila_constraint *constraint = pila_graph_constraint(graph, constraints->at[i]);
        if (i + 2 * EDITS_AHEAD < constraints->count)
            prefetch(&pila_graph_constraint(graph, constraints->at[i + 2 * EDITS_AHEAD])->colour);
        if (!constraint->ground) continue;
        pila_node *node = pila_graph_node(graph, constraint->link.bodies[1]);
        if (node->visited ||
            (node->hub == NONE && node->colours >> FIRST_GROUND_COLOUR ==
                                      pila_colour_bit(constraint->colour) >> FIRST_GROUND_COLOUR))
            continue;
        node->visited = true;
        pila_indices_push(&graph->found, constraint->link.bodies[1]);
    }
}

void PILA_N(smooth_seams)(pila_world *world) {
    pila_graph *graph = &world->state.graph;
    if (world->state.pairs.parent_count) {
        smooth_on_compounds(world, &world->scratch.begun);
        smooth_on_compounds(world, &world->state.pairs.stale.items);
    }
    graph->found.count = 0;
    list_bodies_on_seams(graph, &world->scratch.begun);
    list_bodies_on_seams(graph, &world->state.pairs.stale.items);
    pila_workers_share(&world->workers, graph->found.count, RIDER_GRAIN, smooth_convex_on_ground,
                       world);
    for (uint32_t i = 0; i < graph->found.count; i++) {
        pila_graph_node(graph, graph->found.at[i])->visited = false;
        if (is_compound(graph, graph->found.at[i]))
            smooth_compound_on_ground(world, graph->found.at[i]);
    }
}
