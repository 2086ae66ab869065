/* The events that calls caused since the last step, and that the next will report. */
#include "save/sections.h"

typedef struct saved_party {
    uint32_t id, exists;
    saved_u64 user;
} saved_party;

typedef struct saved_event {
    uint32_t kind;
    saved_party a, b;
} saved_event;

static saved_party party_of(const pila_world *world, pila_body body, uint64_t user) {
    return (saved_party){pila_handle_id(body), pila_handle_is_live(world, body), split_u64(user)};
}

void PILA_N(save_events)(saving *save) {
    const pila_world *world = save->on.world;
    const pila_event_log *log = &world->log;
    put_u32(&save->out, log->events.count - log->published);
    for (uint32_t i = log->published; i < log->events.count; i++) {
        const pila_event *event = &log->events.at[i];
        saved_event saved = {(uint32_t)event->kind, party_of(world, event->a, event->user_a),
                             party_of(world, event->b, event->user_b)};
        pila_put_words(&save->out, &saved, WORDS(saved));
    }
}

static bool is_party(const loading *load, saved_party party) {
    return party.exists ? is_loaded_body(load, party.id) && party.id != joints_of(&load->on)->anchor
                        : party.id <= PILA_MAX_BODIES;
}

static pila_body handle_of_party(const pila_world *world, saved_party party) {
    return party.exists ? pila_handle_of(world, party.id) : pila_stale_handle(world, party.id);
}

bool PILA_N(load_events)(loading *load) {
    pila_world *world = load->on.world;
    uint32_t count;
    if (!take_count(&load->in, &count, sizeof(saved_event)) ||
        !load_memory(load, pila_array_reserve(&world->memory, &world->log.events.raw, count)))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        saved_event saved;
        name_item(load, "events", i);
        if (!pila_take_words(&load->in, &saved, WORDS(saved)) ||
            !require(&load->in,
                     saved.kind == PILA_EVENT_TOUCH_ENDED || saved.kind == PILA_EVENT_SENSOR_LEFT,
                     "no call causes its kind") ||
            !require(&load->in, is_party(load, saved.a) && is_party(load, saved.b),
                     "it names no body"))
            return false;
        world->log.events.at[world->log.events.count++] =
            (pila_event){(pila_event_kind)saved.kind,     world->state.steps + 1,
                         handle_of_party(world, saved.a), handle_of_party(world, saved.b),
                         join_u64(saved.a.user),          join_u64(saved.b.user)};
    }
    return true;
}
