/* From patches on surfaces to their manifolds, a patch to a lane. The rider is the first shape. */
#ifndef PILA_COLLIDE_PATCH_MANIFOLDS_H
#define PILA_COLLIDE_PATCH_MANIFOLDS_H

#include "collide/kernels.h"
#include "collide/part_manifolds.h"
#include "collide/patch_record.h"
#include "collide/replace.h"

/* A contact that has just begun has a record of zeros, and inherits nothing from it. */
static void run_patches(const pila_patch_task *task, pair_queue *queue) {
    uint32_t count = queue_close(queue);
    float *manifolds = task->graph->records.at;
    placed_pairs pairs;
    patch_record patch;
    place_pairs(&pairs, &task->graph->store, queue, true, 0, task->metre);
    gather(&patch, places_at(task->records, FLOATS(patch_record), queue->items));

    mask of_body = below(patch.friction, zero());
    pairs.second.friction = real_select(of_body, pairs.second.friction, patch.friction);
    pairs.second.restitution = real_select(of_body, pairs.second.restitution, patch.restitution);
#if AXES == 2
    vec *belt = &pairs.parts[1].surface.velocity;
    *belt = vec_scale(patch.way, into_basis(basis_of(pairs.second.transform.rotation), *belt).x);
#endif

    manifold made;
    pairs.shapes.offset = offset_between(&pairs.first.transform, &pairs.second.transform);
    make_manifold(&made, &patch.found, &pairs.shapes, basis_of(rotor_identity()), vec_zero(),
                  everywhere());
    made.budget = zero();
    finish_part_manifolds(&made, &pairs, queue, manifolds);
    mix_materials(&made.geometry, &pairs.first, &pairs.second);
    made.geometry.push_share = one();
    replace_manifolds(manifolds, queue, count, first_bits(count), &made, true);
}

enum { CHANGES_AHEAD = 24 };

/* The pair, then its constraint and its rider, and then its manifold. */
INLINE void prefetch_change(const pila_patch_task *task, const pila_patch_change *now) {
    const pila_patch_change *later = now + CHANGES_AHEAD, *soon = now + 2 * CHANGES_AHEAD / 3,
                            *next = now + CHANGES_AHEAD / 3;
    const pila_graph *graph = task->graph;
    if (later->row_class != ROW_CLASSES) pila_edges_prefetch(&task->pairs->edges, later->pair);
    if (soon->row_class != ROW_CLASSES) {
        const pila_pair *pair = pila_pair_at(task->pairs, soon->pair);
        prefetch(&pila_graph_constraint(graph, pair->constraint)->place);
        prefetch_record(graph->store.colliders.at, pair->link.bodies[1], FLOATS(collider));
    }
    if (next->row_class == ROW_CLASSES) return;
    uint32_t place =
        pila_graph_constraint(graph, pila_pair_at(task->pairs, next->pair)->constraint)->place;
    prefetch(pila_bundles_budget(&graph->bundles, place));
    prefetch_columns(manifold_at(graph->records.at, place), FLOATS(manifold));
}

static void make_patch_manifolds(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_patch_task *task = context;
    pair_queue queue;
    queue.count = 0;
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        const pila_patch_change *change = &task->changes[i];
        if (i + CHANGES_AHEAD < end) prefetch_change(task, change);
        if (change->row_class == ROW_CLASSES) continue;
        pila_pair *pair = pila_pair_at(task->pairs, change->pair);
        uint32_t place = pila_graph_constraint(task->graph, pair->constraint)->place;
        pair->parts[0] = (uint16_t)change->place;
        pair->high_part = (uint16_t)(change->place >> 16);
        *pila_bundles_budget(&task->graph->bundles, place) = MAX_STORED;
        if (queue_add(&queue, (queued_pair){i, place, pair->link.bodies[1], pair->link.bodies[0], 1,
                                            change->part}))
            run_patches(task, &queue);
    }
    if (queue.count) run_patches(task, &queue);
}

#endif
