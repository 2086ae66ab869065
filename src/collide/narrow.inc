/* The narrow phase. Pairs that are due wait in one queue for each pair of shapes, and a full queue
 * runs a pair to a lane. A near pair is first measured, and only a close one goes on to a manifold.
 */
#include "bodies/bounds.h"
#include "collide/crowds.inc"
#include "collide/kernels.h"
#include "collide/patches.inc"
#include "collide/queue.h"
#include "collide/routines.inc"
#include "collide/wear.h"

typedef struct narrow_run {
    pila_narrow_task *task;
    pila_graph *graph;
    bool remaking; /* the pairs are contacts already */
    pair_queue distance_queues[PAIR_KINDS], manifold_queues[PAIR_KINDS];
    uint32_t measured, made;
} narrow_run;

INLINE void gather_collider(collider *to, const narrow_run *run, const uint32_t *ids) {
    gather(to, places_at(run->graph->store.colliders.at, FLOATS(collider), ids), FLOATS(collider));
}

INLINE bounds gather_bounds(const narrow_run *run, const uint32_t *ids) {
    bounds_record record;
    gather(&record, places_at(run->graph->store.bounds.at, FLOATS(bounds_record), ids),
           FLOATS(bounds_record));
    return record.box;
}

INLINE void set_budgets(const narrow_run *run, const pair_queue *queue, uint32_t count,
                        real budget) {
    float values[LANES];
    store(values, budget);
    for (uint32_t lane = 0; lane < count; lane++) {
        float *place = pila_pair_budget(run->graph, &run->graph->pairs.at[queue->pairs[lane]]);
        if (place) *place = values[lane];
    }
}

INLINE void replace_manifolds(const narrow_run *run, const pair_queue *queue, manifold *made) {
    places records = places_at(run->graph->manifolds.at, FLOATS(manifold), queue->pairs);
    if (run->remaking) {
        manifold old;
        gather(&old.geometry, records, FLOATS(manifold_geometry));
        gather(&old.cached, places_skip(records, FLOATS(manifold_geometry)),
               FLOATS(cached_impulses));
        inherit_forces(made, &old);
    }
    scatter(records, &made->geometry, FLOATS(manifold_geometry));
    scatter(places_skip(records, FLOATS(manifold_geometry)), &made->cached,
            FLOATS(cached_impulses));
}

/* The first shape's way past the second before the next look, in its own frame, where the two are
 * dynamic and could cross; else zero. Against other bodies, sweeps see to that. */
INLINE vec tunnelling_displacement(const narrow_run *run, const pair_queue *queue,
                                   const body_transform *first, const body_transform *second,
                                   basis axes) {
    vec displacement = vec_scale(vec_sub(first->velocity.linear, second->velocity.linear),
                                 splat(run->task->seconds));
    real safe =
        times(add(least_extent(first->shape), least_extent(second->shape)), TUNNELLING_SHARE);
    mask fast = above(vec_length_squared(displacement), square(safe));
    if (!any(fast)) return vec_zero();
    const pila_node *nodes = run->graph->store.nodes.at;
    float dynamic[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++)
        dynamic[lane] = (float)(pila_node_is_dynamic(&nodes[queue->firsts[lane]]) &&
                                pila_node_is_dynamic(&nodes[queue->seconds[lane]]));
    return vec_select(both(fast, is_set(load(dynamic))), into_basis(axes, displacement),
                      vec_zero());
}

static void run_manifolds(narrow_run *run, uint32_t kind) {
    const pair_routines *routines = &routines_by_kind[kind];
    pair_queue *queue = &run->manifold_queues[kind];
    uint32_t count = queue_close(queue);
    float metre = run->task->metre;
    collider first, second;
    gather_collider(&first, run, queue->firsts);
    gather_collider(&second, run, queue->seconds);

    shape_pair pair;
    contact_points found;
    basis axes = pair_place(&pair, &first.transform, &second.transform, metre);
    nudge_if_concentric(&pair, queue->firsts, queue->seconds);
    vec displacement =
        tunnelling_displacement(run, queue, &first.transform, &second.transform, axes);
    pair.margin = add(pair.margin, vec_length(displacement));
    routines->collide(&pair, &found);
    real ahead =
        add(splat(CONTACT_MARGIN * metre), real_max(vec_dot(displacement, found.normal), zero()));
    found.normal = from_basis(axes, found.normal);
    UNROLL
    for (int i = 0; i < POINTS; i++) found.points[i] = from_basis(axes, found.points[i]);
    manifold made;
    make_manifold(&made, &found, &first, &second, is_set(load(queue->flipped)), metre);
    real depth =
        overlap_depth_limit(run->graph->store.nodes.at, queue->firsts, queue->seconds, metre);
    UNROLL
    for (int i = 0; i < POINTS; i++)
        made.cached.separations[i] = real_max(found.separations[i], negate(depth));
    replace_manifolds(run, queue, &made);

    mask close = below(min_of_points(found.separations), ahead);
    mask touching = unless(close, misses_narrowly(routines, &first.transform, &second.transform,
                                                  &found, run->task->seconds, metre));
    real budget = real_min(times(pair_least_extent(&pair), MOTION_BUDGET_SHARE),
                           real_min(splat(MAX_MOTION_BUDGET * metre), halve(depth)));
    /* Corners that are near and yet give no points are looked at again on the least movement. */
    set_budgets(run, queue, count,
                real_select(touching, budget, real_select(close, zero(), pair_tolerance(&pair))));
    pila_shared_append(run->task->changed, queue->pairs,
                       live_bits(run->remaking ? unless(everywhere(), touching) : touching, count));
    run->made += count;
}

