/* The narrow phase. Pairs that are due wait in one queue for each routine, and a full queue runs a
 * pair to a lane. A non-touching pair first has only its distance taken. */
#include "bodies/bounds.h"
#include "collide/deep_overlap.h"
#include "collide/kernels.h"
#include "collide/meeting.h"
#include "collide/part_manifolds.h"
#include "collide/patch_manifolds.h"
#include "collide/replace.h"
#include "contacts/motion_budget.h"

typedef enum narrow_job { JOB_NON_TOUCHING, JOB_REMAKE, JOB_BEGIN } narrow_job;

typedef struct narrow_run {
    pila_narrow_task *task;
    pila_graph *graph;
    narrow_job job;
    pair_queue distance_queues[QUEUES], manifold_queues[QUEUES], parents;
    uint32_t measured, made;
} narrow_run;

static void begin_run(narrow_run *run, pila_narrow_task *task, narrow_job job) {
    run->task = task;
    run->graph = task->graph;
    run->job = job;
    run->measured = run->made = 0;
    run->parents.count = 0;
    for (uint32_t which = 0; which < QUEUES; which++)
        run->distance_queues[which].count = run->manifold_queues[which].count = 0;
}

INLINE void place_queue(placed_pairs *to, const narrow_run *run, const pair_queue *queue,
                        bool has_parts) {
    place_pairs(to, &run->graph->store, queue, has_parts, run->task->seconds, run->task->metre);
}

INLINE bounds gather_bounds(const narrow_run *run, const uint32_t *ids) {
    bounds_record record;
    gather(&record, places_at(run->graph->store.bounds.at, FLOATS(bounds_record), ids));
    return record.box;
}

/* The lanes whose padded bounds no longer overlap. */
INLINE uint32_t parted_lanes(const narrow_run *run, const pair_queue *queue) {
    return ~mask_bits(
        bounds_overlap(gather_bounds(run, queue->firsts), gather_bounds(run, queue->seconds)));
}

/* The lanes that are within the margin, or will be touching by the end of the step. */
INLINE uint32_t close_lanes(const placed_pairs *pairs, separating_axis axis) {
    return mask_bits(
        below(axis.separation,
              real_max(negate(vec_dot(pairs->displacement, axis.normal)), pairs->shapes.margin)));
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
            pila_pair *pair = pila_pair_at(run->task->pairs, queue->items[lane]);
            pair->row_class = row_class;
            pila_pair_flag(pair, PAIR_BEGINS, row_class != ROW_CLASSES);
            changed |= (uint32_t)(row_class != ROW_CLASSES) << lane;
        } else {
            pila_constraint *constraint = pila_graph_constraint(run->graph, queue->items[lane]);
            constraint->next_class = row_class;
            constraint->fresh = true;
            changed |= (uint32_t)(row_class != constraint->row_class) << lane;
        }
    }
    ASSERT(run->job != JOB_BEGIN || !changed);
    pila_shared_append(run->task->changed, queue->items, changed);
}

/* While a step plans, this only decides which pairs begin to touch, since their manifolds have no
 * place yet. */
static void run_manifolds(narrow_run *run, uint32_t which, pair_queue *queue) {
    const pair_routines *routines = routines_of_queue(which);
    uint32_t count = queue_close(queue);
    ASSERT(count <= LANES);
    placed_pairs pairs;
    shape_pair *shapes = &pairs.shapes;
    place_queue(&pairs, run, queue, queue_has_parts(which));
    if (AXES == 3 && run->job == JOB_REMAKE && routines == &KERNEL_UNIT(convex))
        hint_old_normals(&pairs, queue, run->graph->records.at);
    nudge_if_concentric(shapes, queue->firsts, queue->seconds);
    meeting met = advance_to_meeting(routines, shapes, pairs.displacement);
    contact_points found;
    routines->collide(shapes, &met.axis, &found);

    /* Corners that are close and yet give no point are collided again on the least movement. */
    real reach = real_max(shapes->margin, add(met.axis.separation, shapes->tolerance));
    mask touching = both(met.touching, below(min_of_points(found.separations), reach));
    real apart = real_select(met.touching, shapes->tolerance, sub(met.separation, shapes->margin));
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
    made.budget = pair_motion_budget(shapes);
    if (queue_has_parts(which)) finish_part_manifolds(&made, &pairs, queue, run->graph->records.at);
    mix_materials(&made.geometry, &pairs.first, &pairs.second);
    made.geometry.push_share =
        push_share_of(run->graph, queue->firsts, queue->seconds, found.separations, shapes);
    replace_manifolds(run->graph->records.at, queue, count, live_bits(touching, count), &made,
                      run->job == JOB_REMAKE);
    run->made += count;
}

