/* The constraints of a saved world, oldest first and with their colours, and then the manifolds of
 * those that are contacts. */
#include "graph/constraints.h"
#include "contacts/manifold.h"
#include "graph/tile_assignment.h"
#include "save/sections.h"

enum {
    COLOUR_BITS = (1 << 6) - 1,
    IS_JOINT = 1 << 6,
    IS_FACE = 1 << 7,
    IS_STALE = 1 << 8,
    IS_FRESH = 1 << 9,
    IS_SEAMLESS = 1 << 10,
    CONSTRAINT_FLAGS = (1 << 11) - 1
};

typedef struct saved_constraint {
    uint32_t owner; /* the index of a joint, or the number of a pair */
    uint32_t flags;
    float budget;
} saved_constraint;

/* ---- Saving ---- */

/* A manifold lies in as many cache lines as it has floats, which it shares with its bundle. So they
 * are read bundle by bundle, and each is written where its number puts it. */
static void write_bundle(const saving *save, pila_block_use use, uint8_t *bytes) {
    const pila_graph *graph = graph_of(&save->on);
    const uint32_t *items = graph->bundles.at[use.block].items;
    uint8_t *places[BLOCK];
    for (uint32_t lane = 0; lane < use.count; lane++) {
        places[lane] = bytes + save->manifold_numbers.at[items[lane]] * sizeof(manifold);
        prefetch_bytes(places[lane], sizeof(manifold));
    }
    for (uint32_t lane = 0; lane < use.count; lane++) {
        uint8_t *to = places[lane];
        const float *from = pila_graph_record(graph, use.block * BLOCK + lane);
        UNROLL
        for (size_t i = 0; i < FLOATS(manifold); i++)
            store_u32(to + 4 * i, word_at(from, i * BLOCK));
        /* Each step writes this before it reads it, and what is left depends on the other lanes. */
        store_u32(to + offsetof(manifold, cached.approach_speed), 0);
    }
}

static void write_manifolds(const saving *save, uint8_t *bytes) {
    const pila_graph *graph = graph_of(&save->on);
    for (const pila_tile *tile = graph->tiles.at; tile < graph->tiles.at + graph->tiles.count;
         tile++)
        for (uint32_t list = 0; tile->constraint_count && list < CONTACT_LISTS; list++)
            for (pila_block_list rest = tile->lists[list]; rest.count;)
                write_bundle(save, pila_block_list_take_block(&graph->bundle_pool, &rest), bytes);
}

static void write_constraints(saving *save, uint8_t *to) {
    const pila_graph *graph = graph_of(&save->on);
    const pila_indices *order = &save->constraints;
    for (uint32_t i = 0, contacts = 0; i < order->count; i++, to += sizeof(saved_constraint)) {
        const pila_constraint *constraint = pila_graph_constraint(graph, order->at[i]);
        pila_edges_prefetch(&graph->constraints,
                            order->at[min_u32(i + EDITS_AHEAD, order->count - 1)]);
        bool is_joint = pila_constraint_is_joint(constraint);
        saved_constraint saved = {
            is_joint ? constraint->owner : save->pair_numbers.at[constraint->owner],
            constraint->colour | (is_joint ? IS_JOINT : 0u) |
                (constraint->row_class == ROW_FACE ? IS_FACE : 0u) |
                (constraint->stale ? IS_STALE : 0u) | (constraint->fresh ? IS_FRESH : 0u) |
                (constraint->seamless ? IS_SEAMLESS : 0u),
            *pila_bundles_budget(&graph->bundles, constraint->place)};
        store_words(to, &saved, WORDS(saved));
        save->manifold_numbers.at[order->at[i]] = contacts;
        contacts += !is_joint;
    }
}

