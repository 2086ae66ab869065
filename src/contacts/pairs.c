/* Pairs coming and going, and beginning and ceasing to touch. */
#include "contacts/pairs.h"

#include "graph/constraints.h"
#include "shapes/kind.h"

bool pila_pair_allowed(const pila_store *store, const pila_joints *joints, uint32_t a, uint32_t b) {
    const pila_body_info *first = &store->infos.at[a], *second = &store->infos.at[b];
    unsigned flags = first->flags | second->flags;
    if (flags & BODY_SENSOR) {
        if (first->flags & second->flags & BODY_SENSOR) return false;
        if (shape_kind_is_surface(first->kind) && shape_kind_is_surface(second->kind)) return false;
        if (first->type == PILA_BODY_STATIC && second->type == PILA_BODY_STATIC) return false;
    } else if (!pila_info_is_dynamic(first) && !pila_info_is_dynamic(second)) {
        return false;
    }
    const pila_details *details = store->details.at;
    if (flags & BODY_FILTERED && !pila_details_meet(&details[a], &details[b])) return false;
    return !(first->jointed && second->jointed && pila_joints_part(joints, a, b));
}

bool pila_non_touching_reserve(pila_pairs *pairs, pila_memory *memory, size_t extra) {
    return pila_array_reserve(memory, &pairs->non_touching.raw,
                              (pairs->non_touching_count + extra) / BLOCK + 1);
}

bool pila_pairs_reserve(pila_pairs *pairs, pila_memory *memory, size_t extra) {
    return pila_edges_reserve(&pairs->edges, memory, extra) &&
           pila_pair_set_reserve(&pairs->set, memory, &pairs->edges, pairs->edges.count + extra) &&
           pila_non_touching_reserve(pairs, memory, extra);
}

/* ---- The list of non-touching pairs ---- */

static void put_pair(pila_pairs *pairs, uint32_t place, uint32_t index, float budget) {
    pila_pair *pair = pila_pair_edit(pairs, index);
    pila_bundle_put(&pairs->non_touching, place, index, pair->link.bodies, budget);
    pair->place = place;
}

static void list_pair(pila_pairs *pairs, uint32_t index, float budget) {
    uint32_t place = pairs->non_touching_count++;
    pairs->non_touching.count = blocks_for(pairs->non_touching_count);
    put_pair(pairs, place, index, budget);
}

void pila_pair_unlist(pila_pairs *pairs, uint32_t index) {
    pila_pair *pair = pila_pair_edit(pairs, index);
    ASSERT(!(pair->flags & PAIR_CONTACT));
    if (pair->flags & PAIR_PARKED) {
        pila_parking_remove(pairs, &pairs->parkings[pair->parking], pair->place);
        pila_pair_flag(pair, PAIR_PARKED, false);
    } else if (pair->place != NONE) {
        uint32_t last = --pairs->non_touching_count;
        const pila_bundle *end = &pairs->non_touching.at[last / BLOCK];
        if (last >= BLOCK) prefetch(&pila_pair_at(pairs, end[-1].items[last % BLOCK])->place);
        uint32_t moved = pila_bundle_move(&pairs->non_touching, pair->place, last);
        pila_pair_edit(pairs, moved)->place = pair->place;
        pairs->non_touching.count = blocks_for(pairs->non_touching_count);
    }
    pair->place = NONE;
}

static bool is_listed(const pila_pair *pair) {
    return pair->place != NONE && !(pair->flags & PAIR_PARKED);
}

void pila_pair_prefetch_place(const pila_pairs *pairs, uint32_t index) {
    const pila_pair *pair = pila_pair_at(pairs, index);
    if (!(pair->flags & PAIR_CONTACT) && is_listed(pair))
        prefetch_bytes(&pairs->non_touching.at[pair->place / BLOCK], sizeof(pila_bundle));
}

