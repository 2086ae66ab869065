/* The pairs of a saved world, oldest first, with each parent's children after it. The touches are
 * those that were reported, which is all that a world without its cache needs of them. */
#include "collide/near_parts.h"
#include "collide/rider.h"
#include "save/sections.h"

enum {
    IS_CHILD = 1 << 0,
    IS_REPORTED = 1 << 1,
    REPORTS_EVENTS = 1 << 2,
    IS_UNLISTED = 1 << 3,
    IS_PARKED = 1 << 4, /* the reading at which it is due follows it */
    IS_PARKED_LEVEL = 1 << 5,
    PAIR_FLAGS = (1 << 6) - 1
};

/* A contact is saved as a listed pair with no budget, which its constraint then claims. */
typedef struct saved_pair {
    uint32_t ends[2]; /* the ids of its bodies, or the parts of a child */
    float budget;
} saved_pair;

/* The flags lie above the second end. */
enum { FLAG_SHIFT = HANDLE_ID_BITS };

/* ---- Saving ---- */

/* The first pass has no order, and needs none. */
void PILA_N(save_touches)(saving *save) {
    const pila_pairs *pairs = pairs_of(&save->on);
    uint32_t count = save->out.bytes ? save->pairs.count : pairs->edges.items.count;
    for (uint32_t i = 0; pairs->reporting_count && i < count; i++) {
        const pila_pair *pair = pila_pair_at(pairs, save->out.bytes ? save->pairs.at[i] : i);
        if ((pair->flags & (PAIR_REPORTED | PAIR_CHILD)) == PAIR_REPORTED)
            pila_put_words(&save->out, pair->link.bodies, 2);
    }
}

/* Returns where the next goes. */
static uint8_t *save_pair(uint8_t *to, const pila_pairs *pairs, const pila_pair *pair) {
    saved_pair saved = {{pair->link.bodies[0], pair->link.bodies[1]}, 0};
    uint32_t flags = (pair->flags & PAIR_REPORTED ? IS_REPORTED : 0u) |
                     (pair->flags & PAIR_REPORTS_EVENTS ? REPORTS_EVENTS : 0u);
    if (pair->flags & PAIR_CHILD) {
        flags |= IS_CHILD;
        for (int side = 0; side < 2; side++) saved.ends[side] = pila_pair_part(pair, side);
    }
    if (pair->flags & PAIR_PARKED)
        flags |= pair->parking == PARKING_LEVEL ? IS_PARKED | IS_PARKED_LEVEL : IS_PARKED;
    else if (pair->place == NONE)
        flags |= IS_UNLISTED;
    else if (!(pair->flags & PAIR_CONTACT))
        saved.budget = *pila_bundles_budget(&pairs->non_touching, pair->place);
    saved.ends[1] |= flags << FLAG_SHIFT;
    store_words(to, &saved, WORDS(saved));
    if (!(flags & IS_PARKED)) return to + sizeof saved;
    saved_u64 due = split_double(pairs->parkings[pair->parking].heap.at[pair->place].due);
    store_words(to + sizeof saved, &due, WORDS(due));
    return to + sizeof saved + sizeof due;
}

void PILA_N(save_pairs)(saving *save) {
    const pila_pairs *pairs = pairs_of(&save->on);
    const pila_indices *order = &save->pairs;
    uint64_t parked = pairs->parkings[0].heap.count + pairs->parkings[1].heap.count;
    put_u32(&save->out, pairs->edges.count);
    uint8_t *to = put_room(&save->out, (uint64_t)pairs->edges.count * sizeof(saved_pair) +
                                           parked * sizeof(saved_u64));
    for (uint32_t i = 0, number = 0; to && i < order->count; i++) {
        uint32_t index = order->at[i];
        unsigned flags = pila_pair_at(pairs, index)->flags;
        pila_edges_prefetch(&pairs->edges, order->at[min_u32(i + EDITS_AHEAD, order->count - 1)]);
        if (flags & PAIR_CHILD) continue;
        do {
            save->pair_numbers.at[index] = number++;
            to = save_pair(to, pairs, pila_pair_at(pairs, index));
        } while (flags & PAIR_PARENT && (index = pila_pair_next_child(pairs, index)) != NONE);
    }
}