static void run_distances(narrow_run *run, uint32_t kind) {
    pair_queue *queue = &run->distance_queues[kind];
    uint32_t count = queue_close(queue);
    collider first, second;
    gather_collider(&first, run, queue->firsts);
    gather_collider(&second, run, queue->seconds);
    shape_pair shapes;
    separating_axis found;
    basis axes = pair_place(&shapes, &first.transform, &second.transform, run->task->metre);
    routines_by_kind[kind].distance(&shapes, &found);

    float separations[LANES], margins[LANES];
    store(margins, add(shapes.margin, vec_length(tunnelling_displacement(
                                          run, queue, &first.transform, &second.transform, axes))));
    store(separations, found.separation);
    uint32_t overlapping = mask_bits(
        bounds_overlap(gather_bounds(run, queue->firsts), gather_bounds(run, queue->seconds)));
    uint32_t changed = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        pila_pair *pair = &run->graph->pairs.at[queue->pairs[lane]];
        float separation = separations[lane], *budget = pila_pair_budget(run->graph, pair);
        bool parted = !(overlapping >> lane & 1), sensor = pair->flags & PAIR_SENSOR;
        pila_pair_set(pair, PAIR_PARTED, parted);
        *budget = sensor ? fabsf(separation) : separation - margins[lane];
        if (parted || (sensor && (separation < 0) != !!(pair->flags & PAIR_REPORTED)))
            changed |= 1u << lane;
        else if (*budget < 0 && queue_copy(&run->manifold_queues[kind], queue, lane))
            run_manifolds(run, kind);
    }
    pila_shared_append(run->task->changed, queue->pairs, changed);
    run->measured += count;
}

INLINE void enqueue(narrow_run *run, uint32_t pair, uint32_t a, uint32_t b, bool distance_first) {
    const pila_store *store = &run->graph->store;
    uint32_t kind_a = store->nodes.at[a].kind, kind_b = store->nodes.at[b].kind,
             kind = pair_kind(kind_a, kind_b);
    bool flipped = kind_b > kind_a;
    prefetch(store->colliders.at + a * FLOATS(collider));
    prefetch(store->colliders.at + b * FLOATS(collider));
    if (!queue_add(distance_first ? &run->distance_queues[kind] : &run->manifold_queues[kind], pair,
                   flipped ? b : a, flipped ? a : b, flipped))
        return;
    if (distance_first)
        run_distances(run, kind);
    else
        run_manifolds(run, kind);
}

static void drain(narrow_run *run) {
    for (uint32_t kind = 0; kind < PAIR_KINDS; kind++) {
        if (run->distance_queues[kind].count) run_distances(run, kind);
        if (run->manifold_queues[kind].count) run_manifolds(run, kind);
    }
    atomic_fetch_add_explicit(&run->task->measured, run->measured, memory_order_relaxed);
    atomic_fetch_add_explicit(&run->task->made, run->made, memory_order_relaxed);
}

static void update_non_touching(void *context, uint32_t first, uint32_t end, int worker) {
    pila_narrow_task *task = context;
    narrow_run run = {.task = task, .graph = task->graph};
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        pila_bundle *bundle = &run.graph->non_touching.at[i];
        uint32_t count = min_u32(run.graph->non_touching_count - i * BLOCK, BLOCK), due = 0;
        for (uint32_t lane = 0; lane < count; lane += LANES) {
            real budget = task->spend_budgets ? spend_budget(bundle, lane, count - lane,
                                                             run.graph->store.displacements.at)
                                              : load(bundle->budget + lane);
            due |= live_bits(at_most(budget, zero()), count - lane) << lane;
        }
        while (due) {
            uint32_t lane = take_bit(&due);
            prefetch(&run.graph->pairs.at[bundle->pairs[lane]]);
            enqueue(&run, bundle->pairs[lane], bundle->a[lane], bundle->b[lane], true);
        }
    }
    drain(&run);
}

static void remake_stale(void *context, uint32_t first, uint32_t end, int worker) {
    pila_narrow_task *task = context;
    narrow_run run = {.task = task, .graph = task->graph, .remaking = true};
    const uint32_t *stale = run.graph->stale.items.at;
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        pila_pair *pair = &run.graph->pairs.at[stale[i]];
        if (i + BLOCK < end) prefetch(&run.graph->pairs.at[stale[i + BLOCK]]);
        prefetch_record(run.graph->manifolds.at, stale[i], FLOATS(manifold));
        pila_pair_set(pair, PAIR_STALE, false);
        enqueue(&run, stale[i], pair->bodies[0], pair->bodies[1], false);
    }
    drain(&run);
}