void pila_pair_prefetch_destroying(const pila_pairs *pairs, uint32_t index) {
    const uint32_t *bodies = pila_pair_at(pairs, index)->link.bodies;
    pila_pair_prefetch_place(pairs, index);
    pila_edges_prefetch_removing(&pairs->edges, index);
    pila_pair_set_prefetch(&pairs->set, bodies[0], bodies[1]);
}

void pila_pair_park(pila_pairs *pairs, uint32_t index, uint32_t parking, double due) {
    pila_pair *pair = pila_pair_at(pairs, index);
    pila_pair_unlist(pairs, index);
    pila_pair_flag(pair, PAIR_PARKED, true);
    pair->parking = (uint8_t)parking;
    pila_parking_add(pairs, &pairs->parkings[parking], (pila_parked_pair){due, index});
}

void pila_pair_outdate(pila_pairs *pairs, const pila_graph *graph, uint32_t index) {
    pila_pair *pair = pila_pair_edit(pairs, index);
    pila_pair_flag(pair, PAIR_BEGINS, false);
    if (pair->flags & PAIR_CONTACT) {
        pila_constraint *constraint = pila_graph_constraint(graph, pair->constraint);
        if (!constraint->stale) pila_indices_push(&pairs->stale.items, pair->constraint);
        constraint->stale = true;
        pila_constraint_mark_dirty(graph, pair->constraint);
    } else if (!is_listed(pair)) {
        pila_pair_unlist(pairs, index);
        list_pair(pairs, index, 0);
    } else {
        *pila_bundles_budget(&pairs->non_touching, pair->place) = 0;
    }
}

void pila_pairs_follow_body(pila_pairs *pairs, const pila_graph *graph, uint32_t id) {
    const pila_node *node = pila_graph_node(graph, id);
    /* A body that stays still has had its new or outdated pairs listed for one step. */
    if (node->tile != STILL_TILE && node->planned_tile != STILL_TILE) return;
    /* A kinematic body's pairs stay parked as it stops and starts. */
    unsigned left_alone = pila_graph_info(graph, id)->type == PILA_BODY_KINEMATIC
                              ? PAIR_CONTACT | PAIR_PARKED
                              : PAIR_CONTACT;
    for (pila_edge edge = pila_edges_of(&pairs->edges, id);
         pila_edges_next(&pairs->edges, &edge);) {
        pila_pair *pair = pila_pair_at(pairs, edge.index);
        if (pair->flags & left_alone) continue;
        if (node->planned_tile != STILL_TILE) {
            if (!is_listed(pair)) pila_pair_outdate(pairs, graph, edge.index);
        } else if (pila_graph_node(graph, edge.other)->planned_tile == STILL_TILE) {
            pila_pair_unlist(pairs, edge.index);
        }
    }
}

/* ---- Contacts ---- */

void pila_contact_begin(pila_pairs *pairs, pila_graph *graph, uint32_t constraint) {
    uint32_t index = pila_graph_constraint(graph, constraint)->owner;
    pila_pair *pair = pila_pair_at(pairs, index);
    pila_pair_unlist(pairs, index);
    pila_pair_flag(pair, PAIR_BEGINS, false);
    pila_pair_flag(pair, PAIR_CONTACT, true);
    pair->constraint = constraint;
    pila_constraint_place(graph, constraint);
}

void pila_contact_end(pila_pairs *pairs, pila_graph *graph, uint32_t constraint) {
    uint32_t index = pila_graph_constraint(graph, constraint)->owner;
    pila_pair_flag(pila_pair_at(pairs, index), PAIR_CONTACT, false);
    list_pair(pairs, index, pila_constraint_destroy(graph, constraint));
}

/* ---- Pairs ---- */