void PILA_N(save_constraints)(saving *save) {
    const pila_state *state = &save->on.world->state;
    uint32_t count = state->graph.constraints.count;
    put_u32(&save->out, count);
    uint8_t *constraints = put_room(&save->out, (uint64_t)count * sizeof(saved_constraint)),
            *manifolds =
                put_room(&save->out, (uint64_t)pila_state_contacts(state) * sizeof(manifold));
    if (!constraints) return;
    write_constraints(save, constraints);
    write_manifolds(save, manifolds);
}

/* ---- Loading ---- */

/* Whether it is between bodies that an island could hold, in a colour of its phase. */
static bool fits_bodies(const pila_graph *graph, const uint32_t bodies[2], uint32_t colour) {
    const pila_body_info *a = pila_graph_info(graph, bodies[0]),
                         *b = pila_graph_info(graph, bodies[1]);
    uint32_t tiles[2] = {pila_graph_node(graph, bodies[0])->planned_tile,
                         pila_graph_node(graph, bodies[1])->planned_tile};
    if (colour >= COLOURS) return false;
    if (pila_info_is_dynamic(a) && pila_info_is_dynamic(b))
        return !pila_colour_is_ground(colour) && tiles[0] == tiles[1] &&
               tiles[0] != KINEMATIC_TILE && !((a->flags ^ b->flags) & BODY_AWAKE);
    return pila_colour_is_ground(colour) && tiles[pila_info_is_dynamic(b)] != KINEMATIC_TILE;
}

static bool plan_joint(loading *load, const saved_constraint *saved) {
    pila_world *world = load->on.world;
    pila_joints *joints = &world->state.joints;
    pila_graph *graph = &world->state.graph;
    pila_joint_item *joint =
        saved->owner < joints->edges.items.count ? pila_joint_at(joints, saved->owner) : NULL;
    if (!require(&load->in,
                 joint && joint->acts && joint->constraint == NONE && !joint->waiting &&
                     pila_joint_can_act(joints, graph, joint) && saved->flags < IS_FACE,
                 "its joint cannot have it") ||
        !require(&load->in, fits_bodies(graph, joint->link.bodies, saved->flags & COLOUR_BITS),
                 "it does not fit its bodies"))
        return false;
    joint->constraint =
        pila_joint_plan(joints, graph, &world->memory, saved->owner, saved->flags & COLOUR_BITS);
    return load_memory(load, joint->constraint != NONE);
}

static bool plan_contact(loading *load, const saved_constraint *saved) {
    enum { BARRED = PAIR_SENSOR | PAIR_PARENT | PAIR_PARKED | PAIR_BEGINS };
    pila_world *world = load->on.world;
    pila_pairs *pairs = &world->state.pairs;
    pila_graph *graph = &world->state.graph;
    pila_pair *pair = saved->owner < pairs->edges.count ? pila_pair_at(pairs, saved->owner) : NULL;
    if (!require(&load->in, pair && !(pair->flags & BARRED), "its pair cannot have it") ||
        !require(&load->in, fits_bodies(graph, pair->link.bodies, saved->flags & COLOUR_BITS),
                 "it does not fit its bodies"))
        return false;
    uint32_t index = pila_constraint_plan(
        graph, &world->memory, pair->link.bodies[0], pair->link.bodies[1], saved->owner,
        saved->flags & IS_FACE ? ROW_FACE : ROW_POINT, saved->flags & COLOUR_BITS);
    if (!load_memory(load, index != NONE)) return false;
    pila_constraint *constraint = pila_graph_constraint(graph, index);
    constraint->on_surface = pair->flags & PAIR_SURFACE;
    constraint->stale = saved->flags & IS_STALE;
    constraint->fresh = saved->flags & IS_FRESH;
    constraint->seamless = saved->flags & IS_SEAMLESS;
    pila_pair_flag(pair, PAIR_BEGINS, true);
    if (constraint->stale) pila_indices_push(&pairs->stale.items, index);
    return true;
}

static saved_constraint constraint_at(const uint8_t *records, uint32_t index) {
    saved_constraint saved;
    load_words(&saved, records + index * sizeof saved, WORDS(saved));
    return saved;
}

