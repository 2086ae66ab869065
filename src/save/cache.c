/* The cache of a saved world: all that the next step's bits depend on, and that only this version
 * understands. This file has what it holds of bodies and joints, and starts a world without it. */
#include "graph/tile_assignment.h"
#include "joints/access.h"
#include "save/sections.h"

/* Raise this with any change to what the cache holds or means. Worlds saved before then lose their
 * caches, and open as they would if they were built again in their saved state. */
enum { CACHE_REVISION = 1 };

typedef struct cached_world {
    float last_step_seconds;
    uint32_t displacement_unspent, up_axis;
    struct {
        saved_u64 odometer;
        float last_motion;
    } parkings[PARKINGS];
} cached_world;

enum {
    IN_KINEMATIC_TILE = 1 << 0,
    IN_SOLVED_TILE = 1 << 1,
    IS_PENDING = 1 << 2, /* in the still tile. In any other it follows from the flags. */
    IS_EDITED = 1 << 3,
    PARKS = 1 << 4,
    BODY_FLAGS = (1 << 5) - 1
};

/* The turn of a displacement is read only in the step that wrote it. */
typedef struct cached_body {
    bounds box;
    vec displacement;
    float arc, loan;
} cached_body;

typedef struct cached_joint {
    vec pivot_force;
    float strain, opening, resting, adrift;
    float forces[JOINT_AXES][3]; /* only of one with rules */
} cached_joint;

static cached_body guess_at_body(const pila_world *world, uint32_t id) {
    const slot_path *path = &slot_of(world, id)->path;
    return (cached_body){.box = {path->current.position, path->current.position},
                         .displacement =
                             vec_add(vec_sub(path->current.position, path->previous.position),
                                     vec_sub(path->current_remainder, path->previous_remainder))};
}

static size_t joint_words(const pila_joint_item *joint) {
    return joint->rules == NONE ? FLOATS_BEFORE(cached_joint, forces) : WORDS(cached_joint);
}

/* ---- Saving ---- */

static void save_body(saving *save, uint32_t id) {
    const pila_world *world = save->on.world;
    const pila_body_info *info = pila_world_info(world, id);
    const pila_node *node = pila_graph_node(&world->state.graph, id);
    /* A new body is also pending if its id was, which matters nothing to one that is disabled. */
    bool pending = node->pending && pila_info_has(info, BODY_ENABLED);
    unsigned flags = node->tile >= FIRST_SOLVED_TILE ? IN_SOLVED_TILE
                     : node->tile == KINEMATIC_TILE  ? IN_KINEMATIC_TILE
                     : pending                       ? IS_PENDING
                                                     : 0;
    if (pila_info_has(info, BODY_EDITED)) flags |= IS_EDITED;
    if (pila_info_has(info, BODY_PARKS)) flags |= PARKS;
    cached_body guess = guess_at_body(world, id),
                body = {guess.box, displacement_of(world, id)->linear,
                        displacement_of(world, id)->arc, *column_of(world, id, COLUMN_LOAN)};
    if (pila_info_has(info, BODY_ENABLED)) body.box = *bounds_of(world, id);
    prefetch_ahead(world, id, COLUMN_LOAN, COLUMN_LOAN + 1);
    put_byte(&save->out, flags);
    put_record(&save->out, &body, &guess, WORDS(body));
}

static void save_joints(saving *save) {
    const pila_joints *joints = joints_of(&save->on);
    for (uint32_t index = 0; index < joints->edges.items.count; index++) {
        const pila_joint_item *joint = pila_joint_at(joints, index);
        if (pila_link_is_free(&joint->link)) continue;
        const joint_memory *memory = &record_of_joint(joint)->memory;
        cached_joint cached = {memory->pivot_force, memory->strain, memory->opening,
                               memory->resting,     memory->adrift, {{0}}};
        for (int axis = 0; axis < JOINT_AXES && joint->rules != NONE; axis++)
            memcpy(cached.forces[axis], &axes_of_joint(joints, joint)[axis].forces,
                   sizeof cached.forces[axis]);
        put_record(&save->out, &cached, &(cached_joint){0}, joint_words(joint));
    }
    put_u32(&save->out, joints->waiting.count);
    pila_put_words(&save->out, joints->waiting.at, joints->waiting.count);
}

