/* The narrow phase. Pairs that are due wait in one queue for each pair of shapes, and a full queue
 * runs a pair to a lane. A near pair is first measured, and only a close one goes on to a manifold.
 */
#include "bodies/bounds.h"
#include "collide/deep_overlap.h"
#include "collide/kernels.h"
#include "collide/manifolds.h"
#include "collide/queue.h"
#include "collide/routines.h"
#include "contacts/motion_budget.h"

typedef enum narrow_job { JOB_NON_TOUCHING, JOB_REMAKE, JOB_BEGIN } narrow_job;

typedef struct narrow_run {
    pila_narrow_task *task;
    pila_graph *graph;
    narrow_job job;
    pair_queue distance_queues[ROUTINES], manifold_queues[ROUTINES];
    uint32_t measured, made;
} narrow_run;

INLINE void gather_collider(collider *to, const narrow_run *run, const uint32_t *ids) {
    gather(to, places_at(run->graph->store.colliders.at, FLOATS(collider), ids));
}

INLINE bounds gather_bounds(const narrow_run *run, const uint32_t *ids) {
    bounds_record record;
    gather(&record, places_at(run->graph->store.bounds.at, FLOATS(bounds_record), ids));
    return record.box;
}

INLINE float *budget_at(const narrow_run *run, uint32_t place) {
    return pila_bundles_budget(run->job == JOB_NON_TOUCHING ? &run->task->pairs->non_touching
                                                            : &run->graph->bundles,
                               place);
}

INLINE void set_budgets(const narrow_run *run, const pair_queue *queue, uint32_t count,
                        real budget) {
    float values[LANES];
    store(values, budget);
    for (uint32_t lane = 0; lane < count; lane++)
        *budget_at(run, queue->places[lane]) = values[lane];
}

INLINE void replace_manifolds(const narrow_run *run, const pair_queue *queue, uint32_t count,
                              manifold *made) {
    float *manifolds = run->graph->records.at;
    if (run->job == JOB_REMAKE) {
        manifold old;
        for (uint32_t lane = 0; lane < LANES; lane++)
            load_lane(&old, lane, manifold_at(manifolds, queue->places[lane]), INHERITED_FLOATS);
        inherit_forces(made, &old);
    }
    for (uint32_t lane = 0; lane < count; lane++)
        store_lane(manifold_at(manifolds, queue->places[lane]), made, lane, FLOATS(manifold));
}

/* Lists the pairs that begin to touch, or the contacts that end or change their class. */
INLINE void note_outcomes(const narrow_run *run, const pair_queue *queue, uint32_t count,
                          uint32_t touching, uint32_t faces) {
    uint32_t changed = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        uint8_t row_class = !(touching >> lane & 1) ? ROW_CLASSES
                            : faces >> lane & 1     ? ROW_FACE
                                                    : ROW_POINT;
        if (run->job == JOB_NON_TOUCHING) {
            pila_pair_at(run->task->pairs, queue->items[lane])->row_class = row_class;
            changed |= (uint32_t)(row_class != ROW_CLASSES) << lane;
        } else {
            pila_constraint *constraint = pila_graph_constraint(run->graph, queue->items[lane]);
            constraint->next_class = row_class;
            changed |= (uint32_t)(row_class != constraint->row_class) << lane;
        }
    }
    ASSERT(run->job != JOB_BEGIN || !changed);
    pila_shared_append(run->task->changed, queue->items, changed);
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
    const pila_body_info *infos = run->graph->store.infos.at;
    float dynamic[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++)
        dynamic[lane] = (float)(pila_info_is_dynamic(&infos[queue->firsts[lane]]) &&
                                pila_info_is_dynamic(&infos[queue->seconds[lane]]));
    return vec_select(both(fast, is_set(load(dynamic))), into_basis(axes, displacement),
                      vec_zero());
}

static void run_manifolds(narrow_run *run, uint32_t routine) {
    const pair_routines *routines = all_routines[routine];
    pair_queue *queue = &run->manifold_queues[routine];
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
        overlap_depth_limit(&run->task->pairs->edges, queue->firsts, queue->seconds, metre);
    UNROLL
    for (int i = 0; i < POINTS; i++)
        made.cached.separations[i] = real_max(found.separations[i], negate(depth));
    if (run->job != JOB_NON_TOUCHING) replace_manifolds(run, queue, count, &made);

    mask close = below(min_of_points(found.separations), ahead);
    mask touching = unless(close, misses_narrowly(routines, &first.transform, &second.transform,
                                                  &found, run->task->seconds, metre));
    real budget = real_min(times(pair_least_extent(&pair), MOTION_BUDGET_SHARE),
                           real_min(splat(MAX_MOTION_BUDGET * metre), halve(depth)));
    /* Corners that are near and yet give no points are looked at again on the least movement. */
    set_budgets(run, queue, count,
                real_select(touching, budget, real_select(close, zero(), pair_tolerance(&pair))));
    note_outcomes(run, queue, count, mask_bits(touching),
                  mask_bits(point_in_use(found.separations[1])));
    if (run->job != JOB_BEGIN) run->made += count;
}