/* ---- Loading ---- */

static bool is_enabled_body(const loading *load, uint32_t id) {
    return is_loaded_body(load, id) &&
           pila_info_has(pila_world_info(load->on.world, id), BODY_ENABLED);
}

/* Returns its index, or NONE. There is room for it. */
static uint32_t create_pair(const loading *load, const uint32_t bodies[2]) {
    pila_state *state = &load->on.world->state;
    uint32_t a = min_u32(bodies[0], bodies[1]), b = max_u32(bodies[0], bodies[1]);
    bool allowed = a != b && is_enabled_body(load, a) && is_enabled_body(load, b) &&
                   pila_pair_allowed(&state->graph.store, &state->joints, a, b);
    return require(&load->in, allowed, "its bodies cannot meet") &&
                   require(&load->in, !pila_pair_set_has(&state->pairs.set, a, b), "it is repeated")
               ? pila_pair_create(&state->pairs, &state->graph.store, a, b)
               : NONE;
}

static bool reserve_pairs(loading *load, size_t count) {
    return require(&load->in, count <= PILA_MAX_CONTACTS, "there are too many pairs") &&
           load_memory(load,
                       pila_pairs_reserve(pairs_of(&load->on), &load->on.world->memory, count));
}

static void mark_reported(const loading *load, pila_pair *pair) {
    pila_pair_flag(pair, PAIR_REPORTED, true);
    pila_pair_update_reporting(pairs_of(&load->on), &graph_of(&load->on)->store, pair);
}

bool PILA_N(load_touches)(loading *load) {
    uint32_t bodies[2], index;
    size_t count = (size_t)(load->in.end - load->in.at) / sizeof bodies;
    if (!reserve_pairs(load, count)) return false;
    for (size_t i = 0; i < count; i++) {
        name_item(load, "touches", i);
        if (!pila_take_words(&load->in, bodies, 2) || (index = create_pair(load, bodies)) == NONE)
            return false;
        mark_reported(load, pila_pair_at(pairs_of(&load->on), index));
    }
    return true;
}

/* Those of a surface are in order of the rider's parts, with a limit for each. */
static bool is_next_patch(const pila_pairs *pairs, uint32_t last, const solid *ground,
                          const uint32_t parts[2]) {
    const pila_surface *surface = surface_of(ground);
    if (!surface || pila_pair_at(pairs, last)->flags & PAIR_SENSOR) return false;
    uint32_t places = is_height_field(surface)
                          ? 2 * (surface->field.count_x - 1) * (surface->field.count_z - 1)
                          : surface->triangle_count,
             siblings = 0;
    for (const pila_pair *pair = pila_pair_at(pairs, last);
         pair->flags & PAIR_CHILD && pair->parts[1] == parts[1]; pair--)
        siblings++;
    return parts[0] < places && siblings < MAX_PATCHES &&
           pila_pair_at(pairs, last)->parts[1] <= parts[1];
}

/* Whether a child with these parts may follow the last pair. */
static bool is_next_child(const loading *load, uint32_t last, const uint32_t parts[2]) {
    const pila_pairs *pairs = pairs_of(&load->on);
    const pila_pair *before = pila_pair_at(pairs, last);
    solid a = solid_of(&graph_of(&load->on)->store, before->link.bodies[0]),
          b = solid_of(&graph_of(&load->on)->store, before->link.bodies[1]);
    if (!(before->flags & (PAIR_PARENT | PAIR_CHILD)) || parts[1] >= part_count_of(&b))
        return false;
    if (before->flags & PAIR_SURFACE) return is_next_patch(pairs, last, &a, parts);
    bool b_first = b_leads(&a, &b);
    return parts[0] < part_count_of(&a) &&
           (before->flags & PAIR_PARENT || part_order(b_first, before->parts[0], before->parts[1]) <
                                               part_order(b_first, parts[0], parts[1]));
}

static uint32_t create_child(const loading *load, const uint32_t parts[2]) {
    pila_pairs *pairs = pairs_of(&load->on);
    uint32_t last = pairs->edges.count - 1;
    if (!require(&load->in, last != NONE && is_next_child(load, last, parts),
                 "its parts are out of range or of order"))
        return NONE;
    uint32_t index =
        pila_pair_create_child(pairs, &graph_of(&load->on)->store, last, parts[0], parts[1]);
    pila_pair_at(pairs, index)->high_part = (uint16_t)(parts[0] >> 16);
    return index;
}

