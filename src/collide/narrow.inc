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
    pair_queue to_measure[PAIR_KINDS], to_touch[PAIR_KINDS];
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

INLINE void set_slack(const narrow_run *run, const pair_queue *queue, uint32_t count, real slack) {
    float values[LANES];
    store(values, slack);
    for (uint32_t lane = 0; lane < count; lane++) {
        float *place = pila_pair_slack(run->graph, &run->graph->pairs.at[queue->pairs[lane]]);
        if (place) *place = values[lane];
    }
}

INLINE void replace_manifolds(const narrow_run *run, const pair_queue *queue, manifold *made) {
    places records = places_at(run->graph->manifolds.at, FLOATS(manifold), queue->pairs);
    if (run->remaking) {
        manifold old;
        gather(&old.patch, records, FLOATS(patch));
        gather(&old.bearing, places_skip(records, FLOATS(patch)), FLOATS(bearing));
        inherit_forces(made, &old);
    }
    scatter(records, &made->patch, FLOATS(patch));
    scatter(places_skip(records, FLOATS(patch)), &made->bearing, FLOATS(bearing));
}

/* The first shape's way past the second before the next look, in its own frame, where the two are
 * dynamic and could cross; else zero. Against other bodies, sweeps see to that. */
INLINE vec crossing_way(const narrow_run *run, const pair_queue *queue, const placement *first,
                        const placement *second, basis axes) {
    vec way = vec_scale(vec_sub(first->velocity.linear, second->velocity.linear),
                        splat(run->task->seconds));
    real safe = times(add(outline_thickness(first->shape), outline_thickness(second->shape)),
                      CROSSING_SHARE);
    mask fast = above(vec_length_squared(way), square(safe));
    if (!any(fast)) return vec_zero();
    const pila_node *nodes = run->graph->store.nodes.at;
    float dynamic[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++)
        dynamic[lane] = (float)(pila_node_is_dynamic(&nodes[queue->firsts[lane]]) &&
                                pila_node_is_dynamic(&nodes[queue->seconds[lane]]));
    return vec_choose(both(fast, is_set(load(dynamic))), into_basis(axes, way), vec_zero());
}

static void run_touches(narrow_run *run, uint32_t kind) {
    const pair_routines *routines = &routines_by_kind[kind];
    pair_queue *queue = &run->to_touch[kind];
    uint32_t count = queue_close(queue);
    float metre = run->task->metre;
    collider first, second;
    gather_collider(&first, run, queue->firsts);
    gather_collider(&second, run, queue->seconds);

    shape_pair pair;
    touch found;
    basis axes = pair_place(&pair, &first.placed, &second.placed, metre);
    nudge_if_concentric(&pair, queue->firsts, queue->seconds);
    vec way = crossing_way(run, queue, &first.placed, &second.placed, axes);
    pair.margin = add(pair.margin, vec_length(way));
    routines->touch(&pair, &found);
    real ahead = add(splat(CONTACT_MARGIN * metre), greater(vec_dot(way, found.normal), zero()));
    found.normal = from_basis(axes, found.normal);
    UNROLL
    for (int i = 0; i < POINTS; i++) found.points[i] = from_basis(axes, found.points[i]);
    manifold made;
    make_manifold(&made, &found, &first, &second, is_set(load(queue->flipped)), metre);
    real depth = depth_in_crowd(run->graph->store.nodes.at, queue->firsts, queue->seconds, metre);
    UNROLL
    for (int i = 0; i < POINTS; i++)
        made.bearing.separations[i] = greater(found.separations[i], negate(depth));
    replace_manifolds(run, queue, &made);

    mask close = below(least_of_points(found.separations), ahead);
    mask touching = unless(close, misses_narrowly(routines, &first.placed, &second.placed, &found,
                                                  run->task->seconds, metre));
    real life = lesser(times(pair_thickness(&pair), MAX_WEAR_SHARE),
                       lesser(splat(MAX_WEAR * metre), halve(depth)));
    /* Corners that are near and yet give no points are looked at again on the least movement. */
    set_slack(run, queue, count,
              choose(touching, life, choose(close, zero(), pair_tolerance(&pair))));
    pila_shared_append(run->task->changed, queue->pairs,
                       live_bits(run->remaking ? unless(everywhere(), touching) : touching, count));
    run->made += count;
}

