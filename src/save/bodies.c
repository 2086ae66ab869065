/* The bodies of a saved world, in order of ids, with the free ids and the instance groups. */
#include "calls/membership.h"
#include "save/sections.h"
#include "world/state.h"

/* The byte that starts a body. The last three say which of its records are there. */
enum {
    IS_ENABLED = 1 << 0,
    IS_AWAKE = 1 << 1,
    HAS_TARGET = 1 << 2,
    IS_REPORTED_ASLEEP = 1 << 3,
    HAS_MOVED = 1 << 4, /* in its last step */
    NEW_FORM = 1 << 5,  /* else it has that of the body before */
    NEW_TRAITS = 1 << 6,
    HAS_PREVIOUS = 1 << 7 /* else its previous pose is its present one */
};

/* The flags of a body that the first four stand for. */
static const unsigned kept_flags[4] = {BODY_ENABLED, BODY_AWAKE, BODY_HAS_TARGET,
                                       BODY_REPORTED_ASLEEP};

/* What varies most among bodies of one sort. */
typedef struct saved_form {
    saved_shape shape;
    vec scale;
    pose origin; /* of the shape, in the body's frame */
    uint32_t group;
} saved_form;

enum { IS_SENSOR = 1 << 0, CAN_SLEEP = 1 << 1, CENTRE_GIVEN = 1 << 2, IS_GYROSCOPIC = 1 << 3 };

/* The rest of a definition, as it was given, and the force. */
typedef struct saved_traits {
    uint32_t type, options, locks, reports, family;
    saved_u64 category, mask;
    float density, mass;
    spin inertia, products;
    vec centre_of_mass;
    float friction, restitution, rolling_resistance;
    vec surface_velocity;
    float linear_damping, angular_damping, gravity_scale;
    motion force;
} saved_traits;

/* Of a body's frame. */
typedef struct saved_pose {
    pose at;
    vec remainder;
} saved_pose;

typedef struct saved_state {
    saved_pose pose;
    motion velocity;
    float rest_seconds;
    saved_u64 user;
    uint32_t slot;
} saved_state;

/* Each body is the guess at the next. */
typedef struct saved_body {
    saved_form form;
    saved_traits traits;
    saved_state state;
} saved_body;

static bool same_words(const void *a, const void *b, size_t size) { return !memcmp(a, b, size); }

/* ---- Saving ---- */

static saved_traits traits_of(const world_call *on, body_def *def) {
    const pila_world *world = on->world;
    const pila_body_info *info = info_of(on);
    const pila_details *details = details_of(on);
    saved_traits traits = {.type = info->type,
                           .reports = info->reports,
                           .family = details->family,
                           .category = split_u64(details->filter.category),
                           .mask = split_u64(details->filter.mask),
                           .density = def->density,
                           .mass = def->mass,
                           .inertia = spin_in(def->inertia),
                           .products = spin_in(products_of(def)),
                           .centre_of_mass = vec_in(def->centre_of_mass),
                           .friction = collider_of(world, on->id)->friction,
                           .restitution = collider_of(world, on->id)->restitution,
                           .rolling_resistance = def->rolling_resistance,
                           .surface_velocity = vec_in(def->surface_velocity)};
    moments own;
    float locks;
    READ_COLUMNS(world, on->id, moments, &own);
    READ_COLUMNS(world, on->id, locks, &locks);
    READ_COLUMNS(world, on->id, linear_damping, &traits.linear_damping);
    READ_COLUMNS(world, on->id, angular_damping, &traits.angular_damping);
    READ_COLUMNS(world, on->id, gravity_scale, &traits.gravity_scale);
    READ_COLUMNS(world, on->id, force, &traits.force);
    describe_gyroscopic(def, own);
    traits.locks = (uint32_t)locks;
    traits.options = (pila_info_has(info, BODY_SENSOR) ? IS_SENSOR : 0u) |
                     (pila_info_has(info, BODY_CAN_SLEEP) ? CAN_SLEEP : 0u) |
                     (def->centre_given ? CENTRE_GIVEN : 0u) |
                     (is_gyroscopic(def) ? IS_GYROSCOPIC : 0u);
    return traits;
}

/* Writes those of its records that differ from the last, and returns their flags. */
static unsigned save_definition(saving *save, saved_body *last) {
    const world_call *on = &save->on;
    unsigned flags = 0;
    body_def def = PILA_N(given_build)(on);
    saved_form form = {PILA_N(save_shape)(save, def.shape), slot_of(on->world, on->id)->scale,
                       origin_in_frame(on->world, on->id), details_of(on)->group};
    saved_traits traits = traits_of(on, &def);
    if (!same_words(&form, &last->form, sizeof form)) {
        put_record(&save->out, &form, &last->form, WORDS(form));
        last->form = form;
        flags |= NEW_FORM;
    }
    if (!same_words(&traits, &last->traits, sizeof traits)) {
        put_record(&save->out, &traits, &last->traits, WORDS(traits));
        last->traits = traits;
        flags |= NEW_TRAITS;
    }
    return flags;
}