void PILA_N(save_cache)(saving *save) {
    const pila_state *state = &save->on.world->state;
    cached_world cached = {state->last_step_seconds, state->displacement_unspent,
                           .up_axis = state->pairs.up_axis};
    for (int i = 0; i < PARKINGS; i++) {
        cached.parkings[i].odometer = split_double(state->pairs.parkings[i].odometer);
        cached.parkings[i].last_motion = state->pairs.parkings[i].last_motion;
    }
    put_u32(&save->out, CACHE_REVISION);
    pila_put_words(&save->out, &cached, WORDS(cached));
    for (uint32_t id = 0; id < state->graph.store.infos.count; id++)
        if (pila_world_is_live(save->on.world, id)) save_body(save, id);
    save_joints(save);
    PILA_N(save_pairs)(save);
    PILA_N(save_constraints)(save);
}

/* ---- Loading ---- */

static bool is_from_zero_to(double value, double limit) { return value >= 0 && value <= limit; }

static bool load_counters(loading *load) {
    pila_state *state = &load->on.world->state;
    cached_world cached;
    if (!pila_take_words(&load->in, &cached, WORDS(cached))) return false;
    state->last_step_seconds = cached.last_step_seconds;
    state->displacement_unspent = cached.displacement_unspent != 0;
    state->pairs.up_axis = cached.up_axis;
    bool sound =
        cached.up_axis < AXES && (cached.last_step_seconds == 0 ||
                                  (cached.last_step_seconds >= (float)PILA_MIN_STEP_SECONDS &&
                                   cached.last_step_seconds <= (float)PILA_MAX_STEP_SECONDS));
    for (int i = 0; i < PARKINGS; i++) {
        pila_parking *parking = &state->pairs.parkings[i];
        parking->odometer = join_double(cached.parkings[i].odometer);
        parking->last_motion = cached.parkings[i].last_motion;
        sound &= is_from_zero_to(parking->odometer, MAX_STORED) &&
                 is_from_zero_to(parking->last_motion, MAX_SAVED_COORDINATE);
    }
    return require(&load->in, sound, "a counter is out of range");
}

/* Whether the next step has nothing to do about a body in that tile. */
static bool is_settled(const pila_world *world, uint32_t id, uint32_t tile) {
    const pila_body_info *info = pila_world_info(world, id);
    if (pila_info_has(info, BODY_EDITED)) return false;
    if (!pila_info_has(info, BODY_AWAKE))
        return tile == STILL_TILE && *column_of(world, id, COLUMN_STILL_STEPS) > 0;
    return pila_info_is_dynamic(info)
               ? tile == ANY_SOLVED_TILE && !pila_info_has(info, BODY_REPORTED_ASLEEP)
               : tile == KINEMATIC_TILE;
}

static bool check_body(const loading *load, uint32_t id, const cached_body *body) {
    const pila_world *world = load->on.world;
    return require(&load->in,
                   floats_within(body, FLOATS_BEFORE(cached_body, arc), 4 * MAX_SAVED_COORDINATE) &&
                       is_from_zero_to(body->arc, MAX_SAVED_COORDINATE) &&
                       is_from_zero_to(body->loan, MAX_STORED),
                   "its motion is out of range") &&
           require(&load->in,
                   !pila_info_has(pila_world_info(world, id), BODY_ENABLED) ||
                       bounds_contain(body->box, contact_bounds(&collider_of(world, id)->transform,
                                                                world->metre)),
                   "its bounds do not hold it");
}

static bool load_body(loading *load, uint32_t id) {
    pila_world *world = load->on.world;
    pila_body_info *info = pila_world_info(world, id);
    cached_body body = guess_at_body(world, id);
    unsigned flags;
    if (!take_flags(&load->in, &flags, BODY_FLAGS) ||
        !pila_take_record(&load->in, &body, WORDS(body)) || !check_body(load, id, &body))
        return false;
    *bounds_of(world, id) = body.box;
    displacement_of(world, id)->linear = body.displacement;
    displacement_of(world, id)->arc = body.arc;
    *column_of(world, id, COLUMN_LOAN) = body.loan;
    pila_info_set(info, BODY_EDITED, flags & IS_EDITED);
    pila_info_set(info, BODY_PARKS, flags & PARKS);
    uint32_t tile = flags & IN_SOLVED_TILE      ? ANY_SOLVED_TILE
                    : flags & IN_KINEMATIC_TILE ? KINEMATIC_TILE
                                                : STILL_TILE;
    pila_graph_node(&world->state.graph, id)->planned_tile = tile;
    if (flags & IS_PENDING || !is_settled(world, id, tile))
        pila_graph_pend(&world->state.graph, id, 0);
    return true;
}