static void run_measures(narrow_run *run, uint32_t kind) {
    pair_queue *queue = &run->to_measure[kind];
    uint32_t count = queue_close(queue);
    collider first, second;
    gather_collider(&first, run, queue->firsts);
    gather_collider(&second, run, queue->seconds);
    shape_pair shapes;
    gap found;
    basis axes = pair_place(&shapes, &first.placed, &second.placed, run->task->metre);
    routines_by_kind[kind].measure(&shapes, &found);

    float separations[LANES], margins[LANES];
    store(margins, add(shapes.margin,
                       vec_length(crossing_way(run, queue, &first.placed, &second.placed, axes))));
    store(separations, found.separation);
    uint32_t overlapping = mask_bits(
        bounds_overlap(gather_bounds(run, queue->firsts), gather_bounds(run, queue->seconds)));
    uint32_t changed = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        pila_pair *pair = &run->graph->pairs.at[queue->pairs[lane]];
        float separation = separations[lane], *slack = pila_pair_slack(run->graph, pair);
        bool parted = !(overlapping >> lane & 1), sensor = pair->flags & PAIR_SENSOR;
        pila_pair_set(pair, PAIR_PARTED, parted);
        *slack = sensor ? fabsf(separation) : separation - margins[lane];
        if (parted || (sensor && (separation < 0) != !!(pair->flags & PAIR_REPORTED)))
            changed |= 1u << lane;
        else if (*slack < 0 && queue_copy(&run->to_touch[kind], queue, lane))
            run_touches(run, kind);
    }
    pila_shared_append(run->task->changed, queue->pairs, changed);
    run->measured += count;
}

INLINE void enqueue(narrow_run *run, uint32_t pair, uint32_t a, uint32_t b, bool measure_first) {
    const pila_store *store = &run->graph->store;
    uint32_t kind_a = store->nodes.at[a].kind, kind_b = store->nodes.at[b].kind,
             kind = pair_kind(kind_a, kind_b);
    bool flipped = kind_b > kind_a;
    prefetch(store->colliders.at + a * FLOATS(collider));
    prefetch(store->colliders.at + b * FLOATS(collider));
    if (!queue_add(measure_first ? &run->to_measure[kind] : &run->to_touch[kind], pair,
                   flipped ? b : a, flipped ? a : b, flipped))
        return;
    if (measure_first)
        run_measures(run, kind);
    else
        run_touches(run, kind);
}

static void drain(narrow_run *run) {
    for (uint32_t kind = 0; kind < PAIR_KINDS; kind++) {
        if (run->to_measure[kind].count) run_measures(run, kind);
        if (run->to_touch[kind].count) run_touches(run, kind);
    }
    atomic_fetch_add_explicit(&run->task->measured, run->measured, memory_order_relaxed);
    atomic_fetch_add_explicit(&run->task->made, run->made, memory_order_relaxed);
}

static void update_near(void *context, uint32_t first, uint32_t end, int worker) {
    pila_narrow_task *task = context;
    narrow_run run = {.task = task, .graph = task->graph};
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        pila_bundle *bundle = &run.graph->near.at[i];
        uint32_t count = fewer(run.graph->near_count - i * BLOCK, BLOCK), due = 0;
        for (uint32_t lane = 0; lane < count; lane += LANES) {
            real slack = task->wear
                             ? wear_slack(bundle, lane, count - lane, run.graph->store.travels.at)
                             : load(bundle->slack + lane);
            due |= live_bits(at_most(slack, zero()), count - lane) << lane;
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