static bool plan_constraints(loading *load, const uint8_t *records, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        saved_constraint saved = constraint_at(records, index);
        name_item(load, "constraints", index);
        if (!require(&load->in, saved.flags <= CONSTRAINT_FLAGS, "a flag is unknown") ||
            !require(&load->in, fabsf(saved.budget) < INFINITY, "its budget is not finite") ||
            !(saved.flags & IS_JOINT ? plan_joint(load, &saved) : plan_contact(load, &saved)))
            return false;
    }
    return true;
}

static bool is_sound_manifold(const manifold *held, uint32_t row_class, bool may_report) {
    const manifold_geometry *geometry = &held->geometry;
    bool sound = floats_within(held, FLOATS(manifold), 2 * MAX_STORED) &&
                 floats_within(geometry, FLOATS(manifold_geometry), MAX_SAVED_COORDINATE) &&
                 vec_length_squared(geometry->normal) < 1.01f && geometry->friction >= 0 &&
                 geometry->restitution >= 0 && geometry->restitution <= 1 &&
                 (geometry->reporting == 0 || (geometry->reporting == 1 && may_report));
    for (int i = 0; i < POINTS; i++)
        sound &= held->cached.forces[i] >= 0 &&
                 (i == 0 || row_class == ROW_FACE || !point_in_use(held->cached.separations[i]));
    return sound;
}

static bool begin_contact(loading *load, uint32_t index) {
    pila_state *state = &load->on.world->state;
    const pila_constraint *constraint = pila_graph_constraint(&state->graph, index);
    bool may_report = pila_pair_at(&state->pairs, constraint->owner)->flags & PAIR_REPORTS_EVENTS;
    manifold held;
    if (!pila_take_words(&load->in, &held, FLOATS(manifold)) ||
        !require(&load->in, is_sound_manifold(&held, constraint->row_class, may_report),
                 "its manifold is out of range"))
        return false;
    pila_contact_begin(&state->pairs, &state->graph, index);
    manifold_store(pila_graph_record(&state->graph, constraint->place), &held);
    return true;
}

static bool place_constraints(loading *load, const uint8_t *records, uint32_t count) {
    pila_state *state = &load->on.world->state;
    for (uint32_t index = 0; index < count; index++) {
        const pila_constraint *constraint = pila_graph_constraint(&state->graph, index);
        name_item(load, "constraints", index);
        if (pila_constraint_is_joint(constraint))
            pila_joint_begin(&state->joints, &state->graph, index);
        else if (!begin_contact(load, index))
            return false;
        *pila_bundles_budget(&state->graph.bundles, constraint->place) =
            constraint_at(records, index).budget;
    }
    return true;
}

/* The children of a pair with a surface last only while they are contacts. */
static bool check_patches(loading *load) {
    const pila_pairs *pairs = pairs_of(&load->on);
    for (uint32_t index = 0; pairs->surface_count && index < pairs->edges.count; index++) {
        unsigned flags = pila_pair_at(pairs, index)->flags;
        name_item(load, "pairs", index);
        if (!require(&load->in, !(flags & PAIR_SURFACE) || flags & (PAIR_PARENT | PAIR_CONTACT),
                     "it is a patch with no contact"))
            return false;
    }
    return true;
}

bool PILA_N(load_constraints)(loading *load) {
    pila_world *world = load->on.world;
    pila_state *state = &world->state;
    const uint8_t *records;
    uint32_t count;
    return take_u32(&load->in, &count) &&
           (records = take_room(&load->in, count, sizeof(saved_constraint))) &&
           load_memory(load, pila_edges_reserve(&state->graph.constraints, &world->memory, count) &&
                                 pila_array_reserve(&world->memory, &state->pairs.stale.items.raw,
                                                    count)) &&
           plan_constraints(load, records, count) &&
           load_memory(load, pila_assignment_seat_all(&state->graph, &world->memory)) &&
           place_constraints(load, records, count) && check_patches(load);
}
