/* The calls that save and load a world, the order of its sections, and the first of them. */
#include "save/sections.h"
#include "world/events.h"

typedef struct saved_settings {
    saved_u64 step_seconds;
    int32_t max_steps_per_frame, substeps, iterations;
    uint32_t solver, sleep;
    float contact_hertz, contact_damping_ratio, max_push_speed, min_bounce_speed, min_hit_speed,
        sleep_speed, sleep_seconds, max_speed, max_spin;
    uint32_t max_contacts;
    float units_per_metre;
    vec gravity;
    saved_u64 steps, leftover_seconds;
} saved_settings;

/* ---- Saving ---- */

static void save_settings(saving *save) {
    const pila_world *world = save->on.world;
    const pila_settings *given = &world->state.given_settings;
    saved_settings saved = {split_double(given->step_seconds),
                            given->max_steps_per_frame,
                            given->substeps,
                            given->iterations,
                            (uint32_t)given->solver,
                            given->sleep,
                            given->contact_hertz,
                            given->contact_damping_ratio,
                            given->max_push_speed,
                            given->min_bounce_speed,
                            given->min_hit_speed,
                            given->sleep_speed,
                            given->sleep_seconds,
                            given->max_speed,
                            given->max_spin,
                            given->max_contacts,
                            world->metre,
                            vec_splat(world->state.gravity),
                            split_u64(world->state.steps),
                            split_double(world->clock.leftover_seconds)};
    pila_put_words(&save->out, &saved, WORDS(saved));
}

static void save_section(saving *save, const char *tag, void (*write)(saving *save)) {
    uint64_t start = pila_section_begin(&save->out, tag);
    write(save);
    pila_section_end(&save->out, start);
}

/* Returns how many bytes there are. With none to write to, it only counts them. */
static uint64_t save_world(saving *save, void *bytes) {
    save->out = (pila_writer){bytes, 0};
    pila_envelope_begin(&save->out, AXES);
    save_section(save, "WRLD", save_settings);
    save_section(save, "GEOM", PILA_N(save_geometry));
    save_section(save, "BODY", PILA_N(save_bodies));
    save_section(save, "JOIN", PILA_N(save_joints));
    save_section(save, "EVNT", PILA_N(save_events));
    save_section(save, "TOUC", PILA_N(save_touches));
    save_section(save, "CACH", PILA_N(save_cache));
    pila_envelope_end(&save->out);
    return save->out.size;
}

static bool plan_order(saving *save, const pila_edges *edges, pila_indices *order) {
    if (edges->count == 0) return true;
    size_t cursor_bytes = edges->lists.count * sizeof(uint32_t);
    uint32_t *cursors = pila_array_reserve(&save->memory, &order->raw, edges->count)
                            ? pila_allocate(&save->memory, cursor_bytes)
                            : NULL;
    if (!cursors) return false;
    pila_edges_order(edges, order->at, cursors);
    order->count = edges->count;
    pila_release(&save->memory, cursors, cursor_bytes);
    return true;
}

static bool plan_counting(saving *save) {
    const pila_state *state = &save->on.world->state;
    return PILA_N(plan_geometry)(save) && plan_order(save, &state->joints.edges, &save->joints) &&
           pila_array_reserve(&save->memory, &save->body_flags.raw, state->graph.store.infos.count);
}

static bool plan_writing(saving *save) {
    const pila_edges *pairs = &pairs_of(&save->on)->edges,
                     *constraints = &graph_of(&save->on)->constraints;
    return plan_order(save, pairs, &save->pairs) &&
           plan_order(save, constraints, &save->constraints) &&
           pila_array_reserve(&save->memory, &save->pair_numbers.raw, pairs->items.count) &&
           pila_array_reserve(&save->memory, &save->manifold_numbers.raw, constraints->items.count);
}

static void count_and_write(saving *save, void *bytes, size_t capacity, size_t *size) {
    pila_call *call = &save->on.call;
    if (!pila_check_memory(call, plan_counting(save))) return;
    uint64_t needed = save_world(save, NULL);
    if (!pila_check_memory(call, needed == (size_t)needed)) return;
    *size = (size_t)needed;
    if (pila_check_capacity(call, "capacity", capacity, *size) &&
        pila_check_memory(call, plan_writing(save)))
        save_world(save, bytes);
    ASSERT(save->out.size == needed);
}

static void save_with_scratch(saving *save, void *bytes, size_t capacity, size_t *size) {
    pila_array *const arrays[] = {&save->geometry.raw,       &save->body_flags.raw,
                                  &save->geometry_table.raw, &save->joints.raw,
                                  &save->pairs.raw,          &save->constraints.raw,
                                  &save->pair_numbers.raw,   &save->manifold_numbers.raw};
    enum { ARRAYS = sizeof arrays / sizeof *arrays };
    save->memory.allocator = save->on.world->memory.allocator;
    for (int i = 0; i < ARRAYS; i++) *arrays[i] = pila_array_of(sizeof(uint32_t));
    save->geometry.raw.item_size = sizeof(void *);
    save->body_flags.raw.item_size = 1;
    count_and_write(save, bytes, capacity, size);
    for (int i = 0; i < ARRAYS; i++) pila_array_release(&save->memory, arrays[i]);
}

