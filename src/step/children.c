/* The children of a pair with a compound: one for each two parts that could come within the margin
 * before the parent's motion budget is spent. Those of a pair with a surface are made here too. */
#include "collide/near_parts.h"
#include "step/contacts.h"
#include "step/stages.h"

/* The budget is this share of the smaller body's greatest extent, up to the maximum in metres, and
 * then so many steps' motion, up to that extent. */
#define CHILD_PADDING_SHARE 0.125f
#define MAX_CHILD_PADDING 0.1f
#define CHILD_PADDING_STEPS 2.0f

/* The search and the children come in the same order, so they are merged as it goes. */
typedef struct merging {
    pila_call *call;
    pila_world *world;
    uint32_t max_pairs;
    uint32_t last; /* the parent, or the last child that stays */
    bool b_first;
} merging;

static bool is_busy(const pila_pair *child) {
    return child->flags & (PAIR_CONTACT | PAIR_BEGINS | PAIR_REPORTED);
}

/* Drops the idle children that come before this place in the order. Returns whether the next one is
 * at it. */
static bool drop_children_before(merging *merge, uint64_t order) {
    pila_state *state = &merge->world->state;
    for (uint32_t index; (index = pila_pair_next_child(&state->pairs, merge->last)) != NONE;) {
        const pila_pair *child = pila_pair_at(&state->pairs, index);
        uint32_t own = part_order(merge->b_first, child->parts[0], child->parts[1]);
        if (own > order) break;
        if (own == order || is_busy(child))
            merge->last = index;
        else
            pila_pair_destroy(&state->pairs, &state->graph, index);
        if (own == order) return true;
    }
    return false;
}

/* Makes room for a child, and in a list for its index. */
static bool reserve_child(pila_call *call, pila_world *world, uint32_t max_pairs,
                          pila_indices *list) {
    pila_pairs *pairs = &world->state.pairs;
    if (pairs->edges.count >= max_pairs)
        return pila_fail(call, PILA_ERROR_LIMIT,
                         "more than %u pairs of bodies and parts touch or nearly do, which passes "
                         "settings.max_contacts",
                         (unsigned)max_pairs);
    return pila_check_memory(call, pila_edges_reserve(&pairs->edges, &world->memory, 1) &&
                                       pila_non_touching_reserve(pairs, &world->memory, 1) &&
                                       pila_array_reserve_more(&world->memory, &list->raw, 1));
}

static bool keep_child(void *context, uint32_t part_a, uint32_t part_b) {
    merging *merge = context;
    pila_world *world = merge->world;
    pila_pairs *pairs = &world->state.pairs;
    if (drop_children_before(merge, part_order(merge->b_first, part_a, part_b))) return true;
    if (!reserve_child(merge->call, world, merge->max_pairs, &world->scratch.children))
        return false;
    merge->last =
        pila_pair_create_child(pairs, &world->state.graph.store, merge->last, part_a, part_b);
    pila_indices_push(&world->scratch.children, merge->last);
    return true;
}

static void set_budget(pila_pairs *pairs, uint32_t index, float budget) {
    *pila_bundles_budget(&pairs->non_touching, pila_pair_at(pairs, index)->place) = budget;
}

/* A parent that has parted waits for its children's touches to end. */
static void keep_if_busy(pila_pairs *pairs, uint32_t parent) {
    for (uint32_t index = parent; (index = pila_pair_next_child(pairs, index)) != NONE;) {
        if (!is_busy(pila_pair_at(pairs, index))) continue;
        pila_pair_flag(pila_pair_at(pairs, parent), PAIR_PARTED, false);
        set_budget(pairs, parent, 0);
        return;
    }
}