static void run_distances(narrow_run *run, uint32_t which) {
    pair_queue *queue = &run->distance_queues[which];
    uint32_t count = queue_close(queue);
    ASSERT(count <= LANES);
    placed_pairs pairs;
    separating_axis found;
    place_queue(&pairs, run, queue, queue_has_parts(which));
    routines_of_queue(which)->distance(&pairs.shapes, &found);

    float separations[LANES], budgets[LANES];
    store(separations, found.separation);
    store(budgets, sub(found.separation, pairs.shapes.margin));
    uint32_t close = close_lanes(&pairs, found), apart = parted_lanes(run, queue), changed = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        pila_pair *pair = pila_pair_at(run->task->pairs, queue->items[lane]);
        /* A child goes only with its parent, or by its parent's choice. */
        bool parted = apart >> lane & 1 && !(pair->flags & PAIR_CHILD),
             sensor = pair->flags & PAIR_SENSOR;
        pila_pair_flag(pair, PAIR_PARTED, parted);
        *budget_at(run, queue->places[lane]) = sensor ? fabsf(separations[lane]) : budgets[lane];
        if (parted || (sensor && (separations[lane] < 0) != !!(pair->flags & PAIR_REPORTED)))
            changed |= 1u << lane;
        else if (!sensor && (close & ~apart) >> lane & 1 &&
                 queue_add(&run->manifold_queues[which], queue_at(queue, lane)))
            run_manifolds(run, which, &run->manifold_queues[which]);
    }
    pila_shared_append(run->task->changed, queue->items, changed);
    run->measured += count;
}

/* Lists the parents that have parted, those whose bodies' boxes are close, and those that may be
 * leaving a surface. */
static void run_parents(narrow_run *run) {
    pair_queue *queue = &run->parents;
    uint32_t count = queue_close(queue);
    ASSERT(count <= LANES);
    placed_pairs pairs;
    shape_pair *shapes = &pairs.shapes;
    separating_axis found;
    place_queue(&pairs, run, queue, false);
    all_routines[ROUTINE_BOXES]->distance(shapes, &found);
    found.separation = sub(found.separation, add(shapes->first.radius, shapes->second.radius));
    set_budgets(run, queue, count, sub(found.separation, shapes->margin));
    uint32_t apart = parted_lanes(run, queue), listed = apart | close_lanes(&pairs, found);
    for (uint32_t lane = 0; lane < count; lane++) {
        pila_pair *pair = pila_pair_at(run->task->pairs, queue->items[lane]);
        pila_pair_flag(pair, PAIR_PARTED, apart >> lane & 1);
        if (!(listed >> lane & 1) && pair->flags & PAIR_SURFACE &&
            (pair->flags & PAIR_REPORTED ||
             pila_pair_next_child(run->task->pairs, queue->items[lane]) != NONE))
            listed |= 1u << lane;
    }
    pila_shared_append(run->task->changed, queue->items, listed & first_bits(count));
    run->measured += count;
}

INLINE void prefetch_bodies(const pila_store *bodies, uint32_t a, uint32_t b) {
    prefetch_record(bodies->colliders.at, a, FLOATS(collider));
    prefetch_record(bodies->colliders.at, b, FLOATS(collider));
}

