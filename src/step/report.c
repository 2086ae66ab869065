/* The last stage: what the contacts that report events did in this step. */
#include "step/stages.h"
#include "world/events.h"
#include "world/handles.h"
#include "world/manifolds.h"

/* The fastest of the hits between two bodies, with the impulse of them all. */
typedef struct pair_hit {
    uint32_t pair; /* NONE if there is none */
    float speed, impulse;
} pair_hit;

static void add_hit(const pila_world *world, pair_hit *hit, uint32_t index) {
    const pila_pair *pair = pila_pair_at(&world->state.pairs, index);
    if (!(pair->flags & PAIR_CONTACT) ||
        pila_graph_node(&world->state.graph, pair->link.bodies[1])->tile == STILL_TILE)
        return;
    manifold contact = manifold_load(stored_manifold(world, pair->constraint));
    float speed = contact.cached.approach_speed, impulse = sum_of_points(contact.cached.impulses);
    if (impulse <= 0 || speed <= world->state.settings.min_hit_speed * world->metre) return;
    *hit = (pair_hit){speed > hit->speed ? index : hit->pair, real_max(speed, hit->speed),
                      hit->impulse + impulse};
}

static void report_hit(pila_world *world, pair_hit hit) {
    if (hit.pair == NONE) return;
    const pila_pair *pair = pila_pair_at(&world->state.pairs, hit.pair);
    uint32_t a = pair->link.bodies[0], b = pair->link.bodies[1];
    if (!((pila_world_info(world, a)->reports | pila_world_info(world, b)->reports) &
          PILA_REPORT_HIT))
        return;
    manifold contact = manifold_load(stored_manifold(world, pair->constraint));
    *(PILA_N(hit) *)pila_array_item(&world->log.hits, world->log.hits.count++) = (PILA_N(hit)){
        .step = world->state.steps + 1,
        .a = pila_handle_of(world, a),
        .b = pila_handle_of(world, b),
        .user_a = pila_world_details(world, a)->user,
        .user_b = pila_world_details(world, b)->user,
        .point =
            vec_out(vec_add(collider_of(world, b)->transform.position, contact.geometry.anchor_b)),
        .normal = vec_out(contact.geometry.normal),
        .speed = hit.speed,
        .impulse = hit.impulse,
        .part_a = public_part_of(world, pair, 0),
        .part_b = public_part_of(world, pair, 1)};
}

static void report_contact(pila_world *world, uint32_t constraint) {
    uint32_t index = pila_graph_constraint(&world->state.graph, constraint)->owner;
    unsigned flags = pila_pair_at(&world->state.pairs, index)->flags;
    manifold contact = manifold_load(stored_manifold(world, constraint));
    pila_events_note_pair(world, index,
                          manifold_touches(&contact, flags & PAIR_REPORTED, world->metre));
    if (contact.cached.approach_speed <= world->state.settings.min_hit_speed * world->metre) return;
    if (flags & PAIR_CHILD) {
        pila_pair_list_parent(&world->state.pairs, index, &world->scratch.parents);
    } else {
        pair_hit hit = {.pair = NONE};
        add_hit(world, &hit, index);
        report_hit(world, hit);
    }
}

/* Two bodies touch while any of their parts do. */
static void report_parent(pila_world *world, uint32_t parent) {
    const pila_pairs *pairs = &world->state.pairs;
    pair_hit hit = {.pair = NONE};
    bool together = false;
    pila_pair_mark_children(pairs, parent, false);
    for (uint32_t child = parent; (child = pila_pair_next_child(pairs, child)) != NONE;) {
        together |= !!(pila_pair_at(pairs, child)->flags & PAIR_REPORTED);
        add_hit(world, &hit, child);
    }
    pila_events_note_pair(world, parent, together);
    report_hit(world, hit);
}

void PILA_N(report_contacts)(pila_world *world) {
    const pila_indices *reporting = pila_shared_close(&world->scratch.reporting),
                       *parents = &world->scratch.parents;
    uint32_t first_hit = world->log.hits.count;
    for (uint32_t i = 0; i < reporting->count; i++) report_contact(world, reporting->at[i]);
    for (uint32_t i = 0; i < parents->count; i++) report_parent(world, parents->at[i]);
    pila_events_publish(&world->log, first_hit);
}