static unsigned flags_of(const world_call *on) {
    unsigned flags = *column_of(on->world, on->id, COLUMN_STILL_STEPS) == 0 ? HAS_MOVED : 0;
    for (int i = 0; i < 4; i++) flags |= (unsigned)pila_info_has(info_of(on), kept_flags[i]) << i;
    return flags;
}

static void save_body(saving *save, saved_body *last) {
    const world_call *on = &save->on;
    const slot_path *path = &slot_of(on->world, on->id)->path;
    saved_pose previous = {path->previous, path->previous_remainder};
    saved_state state = {{path->current, path->current_remainder},
                         collider_of(on->world, on->id)->transform.velocity,
                         *column_of(on->world, on->id, COLUMN_REST_SECONDS),
                         split_u64(details_of(on)->user),
                         details_of(on)->slot};
    uint8_t *head = put_room(&save->out, 1), *found = &save->body_flags.at[on->id];
    unsigned flags = head ? *found : flags_of(on);
    prefetch_ahead(on->world, on->id, COLUMN_REST_SECONDS, COLUMN_STILL_STEPS + 1);
    if (!head)
        prefetch_ahead(on->world, on->id, FLOATS_BEFORE(body_columns, moments),
                       FLOATS(body_columns));
    if (!head || flags & (NEW_FORM | NEW_TRAITS)) flags |= save_definition(save, last);
    put_record(&save->out, &state, &last->state, WORDS(state));
    if (!same_words(&previous, &state.pose, sizeof previous)) {
        put_record(&save->out, &previous, &state.pose, WORDS(previous));
        flags |= HAS_PREVIOUS;
    }
    *(head ? head : found) = (uint8_t)flags;
    last->state = state;
    last->state.slot++;
}

/* Free ids that would be given out just as new ones are left out. A call that fails may leave some,
 * and the world is the same. */
static void save_ids(pila_writer *out, const pila_store *store) {
    uint32_t unused = 0, run = 0, last = NONE;
    for (uint32_t id = store->first_free; id != NONE; last = id, id = store->infos.at[id].row) {
        run = id == last + 1 ? run + 1 : 1;
        unused++;
    }
    if (last + 1 == store->infos.count) unused -= run;
    put_u32(out, store->count);
    put_u32(out, unused);
    for (uint32_t id = store->first_free; unused--; id = store->infos.at[id].row) put_u32(out, id);
}

static void save_groups(pila_writer *out, const pila_groups *groups) {
    uint32_t used = 0;
    for (uint32_t i = 0; i < groups->groups.count; i++) used += groups->groups.at[i].count > 0;
    put_u32(out, used);
    for (uint32_t i = 0; i < groups->groups.count; i++)
        if (groups->groups.at[i].count)
            pila_put_words(out, (uint32_t[]){i - 1, groups->groups.at[i].count}, 2);
}

void PILA_N(save_bodies)(saving *save) {
    world_call *on = &save->on;
    saved_body last = {0};
    save_ids(&save->out, &graph_of(on)->store);
    save_groups(&save->out, &on->world->groups);
    for (on->id = 0; on->id < graph_of(on)->store.infos.count; on->id++)
        if (pila_world_is_live(on->world, on->id)) save_body(save, &last);
}

/* ---- Loading ---- */

/* Every id is taken and flagged as live, and the free ones are given back, the last first. */
static bool load_ids(loading *load) {
    pila_world *world = load->on.world;
    pila_store *store = &world->state.graph.store;
    uint32_t live, unused;
    const uint8_t *free_ids;
    if (!take_count(&load->in, &live, 1 + tag_bytes(WORDS(saved_state))) ||
        !take_u32(&load->in, &unused) || !(free_ids = take_room(&load->in, unused, 4)) ||
        !require(&load->in, (uint64_t)live + unused <= PILA_MAX_BODIES + 1, "there are too many") ||
        !load_memory(load, pila_world_reserve_bodies(world, live + unused)))
        return false;
    while (store->count < live + unused) {
        pila_world_info(world, pila_world_add_id(world))->flags = BODY_LIVE;
        pila_indices_push(&world->generations, load->generation);
    }
    while (unused--) {
        uint32_t id = load_u32(free_ids + 4 * (size_t)unused);
        if (!require(&load->in, is_loaded_body(load, id), "a free id is repeated or out of range"))
            return false;
        pila_store_free_id(store, id);
    }
    return true;
}