INLINE void enqueue_pair(narrow_run *run, uint32_t index, uint32_t place, uint32_t a, uint32_t b) {
    const pila_store *bodies = &run->graph->store;
    const pila_pair *pair = pila_pair_at(run->task->pairs, index);
    queued_pair queued = {index, place, a, b, 0, 0};
    if (run->task->pairs->parent_count && pair->flags & PAIR_PARENT) {
        if (queue_add(&run->parents, queued)) run_parents(run);
        return;
    }
    uint32_t which = route_pair(&queued, bodies, a, b, pair);
    if (queue_add(&run->distance_queues[which], queued)) run_distances(run, which);
}

INLINE uint32_t route_contact(queued_pair *queued, const narrow_run *run, uint32_t index) {
    const pila_constraint *constraint = pila_graph_constraint(run->graph, index);
    queued->item = index;
    queued->place = constraint->place;
    return route_pair(queued, &run->graph->store, constraint->link.bodies[0],
                      constraint->link.bodies[1],
                      pila_pair_at(run->task->pairs, constraint->owner));
}

static void drain(narrow_run *run) {
    if (run->parents.count) run_parents(run);
    for (uint32_t which = 0; which < QUEUES; which++) {
        if (run->distance_queues[which].count) run_distances(run, which);
        if (run->manifold_queues[which].count)
            run_manifolds(run, which, &run->manifold_queues[which]);
    }
    atomic_fetch_add_explicit(&run->task->measured, run->measured, memory_order_relaxed);
    atomic_fetch_add_explicit(&run->task->made, run->made, memory_order_relaxed);
}

/* A pair is due if another step like the last could bring it within the margin. Returns those of a
 * bundle, and fetches their records. */
INLINE uint32_t due_pairs(const pila_narrow_task *task, uint32_t index) {
    pila_bundle *bundle = &task->pairs->non_touching.at[index];
    uint32_t count = min_u32(task->pairs->non_touching_count - index * BLOCK, BLOCK), due = 0;
    for (uint32_t lane = 0; lane < count; lane += LANES) {
        real moved =
            relative_motion(bundle, lane, count - lane, task->graph->store.displacements.at);
        real budget =
            task->spend_budgets ? spend_budget(bundle, lane, moved) : load(bundle->budget + lane);
        due |= live_bits(at_most(budget, moved), count - lane) << lane;
    }
    for (uint32_t rest = due; rest;) {
        uint32_t lane = take_bit(&rest);
        prefetch(&pila_pair_at(task->pairs, bundle->items[lane])->flags);
        prefetch_bodies(&task->graph->store, bundle->a[lane], bundle->b[lane]);
    }
    return due;
}

/* A bundle is looked at some time before its pairs are queued, which lets their records arrive. */
static void update_non_touching(void *context, uint32_t first, uint32_t end, int worker) {
    enum { AHEAD = 8 };
    pila_narrow_task *task = context;
    const pila_bundle *bundles = task->pairs->non_touching.at;
    uint32_t due[AHEAD];
    narrow_run run;
    begin_run(&run, task, JOB_NON_TOUCHING);
    (void)worker;
    first += task->first_bundle;
    end += task->first_bundle;
    for (uint32_t i = first; i < end + AHEAD; i++) {
        if (i + AHEAD < end) prefetch_bytes(&bundles[i + AHEAD], sizeof *bundles);
        for (uint32_t rest = i >= first + AHEAD ? due[i % AHEAD] : 0; rest;) {
            const pila_bundle *bundle = &bundles[i - AHEAD];
            uint32_t lane = take_bit(&rest);
            enqueue_pair(&run, bundle->items[lane], (i - AHEAD) * BLOCK + lane, bundle->a[lane],
                         bundle->b[lane]);
        }
        if (i < end) due[i % AHEAD] = due_pairs(task, i);
    }
    drain(&run);
}