static void run_distances(narrow_run *run, uint32_t routine) {
    pair_queue *queue = &run->distance_queues[routine];
    uint32_t count = queue_close(queue);
    collider first, second;
    gather_collider(&first, run, queue->firsts);
    gather_collider(&second, run, queue->seconds);
    shape_pair shapes;
    separating_axis found;
    basis axes = pair_place(&shapes, &first.transform, &second.transform, run->task->metre);
    all_routines[routine]->distance(&shapes, &found);

    float separations[LANES], margins[LANES];
    store(margins, add(shapes.margin, vec_length(tunnelling_displacement(
                                          run, queue, &first.transform, &second.transform, axes))));
    store(separations, found.separation);
    uint32_t overlapping = mask_bits(
        bounds_overlap(gather_bounds(run, queue->firsts), gather_bounds(run, queue->seconds)));
    uint32_t changed = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        pila_pair *pair = pila_pair_at(run->task->pairs, queue->items[lane]);
        float separation = separations[lane], *budget = budget_at(run, queue->places[lane]);
        bool parted = !(overlapping >> lane & 1), sensor = pair->flags & PAIR_SENSOR;
        pila_pair_set(pair, PAIR_PARTED, parted);
        *budget = sensor ? fabsf(separation) : separation - margins[lane];
        if (parted || (sensor && (separation < 0) != !!(pair->flags & PAIR_REPORTED)))
            changed |= 1u << lane;
        else if (*budget < 0 && queue_add(&run->manifold_queues[routine], queue_at(queue, lane)))
            run_manifolds(run, routine);
    }
    pila_shared_append(run->task->changed, queue->items, changed);
    run->measured += count;
}

INLINE void enqueue(narrow_run *run, uint32_t item, uint32_t place, uint32_t a, uint32_t b,
                    bool distance_first) {
    const pila_store *store = &run->graph->store;
    pairing how = pairing_of(store->infos.at[a].kind, store->infos.at[b].kind);
    prefetch_record(store->colliders.at, a, FLOATS(collider));
    prefetch_record(store->colliders.at, b, FLOATS(collider));
    queued_pair pair = {item, place, how.flipped ? b : a, how.flipped ? a : b, how.flipped};
    if (distance_first) {
        if (queue_add(&run->distance_queues[how.routine], pair)) run_distances(run, how.routine);
    } else if (queue_add(&run->manifold_queues[how.routine], pair)) {
        run_manifolds(run, how.routine);
    }
}

static void drain(narrow_run *run) {
    for (uint32_t routine = 0; routine < ROUTINES; routine++) {
        if (run->distance_queues[routine].count) run_distances(run, routine);
        if (run->manifold_queues[routine].count) run_manifolds(run, routine);
    }
    atomic_fetch_add_explicit(&run->task->measured, run->measured, memory_order_relaxed);
    atomic_fetch_add_explicit(&run->task->made, run->made, memory_order_relaxed);
}

static void update_non_touching(void *context, uint32_t first, uint32_t end, int worker) {
    pila_narrow_task *task = context;
    narrow_run run = {.task = task, .graph = task->graph};
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        pila_bundle *bundle = &task->pairs->non_touching.at[i];
        uint32_t count = min_u32(task->pairs->non_touching_count - i * BLOCK, BLOCK), due = 0;
        for (uint32_t lane = 0; lane < count; lane += LANES) {
            real budget = task->spend_budgets ? spend_budget(bundle, lane, count - lane,
                                                             run.graph->store.displacements.at)
                                              : load(bundle->budget + lane);
            due |= live_bits(at_most(budget, zero()), count - lane) << lane;
        }
        while (due) {
            uint32_t lane = take_bit(&due);
            prefetch(pila_pair_at(task->pairs, bundle->items[lane]));
            enqueue(&run, bundle->items[lane], i * BLOCK + lane, bundle->a[lane], bundle->b[lane],
                    true);
        }
    }
    drain(&run);
}

static void make_manifolds(void *context, uint32_t first, uint32_t end, int worker) {
    pila_narrow_task *task = context;
    narrow_run run = {
        .task = task, .graph = task->graph, .job = task->changed ? JOB_REMAKE : JOB_BEGIN};
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        pila_constraint *constraint = pila_graph_constraint(run.graph, task->constraints[i]);
        if (i + BLOCK < end)
            prefetch(pila_graph_constraint(run.graph, task->constraints[i + BLOCK]));
        constraint->stale = false;
        enqueue(&run, task->constraints[i], constraint->place, constraint->link.bodies[0],
                constraint->link.bodies[1], false);
    }
    drain(&run);
}

static float normal_force(const float *stored) {
    float force = 0;
    for (uint32_t i = 0; i < POINTS; i++) force += MANIFOLD_FIELD(stored, cached.forces)[i * BLOCK];
    return force;
}

const pila_collide_kernels KERNEL_UNIT(narrow_phase) = {update_non_touching, make_manifolds,
                                                        normal_force};
