/* Linking items to their two bodies, and unlinking them. */
#include "graph/edges.h"

#include <string.h>

void pila_edges_add_body(pila_edges *edges, uint32_t id) {
    ASSERT(id < edges->lists.capacity && id <= edges->lists.count);
    edges->lists.count = max_u32(edges->lists.count, id + 1);
    edges->lists.at[id] = (pila_edge_list){.first = NONE};
    pila_mark_dirty(&edges->lists.raw, id);
}

/* `previous` is the edge that it is to follow, or NONE to be the first. */
static void link_edge(pila_edges *edges, uint32_t index, uint32_t side, uint32_t id,
                      uint32_t previous) {
    pila_link *link = pila_edges_edit(edges, index);
    pila_edge_list *list = &edges->lists.at[id];
    uint32_t *before =
        previous == NONE ? &list->first : &pila_edges_edit(edges, previous / 2)->next[side];
    uint32_t edge = 2 * index + side, next = *before;
    link->bodies[side] = id;
    link->next[side] = next;
    link->previous[side] = previous;
    if (next != NONE) pila_edges_edit(edges, next / 2)->previous[next % 2] = edge;
    *before = edge;
    list->count++;
    pila_mark_dirty(&edges->lists.raw, id);
}

static void unlink_edge(pila_edges *edges, const pila_link *link, uint32_t side) {
    pila_edge_list *list = &edges->lists.at[link->bodies[side]];
    uint32_t next = link->next[side], previous = link->previous[side];
    if (next != NONE) pila_edges_edit(edges, next / 2)->previous[next % 2] = previous;
    if (previous != NONE)
        pila_edges_edit(edges, previous / 2)->next[previous % 2] = next;
    else
        list->first = next;
    list->count--;
    pila_mark_dirty(&edges->lists.raw, link->bodies[side]);
}

static uint32_t take_item(pila_edges *edges) {
    ASSERT(edges->count < edges->items.capacity);
    uint32_t index = edges->first_free;
    if (index == NONE) {
        index = edges->items.count++;
        memset(pila_edges_link(edges, index), 0, edges->items.item_size);
    } else {
        const pila_link *link = pila_edges_link(edges, index);
        edges->first_free = link->next[0];
        if (link->previous[1] != NONE) pila_edges_prefetch(edges, link->previous[1]);
    }
    edges->count++;
    return index;
}

uint32_t pila_edges_add(pila_edges *edges, uint32_t a, uint32_t b) {
    ASSERT(a != b);
    uint32_t index = take_item(edges);
    link_edge(edges, index, 0, a, NONE);
    link_edge(edges, index, 1, b, NONE);
    return index;
}

uint32_t pila_edges_add_after(pila_edges *edges, uint32_t before) {
    uint32_t index = take_item(edges);
    for (uint32_t side = 0; side < 2; side++)
        link_edge(edges, index, side, pila_edges_link(edges, before)->bodies[side],
                  2 * before + side);
    return index;
}

void pila_edges_free(pila_edges *edges, uint32_t index) {
    pila_link *link = memset(pila_edges_edit(edges, index), 0, edges->items.item_size);
    pila_link after = {.next = {NONE, NONE}, .previous = {NONE, NONE}};
    if (edges->first_free != NONE) after = *pila_edges_link(edges, edges->first_free);
    *link = (pila_link){.next = {edges->first_free, after.next[0]},
                        .previous = {after.next[1], after.previous[0]}};
    edges->first_free = index;
}

void pila_edges_remove(pila_edges *edges, uint32_t index) {
    const pila_link *link = pila_edges_link(edges, index);
    ASSERT(!pila_link_is_free(link));
    unlink_edge(edges, link, 0);
    unlink_edge(edges, link, 1);
    pila_edges_free(edges, index);
    edges->count--;
}

static void prefetch_edge(const pila_edges *edges, uint32_t edge) {
    if (edge != NONE) prefetch(&pila_edges_link(edges, edge / 2)->next[1]);
}

/* A topological sort, from the newest item back. An item is next once it heads what is left of both
 * its lists. Those that wait for another are a stack, in the part of `order` that is yet to fill.
 */
void pila_edges_order(const pila_edges *edges, uint32_t *order, uint32_t *cursors) {
    uint32_t left = edges->count, waiting = 0;
    for (uint32_t id = 0; id < edges->lists.count; id++) cursors[id] = edges->lists.at[id].first;
    for (uint32_t id = edges->lists.count; id-- > 0;) {
        while (cursors[id] != NONE) {
            uint32_t edge = waiting ? order[--waiting] : cursors[id];
            const pila_link *link = pila_edges_link(edges, edge / 2);
            for (uint32_t newer; (newer = cursors[link->bodies[1 - edge % 2]]) != (edge ^ 1);) {
                order[waiting++] = edge;
                edge = newer;
                link = pila_edges_link(edges, edge / 2);
            }
            order[--left] = edge / 2;
            cursors[link->bodies[0]] = link->next[0];
            cursors[link->bodies[1]] = link->next[1];
            prefetch_edge(edges, link->next[0]);
            prefetch_edge(edges, link->next[1]);
        }
    }
    ASSERT(left == 0);
}

void pila_edges_prefetch_adding(const pila_edges *edges, uint32_t a, uint32_t b) {
    prefetch_edge(edges, edges->lists.at[a].first);
    prefetch_edge(edges, edges->lists.at[b].first);
}

void pila_edges_prefetch_removing(const pila_edges *edges, uint32_t index) {
    const pila_link *link = pila_edges_link(edges, index);
    for (int side = 0; side < 2; side++) {
        prefetch(&edges->lists.at[link->bodies[side]]);
        prefetch_edge(edges, link->next[side]);
        prefetch_edge(edges, link->previous[side]);
    }
}

static void move_item(pila_edges *edges, uint32_t to, uint32_t from) {
    pila_link *link =
        memcpy(pila_edges_link(edges, to), pila_edges_link(edges, from), edges->items.item_size);
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t next = link->next[side], previous = link->previous[side], edge = 2 * to + side;
        if (next != NONE) pila_edges_link(edges, next / 2)->previous[next % 2] = edge;
        if (previous != NONE)
            pila_edges_link(edges, previous / 2)->next[previous % 2] = edge;
        else
            edges->lists.at[link->bodies[side]].first = edge;
    }
}

void pila_edges_compact(pila_edges *edges, pila_item_moved *moved, void *context) {
    for (uint32_t hole = 0, from = edges->count; hole < edges->count; hole++) {
        if (!pila_link_is_free(pila_edges_link(edges, hole))) continue;
        while (pila_link_is_free(pila_edges_link(edges, from))) from++;
        move_item(edges, hole, from++);
        moved(context, hole);
    }
    edges->items.count = edges->count;
    edges->first_free = NONE;
}