static bool load_joint(loading *load, const pila_joint_item *joint) {
    cached_joint cached = {0};
    if (!pila_take_record(&load->in, &cached, joint_words(joint)) ||
        !require(&load->in, floats_within(&cached, WORDS(cached), 2 * MAX_STORED),
                 "a force is out of range"))
        return false;
    joint_memory *memory = &record_of_joint(joint)->memory;
    memory->pivot_force = cached.pivot_force;
    memory->strain = cached.strain;
    memory->opening = cached.opening;
    memory->resting = cached.resting;
    memory->adrift = cached.adrift;
    for (int axis = 0; axis < JOINT_AXES && joint->rules != NONE; axis++)
        memcpy(&axes_of_joint(joints_of(&load->on), joint)[axis].forces, cached.forces[axis],
               sizeof cached.forces[axis]);
    return true;
}

static bool load_joints(loading *load) {
    pila_joints *joints = joints_of(&load->on);
    uint32_t waiting, index;
    for (index = 0; index < joints->edges.items.count; index++) {
        const pila_joint_item *joint = pila_joint_at(joints, index);
        name_item(load, "joints", index);
        if (!pila_link_is_free(&joint->link) && !load_joint(load, joint)) return false;
    }
    pila_joints_end_waiting(joints);
    load->on.call.list = NULL;
    if (!take_count(&load->in, &waiting, sizeof index)) return false;
    while (waiting--) {
        if (!take_u32(&load->in, &index) ||
            !require(&load->in, index < joints->edges.items.count, "no such joint waits"))
            return false;
        pila_joint_wait(joints, index);
    }
    return true;
}

static bool build_tree(pila_world *world, unsigned type) {
    const pila_store *store = &world->state.graph.store;
    pila_keyed_list *items = &world->scratch.keyed, *spare = &world->scratch.spare;
    if (!pila_keyed_reserve(&world->memory, items, spare, store->count)) return false;
    for (uint32_t id = 0; id < store->infos.count; id++)
        if (pila_info_has(&store->infos.at[id], BODY_ENABLED) && store->infos.at[id].type == type)
            items->at[items->count++].value = id;
    return items->count == 0 ||
           PILA_N(tree_build)(broad_tree(&world->state.broad, type), &world->memory,
                              store->bounds.at, true, items, spare);
}

/* No result depends on the shape of a tree. The first step looks for the pairs of every body, and
 * finds just those that the saved world would have. */
static bool build_trees(loading *load) {
    for (unsigned type = 0; type < BODY_TYPES; type++)
        if (!load_memory(load, build_tree(load->on.world, type))) return false;
    return true;
}

/* Every joint waits already. Sleepers find their contacts without waking, since all are edited. */
static bool start_cold(loading *load, const pila_reader *touches) {
    pila_world *world = load->on.world;
    for (uint32_t id = 0; id < world->state.graph.store.infos.count; id++) {
        if (!pila_info_has(pila_world_info(world, id), BODY_ENABLED)) continue;
        *bounds_of(world, id) = fresh_bounds(world, &collider_of(world, id)->transform);
        pila_graph_pend(&world->state.graph, id, BODY_EDITED);
    }
    load->in = *touches;
    return build_trees(load) && PILA_N(load_touches)(load);
}

bool PILA_N(load_cache)(loading *load, const pila_reader *touches) {
    uint32_t revision;
    if (!take_u32(&load->in, &revision)) return false;
    if (revision != CACHE_REVISION || load->reframings.count) return start_cold(load, touches);
    if (!load_counters(load)) return false;
    for (uint32_t id = 0, count = 0; id < graph_of(&load->on)->store.infos.count; id++) {
        if (!pila_world_is_live(load->on.world, id)) continue;
        name_item(load, "bodies", count++);
        if (!load_body(load, id)) return false;
    }
    return build_trees(load) && load_joints(load) && PILA_N(load_pairs)(load) &&
           PILA_N(load_constraints)(load);
}