static bool choose_for(merging merge) {
    pila_state *state = &merge.world->state;
    uint32_t parent = merge.last;
    const uint32_t *bodies = pila_pair_at(&state->pairs, parent)->link.bodies;
    solid a = solid_of(&state->graph.store, bodies[0]),
          b = solid_of(&state->graph.store, bodies[1]);
    float metre = merge.world->metre, seconds = (float)state->settings.step_seconds;
    const body_transform *of_a = a.transform, *of_b = b.transform;
    vec displacement = vec_scale(vec_sub(of_b->velocity.linear, of_a->velocity.linear), seconds);
    float arc = seconds * (spin_length(of_a->velocity.angular) * vec_length(of_a->shape.half) +
                           spin_length(of_b->velocity.angular) * vec_length(of_b->shape.half));
    float extent = real_min(greatest_extent(of_a->shape), greatest_extent(of_b->shape));
    float budget = real_min(CHILD_PADDING_SHARE * extent, MAX_CHILD_PADDING * metre) +
                   real_min(CHILD_PADDING_STEPS * (vec_length(displacement) + arc), extent);
    float margin = real_min(contact_margin(of_a->shape, metre), contact_margin(of_b->shape, metre));
    if (vec_length(displacement) <= budget) displacement = vec_zero();

    merge.b_first = b_leads(&a, &b);
    if (!PILA_N(visit_near_parts)(&a, &b, budget + margin, displacement, keep_child, &merge))
        return false;
    drop_children_before(&merge, UINT64_MAX);
    set_budget(&state->pairs, parent, budget);
    return true;
}

/* In order of ids, so that whether and where the limit stops it depends on no list's order. */
static bool choose_for_compounds(pila_call *call, pila_world *world, uint32_t max_pairs) {
    const pila_keyed_list *due = &world->scratch.keyed;
    if (!pila_check_memory(
            call, pila_contacts_key_changed(world, PAIR_PARENT, PAIR_PARTED | PAIR_SURFACE)))
        return false;
    if (due->count) pila_sort(due->at, world->scratch.spare.at, due->count);
    for (uint32_t i = 0; i < due->count; i++)
        if (!choose_for((merging){call, world, max_pairs, due->at[i].value, false})) return false;
    return true;
}

/* Each new patch on a surface gets a child that is about to begin. Those of one parent were listed
 * in order, and may all follow one pair, so the last is made first. */
static bool create_patch_children(pila_call *call, pila_world *world, uint32_t max_pairs) {
    pila_pairs *pairs = &world->state.pairs;
    pila_indices *changed = &world->scratch.changed.items;
    for (uint32_t i = world->scratch.patch_changes.count; i-- > 0;) {
        pila_patch_change *change = &world->scratch.patch_changes.at[i];
        if (change->pair != NONE) continue;
        if (!reserve_child(call, world, max_pairs, changed)) return false;
        change->pair = pila_pair_create_child(pairs, &world->state.graph.store, change->before,
                                              change->rank, change->part);
        pila_pair_at(pairs, change->pair)->row_class = change->row_class;
        pila_pair_flag(pila_pair_at(pairs, change->pair), PAIR_BEGINS, true);
        pila_indices_push(changed, change->pair);
    }
    return true;
}

bool PILA_N(choose_children)(pila_call *call, pila_world *world, uint32_t max_pairs) {
    pila_pairs *pairs = &world->state.pairs;
    const pila_indices *changed = &world->scratch.changed.items;
    world->scratch.patch_changes.count = 0;
    if (pairs->parent_count == 0) return true;
    world->scratch.children.count = 0;
    if (!choose_for_compounds(call, world, max_pairs)) return false;
    if (!pila_check_memory(call, pila_contacts_measure(world, &world->scratch.children)))
        return false;
    if (pairs->surface_count && !(pila_check_memory(call, PILA_N(collide_surfaces)(world)) &&
                                  create_patch_children(call, world, max_pairs)))
        return false;
    for (uint32_t i = 0; i < changed->count; i++)
        if (pila_pair_at(pairs, changed->at[i])->flags & PAIR_PARTED)
            keep_if_busy(pairs, changed->at[i]);
    return true;
}