/* There are as many slots as bodies, and each is NONE's until a body claims it. */
static bool load_groups(loading *load) {
    pila_world *world = load->on.world;
    uint32_t used, left = world->state.graph.store.count, group[2];
    if (!take_count(&load->in, &used, sizeof group) ||
        !require(&load->in, used <= left, "a group is empty") ||
        !load_memory(load,
                     pila_groups_reserve_pool(&world->groups, &world->memory, left / BLOCK + used)))
        return false;
    for (; used > 0; used--, left -= group[1]) {
        if (!pila_take_words(&load->in, group, 2) || !check_group(&load->on, "group", group[0]) ||
            !require(&load->in, group[1] <= left, "there are more slots than bodies"))
            return false;
        for (uint32_t i = 0; i < group[1]; i++) {
            if (!load_memory(load, reserve_slot(&load->on, group[0]))) return false;
            pila_groups_add(&world->groups, group[0], NONE);
        }
    }
    return true;
}

/* The body that was read last. Its definition is checked only when it changes. */
typedef struct body_reading {
    saved_body saved;
    body_def def;
    body_build build;
    unsigned flags;
    saved_state state; /* these two are in this version's frame */
    saved_pose previous;
} body_reading;

static bool load_definition(loading *load, body_reading *body) {
    const saved_form *form = &body->saved.form;
    const saved_traits *traits = &body->saved.traits;
    body_def *def = &body->def;
    *def = (body_def){.type = (pila_body_type)traits->type,
                      .density = traits->density,
                      .mass = traits->mass,
                      .inertia = spin_out(traits->inertia),
                      .centre_of_mass = vec_out(traits->centre_of_mass),
                      .centre_given = traits->options & CENTRE_GIVEN,
                      .friction = traits->friction,
                      .restitution = traits->restitution,
                      .rolling_resistance = traits->rolling_resistance,
                      .surface_velocity = vec_out(traits->surface_velocity),
                      .linear_damping = traits->linear_damping,
                      .angular_damping = traits->angular_damping,
                      .gravity_scale = traits->gravity_scale,
                      .group = form->group,
                      .scale = vec_out(form->scale),
                      .filter = {join_u64(traits->category), join_u64(traits->mask)},
                      .family = traits->family,
                      .locks = traits->locks,
                      .reports = traits->reports,
                      .sensor = traits->options & IS_SENSOR,
                      .can_sleep = traits->options & CAN_SLEEP};
    moments own = {0};
    set_gyroscopic(&own, traits->options & IS_GYROSCOPIC);
    describe_gyroscopic(def, own);
    set_products(def, spin_out(traits->products));
    return PILA_N(load_shape)(load, &form->shape, &def->shape) &&
           PILA_N(check_traits)(&load->on, def, &body->build) &&
           require(&load->in, is_sound_pose(form->origin, MAX_SAVED_COORDINATE),
                   "its origin is out of range") &&
           require(&load->in, floats_within(&traits->force, FLOATS(motion), PILA_MAX_FORCE),
                   "its force is out of range");
}

static bool is_sound_place(const saved_pose *of) {
    return is_sound_pose(of->at, MAX_SAVED_COORDINATE) &&
           floats_within(&of->remainder, AXES,
                         1e-6f * vec_max_component(vec_abs(of->at.position)) + 1e-9f);
}

/* A body that tumbles may spin faster than it was allowed to start. */
static bool is_sound_velocity(motion velocity, pila_body_type type, float metre) {
    float share = type == PILA_BODY_STATIC ? 0 : 1.001f;
    return floats_within(&velocity.linear, AXES, share * PILA_MAX_SPEED * metre) &&
           floats_within(&velocity.angular, FLOATS(spin),
                         share * PILA_MAX_SPIN * (type == PILA_BODY_DYNAMIC ? 1e5f : 1));
}

static bool check_state(const loading *load, const body_reading *body) {
    const pila_reader *in = &load->in;
    const saved_state *state = &body->state;
    pila_body_type type = body->def.type;
    return require(in, is_sound_place(&state->pose) && is_sound_place(&body->previous),
                   "its pose is out of range") &&
           require(in, is_sound_velocity(state->velocity, type, load->on.world->metre),
                   "its velocity is out of range") &&
           require(in, fabsf(state->rest_seconds) < INFINITY, "its time at rest is not finite") &&
           require(in,
                   !(body->flags & IS_AWAKE) ||
                       (body->flags & IS_ENABLED && type != PILA_BODY_STATIC),
                   "it is awake, and cannot move") &&
           require(in, !(body->flags & HAS_TARGET) || type == PILA_BODY_KINEMATIC,
                   "it has a target, and is not kinematic");
}

