/* The kernels that end a tile's step, for kernels/table.c. */
#include "bodies/bounds.h"
#include "contacts/motion_budget.h"
#include "draw/blend.h"
#include "draw/slot.h"
#include "lanes/unit.h"
#include "publish/tile_job.h"
#include "solve/finalize.h"

/* LANES rows of a tile, of which the first `count` hold bodies. */
typedef struct publishing {
    pila_tile_job *job;
    body_columns *body;
    lane_indices ids, records;
    uint32_t count;
} publishing;

INLINE places by_id(const publishing *at, const pila_records *records, size_t floats) {
    return places_at(records->at, floats, at->ids.at);
}

INLINE void publish_path(const publishing *at, pose previous, vec previous_remainder) {
    const body_transform *transform = &at->body->transform;
    slot_path path = {previous,
                      {transform->position, transform->rotation},
                      previous_remainder,
                      transform->remainder};
    scatter(places_at(at->job->groups->slots.at, FLOATS(slot), at->records.at), &path);

    mask still = both(both(same_position(previous.position, transform->position),
                           same_position(previous_remainder, transform->remainder)),
                      same_rotor(previous.rotation, transform->rotation));
    at->body->still_steps = real_select(still, add(at->body->still_steps, one()), zero());
    for (uint32_t moved = live_bits(unless(everywhere(), still), at->count), last = NONE; moved;) {
        uint32_t record = at->records.at[take_bit(&moved)];
        if (record / BLOCK != last) pila_groups_mark_moved(at->job->groups, record);
        last = record / BLOCK;
    }
}

/* Bounds are padded afresh when the body leaves them, or has slowed so much that they are far too
 * large. */
INLINE void publish_bounds(const publishing *at, const displacement_record *displacement) {
    const body_transform *transform = &at->body->transform;
    float metre = at->job->task.step.metre;
    bounds tight = contact_bounds(transform, metre);
    /* Sweeps must find a kinematic body anywhere along its path. */
    if (at->job->kinematic)
        tight = bounds_grown(bounds_swept(tight, vec_negate(displacement->linear)),
                             real_min(displacement->arc, vec_length(transform->shape.half)));
    vec ahead = vec_scale(transform->velocity.linear, splat(at->job->task.step.seconds));
    tight = bounds_swept(tight, ahead); /* so that a pair exists before its bodies meet */
    bounds wanted = padded_bounds(tight, transform->shape, ahead, metre);

    places records = by_id(at, &at->job->graph->store.bounds, FLOATS(bounds_record));
    bounds_record record;
    gather(&record, records);
    mask fits = both(bounds_contain(record.box, tight),
                     below(bounds_half_perimeter(record.box),
                           times(bounds_half_perimeter(wanted), MAX_LOOSENESS)));
    uint32_t escaped = live_bits(unless(everywhere(), fits), at->count);
    if (!escaped) return;
    record.box = (bounds){vec_select(fits, record.box.lower, wanted.lower),
                          vec_select(fits, record.box.upper, wanted.upper)};
    scatter(records, &record);
    pila_shared_append(at->job->escaped, at->ids.at, escaped);
}

/* A body rests while no point of it moves, or is pushed, as fast as the speed of sleep. */
INLINE void time_rest(const publishing *at, real distance) {
    body_columns *body = at->body;
    const pila_tile_job *job = at->job;
    real seconds = splat(job->task.step.seconds), limit = splat(job->sleep_speed);
    const body_transform *now = &body->transform;
    real turning = add_product(core_arc(now->rotation, now->shape.half, now->velocity.angular),
                               spin_length(now->velocity.angular), now->shape.radius);
    real speed = add(vec_length(now->velocity.linear), turning);
    mask rests = both(below(speed, limit), below(distance, mul(limit, seconds)));
    body->rest_seconds = real_select(rests, add(body->rest_seconds, seconds), zero());
    if (live_bits(at_most(splat(job->sleep_seconds), body->rest_seconds), at->count))
        atomic_store_explicit(&at->job->sleepy, true, memory_order_relaxed);
}

INLINE finalized move_kinematic(body_columns *body, float seconds) {
    motion moved = motion_scale(body->transform.velocity, splat(seconds));
    transform_move(&body->transform, moved);
    return (finalized){moved, nowhere()};
}

INLINE void publish_lanes(const publishing *at, uint32_t local) {
    pila_tile_job *job = at->job;
    const pila_store *store = &job->graph->store;
    const body_transform *transform = &at->body->transform;
    pose previous = {transform->position, transform->rotation};
    vec previous_remainder = transform->remainder;
    finalized outcome = job->kinematic ? move_kinematic(at->body, job->task.step.seconds)
                                       : finalize_lanes(&job->task, at->body, local);
    motion moved = outcome.displacement;
    publish_path(at, previous, previous_remainder);
    scatter(by_id(at, &store->colliders, FLOATS(collider)), transform);

    displacement_record displacement = {
        .linear = moved.linear,
        .arc = core_arc(transform->rotation, transform->shape.half, moved.angular),
        .angular = moved.angular};
    /* The separations that a capped body's contacts tracked are wrong, so it spends every budget.
     */
    displacement_record published = displacement;
    published.arc = real_select(outcome.capped, splat(FAR_APART), displacement.arc);
    scatter(by_id(at, &store->displacements, FLOATS(displacement_record)), &published);
    publish_bounds(at, &displacement);

    real distance = add(vec_length(displacement.linear), displacement.arc);
    real safe = real_min(times(at->body->thickness, SWEEP_SHARE), splat(job->sweep_distance));
    pila_shared_append(job->fast, at->ids.at, live_bits(above(distance, safe), at->count));
    if (job->sleep_seconds > 0) time_rest(at, distance);
}

