/* Writing events down, and putting them in order. */
#include "world/events.h"

#include <string.h>

#include "world/handles.h"

/* Those of one step, and of the calls that follow it. */
static uint32_t most_events(const pila_state *state) {
    return 2 * state->pairs.reporting_count + 2 * state->sleep_report_count;
}

bool pila_events_reserve(pila_world *world) {
    return pila_array_reserve_more(&world->memory, &world->log.breaks.raw,
                                   world->state.joints.breakable_count) &&
           pila_array_reserve_more(&world->memory, &world->log.events.raw,
                                   most_events(&world->state)) &&
           pila_array_reserve_more(&world->memory, &world->log.hits,
                                   world->state.pairs.reporting_count);
}

/* A snapshot may bring back more pairs, whose ends must have room. */
bool pila_events_trim(pila_world *world) {
    pila_event_log *log = &world->log;
    return pila_array_trim(&world->memory, &log->hits, 0) &&
           (world->history.captured ||
            pila_array_trim(&world->memory, &log->events.raw,
                            log->events.count + most_events(&world->state)));
}

void pila_events_clear(pila_event_log *log) {
    log->events.count = log->published = log->hits.count = log->breaks.count = 0;
}

void pila_events_begin_frame(pila_event_log *log) {
    uint32_t waiting = log->events.count - log->published;
    if (waiting)
        memmove(log->events.at, log->events.at + log->published, waiting * sizeof(pila_event));
    pila_events_clear(log);
    log->events.count = waiting;
}

static uint64_t order_of(pila_body a, pila_body b) {
    return (uint64_t)pila_handle_id(a) << HANDLE_ID_BITS | pila_handle_id(b);
}

/* An end comes before a beginning, since one pair of ids can have both in a step. */
static uint64_t event_key(const void *item) {
    static const uint64_t ranks[] = {[PILA_EVENT_WOKE] = 0,           [PILA_EVENT_TOUCH_ENDED] = 1,
                                     [PILA_EVENT_SENSOR_LEFT] = 2,    [PILA_EVENT_TOUCH_BEGAN] = 3,
                                     [PILA_EVENT_SENSOR_ENTERED] = 4, [PILA_EVENT_FELL_ASLEEP] = 5};
    const pila_event *event = item;
    return ranks[event->kind] << 2 * HANDLE_ID_BITS | order_of(event->a, event->b);
}

static uint64_t hit_key(const void *item) {
    _Static_assert(offsetof(pila2_hit, a) == offsetof(pila3_hit, a), "hits start alike");
    pila_body bodies[2];
    memcpy(bodies, (const char *)item + offsetof(pila3_hit, a), sizeof bodies);
    return order_of(bodies[0], bodies[1]);
}

void pila_events_publish(pila_event_log *log, uint32_t first_hit) {
    pila_sort_in_place(&log->events.raw, log->published, event_key);
    pila_sort_in_place(&log->hits, first_hit, hit_key);
    log->published = log->events.count;
}

static void add_event(pila_world *world, pila_event_kind kind, uint32_t a, uint32_t b) {
    pila_event event = {kind, world->state.steps + 1, .a = pila_handle_of(world, a),
                        .user_a = pila_world_details(world, a)->user};
    if (b != NONE) {
        event.b = pila_handle_of(world, b);
        event.user_b = pila_world_details(world, b)->user;
    }
    ASSERT(world->log.events.count < world->log.events.capacity);
    world->log.events.at[world->log.events.count++] = event;
}

void pila_events_note_pair(pila_world *world, uint32_t index, bool together) {
    pila_pair *pair = pila_pair_at(&world->state.pairs, index);
    if (together == !!(pair->flags & PAIR_REPORTED)) return;
    uint32_t a = pair->link.bodies[0], b = pair->link.bodies[1];
    bool wanted = pair->flags & PAIR_SENSOR ||
                  (pila_world_info(world, a)->reports | pila_world_info(world, b)->reports) &
                      PILA_REPORT_TOUCH;
    if (together && !wanted) return;
    pila_pair_flag(pila_pair_edit(&world->state.pairs, index), PAIR_REPORTED, together);
    if (pair->flags & PAIR_CHILD) {
        pila_pair_list_parent(&world->state.pairs, index, &world->scratch.parents);
    } else if (pair->flags & PAIR_SENSOR) {
        bool a_senses = pila_info_has(pila_world_info(world, a), BODY_SENSOR);
        add_event(world, together ? PILA_EVENT_SENSOR_ENTERED : PILA_EVENT_SENSOR_LEFT,
                  a_senses ? a : b, a_senses ? b : a);
    } else {
        add_event(world, together ? PILA_EVENT_TOUCH_BEGAN : PILA_EVENT_TOUCH_ENDED, a, b);
    }
}

void pila_events_note_sleep(pila_world *world, uint32_t id) {
    pila_body_info *info = pila_world_info(world, id);
    if (!pila_info_is_dynamic(info) || !pila_info_has(info, BODY_ENABLED)) return;
    bool asleep = !pila_info_has(info, BODY_AWAKE);
    if (asleep != pila_info_has(info, BODY_REPORTED_ASLEEP) && info->reports & PILA_REPORT_SLEEP)
        add_event(world, asleep ? PILA_EVENT_FELL_ASLEEP : PILA_EVENT_WOKE, id, NONE);
    pila_info_set(info, BODY_REPORTED_ASLEEP, asleep);
}

void pila_events_drop_pair(pila_world *world, uint32_t index) {
    pila_pairs *pairs = &world->state.pairs;
    ASSERT(!(pila_pair_at(pairs, index)->flags & PAIR_CHILD));
    pila_events_note_pair(world, index, false);
    if (pila_pair_at(pairs, index)->flags & PAIR_PARENT)
        for (uint32_t child; (child = pila_pair_next_child(pairs, index)) != NONE;)
            pila_pair_destroy(pairs, &world->state.graph, child);
    pila_pair_destroy(pairs, &world->state.graph, index);
}