static bool is_still(const pila_graph *graph, uint32_t id) {
    return pila_graph_node(graph, id)->planned_tile == STILL_TILE;
}

/* It comes back when a still body wakes, but not when a kinematic one starts. */
static bool may_be_parked(const pila_graph *graph, const uint32_t bodies[2]) {
    bool may = false;
    for (int side = 0; side < 2; side++)
        may |= is_still(graph, bodies[side]) &&
               pila_graph_info(graph, bodies[side])->type != PILA_BODY_KINEMATIC;
    return may;
}

static bool park(loading *load, uint32_t index, uint32_t parking) {
    pila_pairs *pairs = pairs_of(&load->on);
    saved_u64 due;
    if (!pila_take_words(&load->in, &due, WORDS(due)) ||
        !require(&load->in,
                 fabs(join_double(due)) < INFINITY &&
                     may_be_parked(graph_of(&load->on), pila_pair_at(pairs, index)->link.bodies),
                 "it cannot be parked") ||
        !load_memory(load, pila_array_reserve_more(&load->on.world->memory,
                                                   &pairs->parkings[parking].heap.raw, 1)))
        return false;
    pila_pair_park(pairs, index, parking, join_double(due));
    return true;
}

static bool place_pair(loading *load, uint32_t index, uint32_t flags, float budget) {
    pila_pairs *pairs = pairs_of(&load->on);
    const pila_pair *pair = pila_pair_at(pairs, index);
    if (flags & IS_PARKED)
        return park(load, index, flags & IS_PARKED_LEVEL ? PARKING_LEVEL : PARKING_ANY);
    *pila_bundles_budget(&pairs->non_touching, pair->place) = budget;
    if (!(flags & IS_UNLISTED))
        return require(&load->in, fabsf(budget) < INFINITY, "its budget is not finite");
    pila_pair_unlist(pairs, index);
    return require(&load->in,
                   is_still(graph_of(&load->on), pair->link.bodies[0]) &&
                       is_still(graph_of(&load->on), pair->link.bodies[1]),
                   "it moves, and is not watched");
}

/* Whatever lies so far ahead, as if it were a whole pair. */
static void prefetch_pair(const loading *load) {
    enum { AHEAD = EDITS_AHEAD * sizeof(saved_pair) };
    if (load->in.end - load->in.at < AHEAD + (ptrdiff_t)sizeof(saved_pair)) return;
    pila_pair_set_prefetch(&pairs_of(&load->on)->set, load_u32(load->in.at + AHEAD),
                           load_u32(load->in.at + AHEAD + 4) & first_bits(FLAG_SHIFT));
}

static bool load_pair(loading *load) {
    pila_pairs *pairs = pairs_of(&load->on);
    const uint8_t *from = take_room(&load->in, 1, sizeof(saved_pair));
    if (!from) return false;
    saved_pair saved;
    load_words(&saved, from, WORDS(saved));
    uint32_t flags = saved.ends[1] >> FLAG_SHIFT;
    saved.ends[1] &= first_bits(FLAG_SHIFT);
    if (!require(&load->in, flags <= PAIR_FLAGS, "a flag is unknown")) return false;
    uint32_t index =
        flags & IS_CHILD ? create_child(load, saved.ends) : create_pair(load, saved.ends);
    if (index == NONE) return false;
    pila_pair *pair = pila_pair_at(pairs, index);
    /* A pair goes on being counted after the end of its touch, until its reports next change. */
    if (flags & (IS_REPORTED | REPORTS_EVENTS)) mark_reported(load, pair);
    pila_pair_flag(pair, PAIR_REPORTED, flags & IS_REPORTED);
    return place_pair(load, index, flags, saved.budget);
}

bool PILA_N(load_pairs)(loading *load) {
    uint32_t count;
    if (!take_count(&load->in, &count, sizeof(saved_pair)) || !reserve_pairs(load, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        name_item(load, "pairs", i);
        prefetch_pair(load);
        if (!load_pair(load)) return false;
    }
    load->on.call.list = NULL;
    return true;
}