static bool claim_slot(const loading *load, const body_reading *body) {
    const world_call *on = &load->on;
    const saved_state *state = &body->state;
    const saved_pose *previous = &body->previous;
    pila_groups *groups = &on->world->groups;
    pila_group *group = pila_groups_find(groups, drawn_group(on));
    uint32_t record =
        group && state->slot < group->count ? pila_group_record(group, state->slot) : NONE;
    if (!require(&load->in, record != NONE && groups->bodies.at[record] == NONE,
                 "its slot is taken or out of range"))
        return false;
    groups->bodies.at[record] = on->id;
    details_of(on)->slot = state->slot;
    *pila_world_record(on->world, on->id) = record;
    *slot_of(on->world, on->id) =
        (slot){.path = {previous->at, state->pose.at, previous->remainder, state->pose.remainder},
               .scale = body->saved.form.scale,
               .origin = drawn_origin(on)};
    group->origin_count += slot_of(on->world, on->id)->origin > 0;
    if (body->flags & (HAS_MOVED | HAS_PREVIOUS)) pila_groups_mark_moved(groups, record);
    return true;
}

static void write_loaded(const world_call *on, body_reading *body) {
    const saved_state *state = &body->state;
    body->def.user = join_u64(state->user);
    PILA_N(write_body)(on, &body->def, &body->build,
                       &(body_transform){state->pose.at.position, state->pose.remainder,
                                         state->pose.at.rotation, state->velocity,
                                         body->build.shape.box});
    WRITE_COLUMNS(on->world, on->id, force, &body->saved.traits.force);
    *column_of(on->world, on->id, COLUMN_REST_SECONDS) = state->rest_seconds;
    if (body->flags & HAS_MOVED) *column_of(on->world, on->id, COLUMN_STILL_STEPS) = 0;
    for (int i = 0; i < 4; i++) pila_info_set(info_of(on), kept_flags[i], body->flags >> i & 1);
    on->world->state.has_targets |= !!(body->flags & HAS_TARGET);
}

/* Where this version gives the shape another frame, no point of it moves or changes its velocity.
 */
static bool adopt_frame(loading *load, body_reading *body) {
    const body_build *build = &body->build;
    pose origin = body->saved.form.origin;
    if (same_pose(origin, build->needs_extra ? record_of(&build->shape.extra)->shape.origin
                                             : pose_identity()))
        return true;
    uint32_t ids = graph_of(&load->on)->store.infos.count;
    if (!load_memory(load, pila_array_reserve(&load->memory, &load->reframings.raw, ids)))
        return false;
    while (load->reframings.count < ids)
        load->reframings.at[load->reframings.count++] = pose_identity();
    pose inner = load->reframings.at[load->on.id] = pose_mul(origin, build->shape.frame);
    saved_state *state = &body->state;
    reframe_pose(&body->previous.at, &body->previous.remainder, inner);
    state->velocity.linear =
        motion_at(state->velocity, reframe_pose(&state->pose.at, &state->pose.remainder, inner));
    return true;
}

static bool load_body(loading *load, body_reading *body, bool is_first) {
    pila_reader *in = &load->in;
    saved_body *saved = &body->saved;
    if (!take_flags(in, &body->flags, UINT8_MAX) ||
        (body->flags & NEW_FORM && !pila_take_record(in, &saved->form, WORDS(saved_form))) ||
        (body->flags & NEW_TRAITS && !pila_take_record(in, &saved->traits, WORDS(saved_traits))) ||
        ((body->flags & (NEW_FORM | NEW_TRAITS) || is_first) && !load_definition(load, body)) ||
        !pila_take_record(in, &saved->state, WORDS(saved_state)))
        return false;
    body->state = saved->state;
    body->previous = saved->state.pose;
    saved->state.slot++;
    if ((body->flags & HAS_PREVIOUS && !pila_take_record(in, &body->previous, WORDS(saved_pose))) ||
        !adopt_frame(load, body) || !check_state(load, body) ||
        !load_memory(load, reserve_build(&load->on, &body->build)))
        return false;
    write_loaded(&load->on, body);
    return claim_slot(load, body);
}

bool PILA_N(load_bodies)(loading *load) {
    world_call *on = &load->on;
    body_reading body = {0};
    if (!load_ids(load) || !load_groups(load)) return false;
    size_t count = 0;
    for (on->id = 0; on->id < graph_of(on)->store.infos.count; on->id++) {
        if (!pila_world_is_live(on->world, on->id)) continue;
        name_item(load, "bodies", count);
        if (!load_body(load, &body, count++ == 0)) return false;
    }
    return true;
}
