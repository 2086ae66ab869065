/* The last stage: what the contacts that report events did in this step. */
#include "step/stages.h"
#include "world/events.h"
#include "world/handles.h"
#include "world/manifolds.h"

static void report_hit(pila_world *world, const pila_pair *pair, const manifold *contact) {
    uint32_t a = pair->link.bodies[0], b = pair->link.bodies[1];
    float speed = contact->cached.approach_speed, impulse = sum_of_points(contact->cached.impulses);
    bool wanted =
        (pila_world_info(world, a)->reports | pila_world_info(world, b)->reports) & PILA_REPORT_HIT;
    if (!wanted || impulse <= 0 || speed <= world->state.settings.min_hit_speed * world->metre)
        return;
    *(PILA_N(hit) *)pila_array_item(&world->log.hits, world->log.hits.count++) = (PILA_N(hit)){
        .step = world->state.steps + 1,
        .a = pila_handle_of(world, a),
        .b = pila_handle_of(world, b),
        .user_a = pila_world_details(world, a)->user,
        .user_b = pila_world_details(world, b)->user,
        .point =
            vec_out(vec_add(collider_of(world, b)->transform.position, contact->geometry.anchor_b)),
        .normal = vec_out(contact->geometry.normal),
        .speed = speed,
        .impulse = impulse};
}

void PILA_N(report_contacts)(pila_world *world) {
    const pila_indices *reporting = pila_shared_close(&world->scratch.reporting);
    uint32_t first_hit = world->log.hits.count;
    for (uint32_t i = 0; i < reporting->count; i++) {
        pila_pair *pair =
            pila_pair_at(&world->state.pairs,
                         pila_graph_constraint(&world->state.graph, reporting->at[i])->owner);
        manifold contact = manifold_load(stored_manifold(world, reporting->at[i]));
        pila_events_note_pair(
            world, pair, manifold_touches(&contact, pair->flags & PAIR_REPORTED, world->metre));
        report_hit(world, pair, &contact);
    }
    pila_events_publish(&world->log, first_hit);
}