static void measure_pairs(void *context, uint32_t first, uint32_t end, int worker) {
    pila_narrow_task *task = context;
    narrow_run run;
    begin_run(&run, task, JOB_NON_TOUCHING);
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        const pila_pair *pair = pila_pair_at(task->pairs, task->items[i]);
        prefetch_bodies(&task->graph->store, pair->link.bodies[0], pair->link.bodies[1]);
        enqueue_pair(&run, task->items[i], pair->place, pair->link.bodies[0], pair->link.bodies[1]);
    }
    drain(&run);
}

/* Where bodies slide, whole bundles are remade in every step. If the next constraints fill the
 * lanes of one, and share a routine, they pass the pairs that wait, and so their manifolds need not
 * be moved lane by lane. */
static bool remake_in_place(narrow_run *run, const uint32_t *constraints, uint32_t place) {
    uint32_t routines = 0;
    if (pila_graph_constraint(run->graph, constraints[LANES - 1])->place != place + LANES - 1)
        return false;
    pair_queue queue;
    queue.count = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        queued_pair queued;
        routines |= 1u << route_contact(&queued, run, constraints[lane]);
        queue_add(&queue, queued);
    }
    if (routines & (routines - 1)) return false;
    for (uint32_t lane = 0; lane < LANES; lane++)
        pila_graph_constraint(run->graph, constraints[lane])->stale = false;
    run_manifolds(run, lowest_bit(routines), &queue);
    return true;
}

/* Of a contact that is soon to come, the bodies and the manifold; of a later one, the constraint.
 * Contacts are listed bundle by bundle, and the manifolds of a bundle share their cache lines. */
INLINE void prefetch_contacts(const narrow_run *run, const uint32_t *constraints, uint32_t count) {
    enum { SOON = BLOCK, LATER = 3 * BLOCK };
    const pila_graph *graph = run->graph;
    if (count > LATER)
        prefetch_record(graph->constraints.items.at, constraints[LATER],
                        sizeof(pila_constraint) / sizeof(float));
    if (count <= SOON) return;
    const pila_constraint *soon = pila_graph_constraint(graph, constraints[SOON]);
    prefetch_bodies(&graph->store, soon->link.bodies[0], soon->link.bodies[1]);
    if (run->task->pairs->parent_count)
        prefetch(pila_pair_at(run->task->pairs, soon->owner)->parts);
    uint32_t bundle = soon->place / BLOCK;
    if (run->job == JOB_BEGIN ||
        bundle == pila_graph_constraint(graph, constraints[SOON - 1])->place / BLOCK)
        return;
    prefetch(graph->bundles.at[bundle].budget);
    prefetch_columns(manifold_at(graph->records.at, bundle * BLOCK), FLOATS(manifold));
}

static void make_manifolds(void *context, uint32_t first, uint32_t end, int worker) {
    pila_narrow_task *task = context;
    narrow_run run;
    begin_run(&run, task, task->changed ? JOB_REMAKE : JOB_BEGIN);
    (void)worker;
    for (uint32_t i = first, queued_up_to = first; i < end; i++) {
        prefetch_contacts(&run, task->items + i, end - i);
        if (i < queued_up_to) continue;
        pila_constraint *constraint = pila_graph_constraint(run.graph, task->items[i]);
        if (constraint->place % LANES == 0 && i + LANES <= end &&
            remake_in_place(&run, task->items + i, constraint->place)) {
            queued_up_to = i + LANES;
            continue;
        }
        constraint->stale = false;
        queued_pair queued;
        uint32_t which = route_contact(&queued, &run, task->items[i]);
        if (queue_add(&run.manifold_queues[which], queued))
            run_manifolds(&run, which, &run.manifold_queues[which]);
    }
    drain(&run);
}

const pila_collide_kernels KERNEL_UNIT(narrow_phase) = {update_non_touching, measure_pairs,
                                                        make_manifolds, make_patch_manifolds};