void pila_pair_update_reporting(pila_pairs *pairs, const pila_store *store, pila_pair *pair) {
    unsigned reports = store->infos.at[pair->link.bodies[0]].reports |
                       store->infos.at[pair->link.bodies[1]].reports;
    bool reporting = reports & (PILA_REPORT_TOUCH | PILA_REPORT_HIT) ||
                     pair->flags & (PAIR_SENSOR | PAIR_REPORTED);
    if (pair->flags & PAIR_REPORTS_EVENTS) pairs->reporting_count--;
    if (reporting) pairs->reporting_count++;
    pila_pair_flag(pair, PAIR_REPORTS_EVENTS, reporting);
}

uint32_t pila_pair_create(pila_pairs *pairs, const pila_store *store, uint32_t a, uint32_t b) {
    const pila_body_info *first = &store->infos.at[a], *second = &store->infos.at[b];
    bool swap = !pila_info_is_dynamic(second);
    uint32_t index = pila_edges_add(&pairs->edges, swap ? b : a, swap ? a : b);
    pila_pair *pair = pila_pair_at(pairs, index);
    pila_pair_flag(pair, PAIR_SENSOR, (first->flags | second->flags) & BODY_SENSOR);
    int kind = (int)max_u32(first->kind, second->kind);
    if (!shape_kind_is_convex(kind)) {
        pila_pair_flag(pair, shape_kind_is_surface(kind) ? PAIR_PARENT | PAIR_SURFACE : PAIR_PARENT,
                       true);
        pairs->parent_count++;
        pairs->surface_count += shape_kind_is_surface(kind);
    }
    pila_pair_set_add(&pairs->set, a, b);
    pila_pair_update_reporting(pairs, store, pair);
    list_pair(pairs, index, 0);
    return index;
}

uint32_t pila_pair_create_child(pila_pairs *pairs, const pila_store *store, uint32_t before,
                                uint32_t part_a, uint32_t part_b) {
    uint32_t index = pila_edges_add_after(&pairs->edges, before);
    pila_pair *pair = pila_pair_at(pairs, index);
    pila_pair_flag(pair,
                   PAIR_CHILD | (pila_pair_at(pairs, before)->flags & (PAIR_SENSOR | PAIR_SURFACE)),
                   true);
    pair->parts[0] = (uint16_t)part_a;
    pair->parts[1] = (uint16_t)part_b;
    pila_pair_update_reporting(pairs, store, pair);
    list_pair(pairs, index, 0);
    return index;
}

void pila_pair_mark_children(const pila_pairs *pairs, uint32_t parent, bool on) {
    for (uint32_t index = parent; index != NONE; index = pila_pair_next_child(pairs, index))
        pila_pair_flag(pila_pair_at(pairs, index), PAIR_MARKED, on);
}

void pila_pair_list_parent(const pila_pairs *pairs, uint32_t child, pila_indices *parents) {
    if (pila_pair_at(pairs, child)->flags & PAIR_MARKED) return;
    pila_indices_push(parents, pila_pair_parent(pairs, child));
    pila_pair_mark_children(pairs, parents->at[parents->count - 1], true);
}

void pila_pair_destroy(pila_pairs *pairs, pila_graph *graph, uint32_t index) {
    pila_pair *pair = pila_pair_at(pairs, index);
    if (pair->flags & PAIR_CONTACT) {
        pairs->lost_stale |= pila_graph_constraint(graph, pair->constraint)->stale;
        pila_constraint_destroy(graph, pair->constraint);
    } else {
        pila_pair_unlist(pairs, index);
    }
    if (pair->flags & PAIR_REPORTS_EVENTS) pairs->reporting_count--;
    if (pair->flags & PAIR_PARENT) pairs->parent_count--;
    if (pair->flags & PAIR_PARENT && pair->flags & PAIR_SURFACE) pairs->surface_count--;
    if (!(pair->flags & PAIR_CHILD))
        pila_pair_set_remove(&pairs->set, pair->link.bodies[0], pair->link.bodies[1]);
    pila_edges_remove(&pairs->edges, index);
}
