/* Keeping a tile's lists dense as constraints come, move and go. */
#include "graph/constraints.h"

#include <string.h>

#include "graph/colours.h"

uint32_t pila_constraint_plan(pila_graph *graph, pila_memory *memory, uint32_t a, uint32_t b,
                              uint32_t owner, pila_row_class row_class, uint32_t colour) {
    ASSERT(pila_info_is_dynamic(pila_graph_info(graph, b)));
    if (colour == NONE) colour = pila_colour_choose(graph, a, b);
    if (!pila_colour_take(graph, memory, a, b, colour)) return NONE;
    uint32_t index = pila_edges_add(&graph->constraints, a, b);
    pila_constraint *constraint = pila_graph_constraint(graph, index);
    constraint->owner = owner;
    constraint->place = NONE;
    constraint->row_class = (uint8_t)row_class;
    constraint->ground = !pila_info_is_dynamic(pila_graph_info(graph, a));
    constraint->colour = (uint8_t)colour;
    return index;
}

void pila_constraint_put(pila_graph *graph, uint32_t place, uint32_t index, float budget) {
    pila_constraint *constraint = pila_graph_constraint(graph, index);
    pila_bundle_put(&graph->bundles, place, index, constraint->link.bodies, budget);
    constraint->place = place;
    pila_constraint_mark_dirty(graph, index);
}

static pila_tile *tile_of(const pila_graph *graph, const pila_constraint *constraint) {
    return pila_graph_tile_of(graph, constraint->link.bodies[1]);
}

static pila_block_list *list_of(pila_tile *tile, const pila_constraint *constraint) {
    return &tile->lists[pila_list_index(constraint->colour, constraint->row_class)];
}

/* Returns a new place, whose record is zero. */
static uint32_t grow_list(pila_graph *graph, pila_tile *tile, const pila_constraint *constraint) {
    uint32_t place = pila_block_list_push(&graph->bundle_pool, list_of(tile, constraint));
    if (place / BLOCK == graph->bundles.count) {
        ASSERT(place / BLOCK < min_u32(graph->bundles.capacity, graph->records.capacity));
        graph->records.count = ++graph->bundles.count;
        memset(pila_graph_record(graph, place), 0, graph->records.raw.item_size);
        graph->bundles.at[place / BLOCK] = (pila_bundle){0};
    }
    tile->constraint_count++;
    if (pila_constraint_is_joint(constraint)) {
        tile->joint_counts[constraint->row_class - CONTACT_CLASSES]++;
        tile->has_strain = true;
    }
    tile->arrivals++;
    return place;
}

/* The record at `from` is left zero, even if the two places are the same. */
static void move_record(pila_graph *graph, uint32_t to_place, uint32_t from_place) {
    float *to = pila_graph_record(graph, to_place), *from = pila_graph_record(graph, from_place);
    for (size_t at = 0, end = pila_graph_record_floats(graph) * BLOCK; at < end; at += BLOCK) {
        to[at] = from[at];
        from[at] = 0;
    }
}

/* The list's last constraint takes the place of one that has left. */
static void close_hole(pila_graph *graph, pila_tile *tile, const pila_constraint *left) {
    uint32_t last = pila_block_list_pop(&graph->bundle_pool, list_of(tile, left));
    move_record(graph, left->place, last);
    if (last != left->place) {
        uint32_t moved = pila_bundle_move(&graph->bundles, left->place, last);
        pila_graph_constraint(graph, moved)->place = left->place;
        pila_constraint_mark_dirty(graph, moved);
    }
    tile->constraint_count--;
    if (pila_constraint_is_joint(left)) tile->joint_counts[left->row_class - CONTACT_CLASSES]--;
}

void pila_constraint_place(pila_graph *graph, uint32_t index) {
    pila_constraint *constraint = pila_graph_constraint(graph, index);
    ASSERT(constraint->place == NONE);
    pila_constraint_put(graph, grow_list(graph, tile_of(graph, constraint), constraint), index, 0);
}

void pila_constraint_move(pila_graph *graph, uint32_t index, uint32_t tile,
                          pila_row_class row_class) {
    pila_constraint *constraint = pila_graph_constraint(graph, index), old = *constraint;
    pila_tile *from = tile_of(graph, constraint), *to = &graph->tiles.at[tile];
    constraint->row_class = (uint8_t)row_class;
    if (list_of(from, &old) == list_of(to, constraint)) return;
    uint32_t place = grow_list(graph, to, constraint);
    pila_constraint_put(graph, place, index, *pila_bundles_budget(&graph->bundles, old.place));
    move_record(graph, place, old.place);
    close_hole(graph, from, &old);
}

float pila_constraint_destroy(pila_graph *graph, uint32_t index) {
    const pila_constraint *constraint = pila_graph_constraint(graph, index);
    float budget = 0;
    if (constraint->place != NONE) {
        budget = *pila_bundles_budget(&graph->bundles, constraint->place);
        close_hole(graph, tile_of(graph, constraint), constraint);
    }
    pila_colour_release(graph, constraint);
    pila_edges_remove(&graph->constraints, index);
    return budget;
}
