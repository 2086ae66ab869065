/* The narrow phase. Pairs that are due wait in one queue for each routine, and a full queue runs a
 * pair to a lane. A non-touching pair first has only its distance taken. */
#include "bodies/bounds.h"
#include "collide/deep_overlap.h"
#include "collide/kernels.h"
#include "collide/meeting.h"
#include "collide/replace.h"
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

static void begin_run(narrow_run *run, pila_narrow_task *task, narrow_job job) {
    run->task = task;
    run->graph = task->graph;
    run->job = job;
    run->measured = run->made = 0;
    for (uint32_t routine = 0; routine < ROUTINES; routine++)
        run->distance_queues[routine].count = run->manifold_queues[routine].count = 0;
}

/* A queue's pairs, in the axes of each one's first body. */
typedef struct placed_pairs {
    collider first, second;
    basis axes;
    shape_pair shapes;
    vec displacement; /* of the second past the first, in the coming step */
} placed_pairs;

INLINE void place_pairs(placed_pairs *to, const narrow_run *run, const pair_queue *queue) {
    const float *colliders = run->graph->store.colliders.at;
    gather(&to->first, places_at(colliders, FLOATS(collider), queue->firsts));
    gather(&to->second, places_at(colliders, FLOATS(collider), queue->seconds));
    const body_transform *first = &to->first.transform, *second = &to->second.transform;
    to->axes = pair_place(&to->shapes, first, second, run->task->metre);
    to->displacement =
        into_basis(to->axes, vec_scale(vec_sub(second->velocity.linear, first->velocity.linear),
                                       splat(run->task->seconds)));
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

/* A box that rocks has now one point and now two. In 2D a row of two costs less than moving the
 * contact between the classes would, so only a ball's contacts have the smaller one. */
INLINE mask needs_face_row(const shape_pair *pair, const contact_points *found) {
    mask several = point_in_use(found->separations[1]);
    if (POINTS > 2) return several;
    return either(several, both(is_set(vec_max_component(pair->first.half)),
                                is_set(vec_max_component(pair->second.half))));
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

/* While a step plans, this only decides which pairs begin to touch, since their manifolds have no
 * place yet. */
static void run_manifolds(narrow_run *run, uint32_t routine, pair_queue *queue) {
    const pair_routines *routines = all_routines[routine];
    uint32_t count = queue_close(queue);
    ASSERT(count <= LANES);
    placed_pairs pairs;
    shape_pair *shapes = &pairs.shapes;
    place_pairs(&pairs, run, queue);
    nudge_if_concentric(shapes, queue->firsts, queue->seconds);
    meeting met = advance_to_meeting(routines, shapes, pairs.displacement);
    contact_points found;
    routines->collide(shapes, &met.axis, &found);

    /* Corners that are close and yet give no point are collided again on the least movement. */
    real reach = real_max(shapes->margin, add(met.axis.separation, pair_tolerance(shapes)));
    mask touching = both(met.touching, below(min_of_points(found.separations), reach));
    real apart =
        real_select(met.touching, pair_tolerance(shapes), sub(met.separation, shapes->margin));
    set_budgets(run, queue, count, real_select(touching, pair_motion_budget(shapes), apart));
    note_outcomes(run, queue, count, mask_bits(touching),
                  mask_bits(needs_face_row(shapes, &found)));
    if (run->job == JOB_NON_TOUCHING) return;

    manifold made;
    mask flipped = is_set(load(queue->flipped));
    make_manifold(&made, &found, shapes, pairs.axes, met.advance, flipped);
    made.rotation_a =
        rotor_select(flipped, pairs.second.transform.rotation, pairs.first.transform.rotation);
    made.rotation_b =
        rotor_select(flipped, pairs.first.transform.rotation, pairs.second.transform.rotation);
    mix_materials(&made.geometry, &pairs.first, &pairs.second);
    made.geometry.push_share =
        push_share_of(run->graph, queue->firsts, queue->seconds, found.separations, shapes);
    replace_manifolds(run->graph->records.at, queue, count, live_bits(touching, count), &made,
                      run->job == JOB_REMAKE);
    run->made += count;
}

static void run_distances(narrow_run *run, uint32_t routine) {
    pair_queue *queue = &run->distance_queues[routine];
    uint32_t count = queue_close(queue);
    ASSERT(count <= LANES);
    placed_pairs pairs;
    separating_axis found;
    place_pairs(&pairs, run, queue);
    all_routines[routine]->distance(&pairs.shapes, &found);

    float separations[LANES], budgets[LANES];
    store(separations, found.separation);
    store(budgets, sub(found.separation, pairs.shapes.margin));
    uint32_t close = mask_bits(
        below(found.separation,
              real_max(negate(vec_dot(pairs.displacement, found.normal)), pairs.shapes.margin)));
    uint32_t overlapping = mask_bits(
        bounds_overlap(gather_bounds(run, queue->firsts), gather_bounds(run, queue->seconds)));
    uint32_t changed = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        pila_pair *pair = pila_pair_at(run->task->pairs, queue->items[lane]);
        bool parted = !(overlapping >> lane & 1), sensor = pair->flags & PAIR_SENSOR;
        pila_pair_flag(pair, PAIR_PARTED, parted);
        *budget_at(run, queue->places[lane]) = sensor ? fabsf(separations[lane]) : budgets[lane];
        if (parted || (sensor && (separations[lane] < 0) != !!(pair->flags & PAIR_REPORTED)))
            changed |= 1u << lane;
        else if (!sensor && close >> lane & 1 &&
                 queue_add(&run->manifold_queues[routine], queue_at(queue, lane)))
            run_manifolds(run, routine, &run->manifold_queues[routine]);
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
        run_manifolds(run, how.routine, &run->manifold_queues[how.routine]);
    }
}

static void drain(narrow_run *run) {
    for (uint32_t routine = 0; routine < ROUTINES; routine++) {
        if (run->distance_queues[routine].count) run_distances(run, routine);
        if (run->manifold_queues[routine].count)
            run_manifolds(run, routine, &run->manifold_queues[routine]);
    }
    atomic_fetch_add_explicit(&run->task->measured, run->measured, memory_order_relaxed);
    atomic_fetch_add_explicit(&run->task->made, run->made, memory_order_relaxed);
}

/* A pair is due if another step like the last could bring it within the margin. */
static void update_non_touching(void *context, uint32_t first, uint32_t end, int worker) {
    pila_narrow_task *task = context;
    narrow_run run;
    begin_run(&run, task, JOB_NON_TOUCHING);
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        pila_bundle *bundle = &task->pairs->non_touching.at[i];
        uint32_t count = min_u32(task->pairs->non_touching_count - i * BLOCK, BLOCK), due = 0;
        for (uint32_t lane = 0; lane < count; lane += LANES) {
            real moved =
                relative_motion(bundle, lane, count - lane, run.graph->store.displacements.at);
            real budget = task->spend_budgets ? spend_budget(bundle, lane, moved)
                                              : load(bundle->budget + lane);
            due |= live_bits(at_most(budget, moved), count - lane) << lane;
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

/* Where bodies slide, whole bundles are remade in every step. If the next constraints fill the
 * lanes of one, and share a routine, they pass the pairs that wait, and so their manifolds need not
 * be moved lane by lane. */
static bool remake_in_place(narrow_run *run, const uint32_t *constraints, uint32_t place) {
    const pila_body_info *infos = run->graph->store.infos.at;
    uint32_t routines = 0;
    if (pila_graph_constraint(run->graph, constraints[LANES - 1])->place != place + LANES - 1)
        return false;
    pair_queue queue;
    queue.count = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const pila_constraint *constraint = pila_graph_constraint(run->graph, constraints[lane]);
        uint32_t a = constraint->link.bodies[0], b = constraint->link.bodies[1];
        pairing how = pairing_of(infos[a].kind, infos[b].kind);
        routines |= 1u << how.routine;
        queue_add(&queue, (queued_pair){constraints[lane], constraint->place, how.flipped ? b : a,
                                        how.flipped ? a : b, how.flipped});
    }
    if (routines & (routines - 1)) return false;
    for (uint32_t lane = 0; lane < LANES; lane++)
        pila_graph_constraint(run->graph, constraints[lane])->stale = false;
    run_manifolds(run, lowest_bit(routines), &queue);
    return true;
}

static void make_manifolds(void *context, uint32_t first, uint32_t end, int worker) {
    pila_narrow_task *task = context;
    narrow_run run;
    begin_run(&run, task, task->changed ? JOB_REMAKE : JOB_BEGIN);
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        pila_constraint *constraint = pila_graph_constraint(run.graph, task->constraints[i]);
        if (i + BLOCK < end)
            prefetch(pila_graph_constraint(run.graph, task->constraints[i + BLOCK]));
        if (constraint->place % LANES == 0 && i + LANES <= end &&
            remake_in_place(&run, task->constraints + i, constraint->place)) {
            i += LANES - 1;
            continue;
        }
        constraint->stale = false;
        enqueue(&run, task->constraints[i], constraint->place, constraint->link.bodies[0],
                constraint->link.bodies[1], false);
    }
    drain(&run);
}

const pila_collide_kernels KERNEL_UNIT(narrow_phase) = {update_non_touching, make_manifolds};