pila_status PILA_N(world_save)(const public_world *world, void *bytes, size_t capacity,
                               size_t *size) {
    saving save = {0};
    if (begin_world(&save.on, __func__, world) &&
        pila_check_array(&save.on.call, "bytes", bytes, capacity) &&
        check_pointer(&save.on, "size", size))
        save_with_scratch(&save, bytes, capacity, size);
    return end(&save.on);
}

/* ---- Loading ---- */

static pila_settings settings_of(const saved_settings *saved, const pila_settings *callers) {
    return (pila_settings){join_double(saved->step_seconds),
                           saved->max_steps_per_frame,
                           saved->substeps,
                           saved->iterations,
                           callers->threads,
                           (pila_solver)saved->solver,
                           callers->backend,
                           saved->sleep != 0,
                           saved->contact_hertz,
                           saved->contact_damping_ratio,
                           saved->max_push_speed,
                           saved->min_bounce_speed,
                           saved->min_hit_speed,
                           saved->sleep_speed,
                           saved->sleep_seconds,
                           saved->max_speed,
                           saved->max_spin,
                           saved->max_contacts};
}

static bool load_settings(loading *load, PILA_N(world_def) def) {
    saved_settings saved;
    if (!pila_take_words(&load->in, &saved, WORDS(saved))) return false;
    double leftover = join_double(saved.leftover_seconds);
    if (!require(&load->in, leftover >= 0 && leftover < INFINITY,
                 "the accumulator is out of range"))
        return false;
    def.settings = settings_of(&saved, &def.settings);
    def.units_per_metre = saved.units_per_metre;
    def.gravity = vec_out(saved.gravity);
    pila_world *world = load->on.world = PILA_N(create_world)(&load->on, &def);
    if (!world) return false;
    world->state.steps = join_u64(saved.steps);
    world->state.all_redrawn_frame = world->state.frame + 1;
    world->clock.leftover_seconds = leftover;
    return true;
}

static bool load_section(loading *load, pila_reader *sections, const char *tag, const char *name,
                         bool (*read)(loading *load)) {
    return pila_section_open(sections, tag, name, &load->in) && read(load) &&
           pila_section_close(&load->in);
}

static bool load_world(loading *load, const PILA_N(world_def) *def, pila_reader *sections) {
    pila_reader touches;
    return pila_section_open(sections, "WRLD", "settings", &load->in) &&
           load_settings(load, *def) && pila_section_close(&load->in) &&
           load_section(load, sections, "GEOM", "geometry", PILA_N(load_geometry)) &&
           load_section(load, sections, "BODY", "bodies", PILA_N(load_bodies)) &&
           load_section(load, sections, "JOIN", "joints", PILA_N(load_joints)) &&
           load_section(load, sections, "EVNT", "events", PILA_N(load_events)) &&
           pila_section_open(sections, "TOUC", "touches", &touches) &&
           pila_section_open(sections, "CACH", "cache", &load->in) &&
           pila_section_close(sections) && PILA_N(load_cache)(load, &touches) &&
           pila_section_close(&load->in) && load_memory(load, pila_events_reserve(load->on.world));
}

static bool check_dimension(pila_call *call, uint32_t dimension) {
    return dimension == AXES || pila_fail(call, PILA_ERROR_ARGUMENT,
                                          "bytes hold a %uD world, which pila%u_world_load opens",
                                          (unsigned)dimension, (unsigned)dimension);
}

/* A world in another process may have had the same serial number. Its handles are still refused,
 * since this one's generations start high, at a number that its bytes choose. */
static uint32_t first_generation(uint64_t checksum) {
    uint32_t half = 1u << (HANDLE_GENERATION_BITS - 1);
    return half + (uint32_t)(checksum % (half - 1));
}

pila_status PILA_N(world_load)(const PILA_N(world_def) *def, const void *bytes, size_t size,
                               public_world **world) {
    loading load = {.on.call = pila_call_begin(__func__),
                    .geometry.raw = pila_array_of(sizeof(void *)),
                    .reframings.raw = pila_array_of(sizeof(pose))};
    pila_envelope opened;
    if (world) *world = NULL;
    if (check_pointer(&load.on, "world", world) && check_pointer(&load.on, "def", def) &&
        pila_envelope_open(&load.on.call, bytes, size, &opened) &&
        check_dimension(&load.on.call, opened.dimension)) {
        load.memory.allocator = def->allocator;
        load.generation = first_generation(opened.checksum);
        if (load_world(&load, def, &opened.sections))
            *world = (public_world *)load.on.world;
        else
            PILA_N(world_destroy)((public_world *)load.on.world);
        while (load.geometry.count)
            pila_geometry_release((pila_geometry *)load.geometry.at[--load.geometry.count]);
        pila_array_release(&load.memory, &load.geometry.raw);
        pila_array_release(&load.memory, &load.reframings.raw);
    }
    return end(&load.on);
}