/* A block's ids are asked for before the records that they name. */
INLINE void prefetch_publishing(const pila_tile_job *job, uint32_t index, uint32_t lane) {
    const pila_store *store = &job->graph->store;
    const pila_block_use *blocks = job->task.blocks;
    if (pila_streams_to_block(&job->task, index + 4)) {
        prefetch(store->row_ids.at + blocks[index + 4].block * BLOCK);
        prefetch(store->row_records.at + blocks[index + 4].block * BLOCK);
    }
    if (!pila_streams_to_block(&job->task, index + 2) || blocks[index + 2].count < BLOCK) return;
    uint32_t first = blocks[index + 2].block * BLOCK + lane;
    prefetch_bytes(columns_at(job->task.columns, first), sizeof(body_columns));
    for (uint32_t row = first; row < first + LANES; row++) {
        uint32_t id = store->row_ids.at[row];
        prefetch_record(job->groups->slots.at, store->row_records.at[row], FLOATS(slot));
        prefetch_record(store->colliders.at, id, FLOATS(collider));
        prefetch_record(store->displacements.at, id, FLOATS(displacement_record));
        prefetch_record(store->bounds.at, id, FLOATS(bounds_record));
    }
}

static void publish_bodies(void *context, uint32_t first, uint32_t end, int worker) {
    pila_tile_job *job = context;
    const pila_store *store = &job->graph->store;
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        pila_block_use use = job->task.blocks[i];
        for (uint32_t lane = 0; lane < use.count; lane += LANES) {
            uint32_t row = use.block * BLOCK + lane, count = use.count - lane;
            publishing at = {job, columns_at(job->task.columns, row),
                             indices_padded(store->row_ids.at + row, count),
                             indices_padded(store->row_records.at + row, count), count};
            prefetch_publishing(job, i, lane);
            publish_lanes(&at, i * BLOCK + lane);
        }
    }
}

/* Contacts that move less than this in a step, in metres, may only be swaying. */
#define SWAY_DISTANCE 5e-4f

/* Returns the lanes whose budget is spent. */
INLINE uint32_t spend_contact_budgets(const pila_tile_job *job, pila_block_use use, uint32_t lane) {
    const pila_store *bodies = &job->graph->store;
    pila_bundle *bundle = &job->task.bundles[use.block];
    uint32_t count = use.count - lane;
    float metre = job->task.step.metre;
    mask had_budget = is_set(load(bundle->budget + lane));
    real moved = relative_motion(bundle, lane, count, bodies->displacements.at);
    real budget = spend_budget(bundle, lane, moved);
    mask spent = at_most(budget, zero());
    mask sways = both(both(spent, had_budget), below(moved, splat(SWAY_DISTANCE * metre)));
    if (!live_bits(sways, count)) return live_bits(spent, count);
    manifold kept = manifold_load(manifold_at(job->task.manifolds, use.block * BLOCK + lane));
    real net = net_budget(bundle, lane, count, &kept, bodies->colliders.at);
    mask renewed = both(sways, above(net, times(moved, 8.0f)));
    store(bundle->budget + lane, real_select(renewed, net, budget));
    return live_bits(unless(spent, renewed), count);
}

typedef struct spent_lanes {
    const pila_bundle *bundle;
    uint32_t lanes;
} spent_lanes;

INLINE void mark_stale(const pila_graph *graph, spent_lanes spent) {
    while (spent.lanes)
        pila_graph_constraint(graph, spent.bundle->items[take_bit(&spent.lanes)])->stale = true;
}

/* Constraints are marked a few bundles late, which gives them time to arrive. */
static void list_stale_contacts(void *context, uint32_t first, uint32_t end, int worker) {
    enum { LAG = 8 };
    spent_lanes waiting[LAG] = {{0}};
    pila_tile_job *job = context;
    pila_graph *graph = job->graph;
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        pila_block_use use = job->task.bundle_uses[i];
        pila_bundle *bundle = &job->task.bundles[use.block];
        if (job->task.streams && i + 8 < end)
            prefetch_bytes(&job->task.bundles[job->task.bundle_uses[i + 8].block], sizeof *bundle);
        uint32_t spent = 0;
        for (uint32_t lane = 0; lane < use.count; lane += LANES)
            spent |= spend_contact_budgets(job, use, lane) << lane;
        pila_shared_append(job->stale, bundle->items, spent);
        for (uint32_t rest = spent; rest;)
            prefetch(&pila_graph_constraint(graph, bundle->items[take_bit(&rest)])->colour);
        mark_stale(graph, waiting[i % LAG]);
        waiting[i % LAG] = (spent_lanes){bundle, spent};
    }
    for (uint32_t i = 0; i < LAG; i++) {
        mark_stale(graph, waiting[i]);
    }
}

const pila_publish_kernels KERNEL_UNIT(publish) = {publish_bodies, list_stale_contacts};
