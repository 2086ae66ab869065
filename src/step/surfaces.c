/* Colliding the pairs with a surface that are due. This is planning, so it changes no contact: it
 * lists what is to become of each, and the commit does that. */
#include "collide/near_parts.h"
#include "collide/patch_record.h"
#include "step/contacts.h"
#include "step/stages.h"
#include "world/manifolds.h"
#include "world/riders.h"

enum { SURFACE_GRAIN = 16 };

/* A body with nothing in reach may move this share of its extent, and so many steps, unwatched. */
#define CLEARANCE_SHARE 0.25f
#define CLEARANCE_STEPS 2.0f

/* A manifold is handed on to a patch whose normal is within this cosine of its own. */
#define SIMILAR_NORMAL 0.5f

/* The pairs of a body that has more are not looked through for each of its parts. */
enum { MAX_COUNTED_PAIRS = 64 };

typedef struct surface_run {
    pila_world *world;
    rider_context context;
    _Atomic uint32_t count; /* of changes, which may pass the room for them */
} surface_run;

/* The children that one rider has. */
typedef struct old_contacts {
    uint32_t parent,
        before; /* the second is the last of them, or the pair that they would follow */
    uint16_t part;
    uint32_t count, pairs[MAX_PATCHES];
    const float *manifolds[MAX_PATCHES];
    vec normals[MAX_PATCHES], anchors[MAX_PATCHES];
    vec offset; /* of the part from its body's centre */
    float thickness;
} old_contacts;

typedef struct rider_group {
    surface_run *run;
    pila_pairs *pairs;
    uint32_t count;
    old_contacts old[GROUP_RIDERS];
    rider riders[GROUP_RIDERS];
} rider_group;

static float *budget_of(const pila_pairs *pairs, uint32_t parent) {
    return pila_bundles_budget(&pairs->non_touching, pila_pair_at(pairs, parent)->place);
}

/* Returns the room for its record, or NULL if there is none. */
static patch_record *list_change(surface_run *run, pila_patch_change change) {
    pila_step_scratch *scratch = &run->world->scratch;
    uint32_t place = atomic_fetch_add_explicit(&run->count, 1, memory_order_relaxed);
    if (place >= min_u32(scratch->patch_changes.capacity, scratch->patches.capacity)) return NULL;
    scratch->patch_changes.at[place] = change;
    return (patch_record *)scratch->patches.at + place;
}

static void list_end_of(surface_run *run, uint32_t child) {
    list_change(run, (pila_patch_change){child, .row_class = ROW_CLASSES, .moves = true});
}

static void write_patch(patch_record *record, const rider *own, const patch *from) {
    const pila_surface *surface = own->view.surface;
    const pila_material *material = surface_material(surface, from->points[0].place);
    *record = (patch_record){.friction = material ? material->friction : -1,
                             .restitution = material ? material->restitution : -1};
    vec normal = from_basis(own->ground_axes, from->normal);
    clear_points(&record->found, vec_negate(normal));
    for (uint32_t i = 0; i < from->count; i++) {
        const rider_point *point = &from->points[i];
        set_point(&record->found, (int)i, true,
                  vec_sub_scaled(from_basis(own->ground_axes, point->core), normal,
                                 own->shape.box.radius + point->separation),
                  point->separation);
    }
#if AXES == 2
    record->way = vec_negate(vec_left(normal));
    if (!surface->two_sided) return;
    triangle segment = triangle_at(surface, from->points[0].place);
    record->way = vec_scale(record->way, sign_of(vec_dot(triangle_area(&segment), from->normal)));
#endif
}

/* Takes the old contact that is most like a patch, so that its forces go on. Returns NONE if none
 * is. */
static uint32_t take_old_contact(old_contacts *old, const rider *own, const patch *made) {
    vec normal = from_basis(own->ground_axes, made->normal),
        point = from_basis(own->ground_axes, made->points[0].core);
    uint32_t best = NONE;
    float highest = -INFINITY, scale = 0.05f / greatest_extent(own->shape.box);
    for (uint32_t i = 0; i < old->count; i++) {
        float cosine = vec_dot(normal, old->normals[i]),
              score = cosine - scale * vec_length(vec_sub(point, old->anchors[i]));
        if (old->pairs[i] == NONE || cosine < SIMILAR_NORMAL || score <= highest) continue;
        highest = score;
        best = i;
    }
    if (best == NONE) return NONE;
    uint32_t child = old->pairs[best];
    old->pairs[best] = NONE;
    return child;
}

static void list_changes(rider_group *group, rider *own, old_contacts *old) {
    const pila_graph *graph = &group->run->world->state.graph;
    patch patches[MAX_PATCHES];
    uint32_t count = PILA_N(rider_patches)(own, patches);
    for (uint32_t i = 0; i < count; i++) {
        /* As in narrow_phase.c, only a ball's contacts have the smaller row in 2D. */
        bool face = patches[i].count > 1 || (AXES == 2 && own->record.extent > 0);
        pila_patch_change change = {take_old_contact(old, own, &patches[i]),
                                    old->before,
                                    patches[i].points[0].place,
                                    old->part,
                                    face ? ROW_FACE : ROW_POINT,
                                    .rank = i % 8};
        change.moves =
            change.pair != NONE &&
            pila_graph_constraint(graph, pila_pair_at(group->pairs, change.pair)->constraint)
                    ->row_class != change.row_class;
        patch_record *record = list_change(group->run, change);
        if (record) write_patch(record, own, &patches[i]);
    }
    for (uint32_t i = 0; i < old->count; i++)
        if (old->pairs[i] != NONE) list_end_of(group->run, old->pairs[i]);
    float *budget = budget_of(group->pairs, old->parent);
    *budget = real_min(own->budget, *budget);
}

static void prefetch_manifold(const float *stored) {
    prefetch(MANIFOLD_FIELD(stored, cached.separations));
    UNROLL
    for (size_t axis = 0; axis < AXES; axis++) {
        prefetch(MANIFOLD_FIELD(stored, geometry.normal) + axis * BLOCK);
        prefetch(MANIFOLD_FIELD(stored, geometry.anchor_b) + axis * BLOCK);
    }
}

/* A thin rider that is pressed in may have its centre behind the surface. So its eye is kept the
 * margin in front of each contact that it has. */
static void read_old_contact(rider *own, old_contacts *old, uint32_t index) {
    manifold held = manifold_load(old->manifolds[index]);
    old->normals[index] = held.geometry.normal;
    old->anchors[index] = vec_sub(held.geometry.anchor_b, old->offset);

    float wanted = own->record.margin - held.cached.separations[0];
    if (old->thickness >= wanted) return;
    vec normal = into_basis(own->ground_axes, held.geometry.normal);
    float height = PILA_N(shape_type_of)(own->shape.kind)
                       ->support(&own->shape, into_basis(own->record.axes, vec_negate(normal))) +
                   vec_dot(own->record.eye, normal);
    own->record.eye = vec_add_scaled(own->record.eye, normal, real_max(wanted - height, 0));
}

static void finish_group(rider_group *group) {
    for (old_contacts *old = group->old; old < group->old + group->count; old++)
        for (uint32_t i = 0; i < old->count; i++)
            prefetch_manifold(
                old->manifolds[i] = stored_manifold(
                    group->run->world, pila_pair_at(group->pairs, old->pairs[i])->constraint));
    for (uint32_t i = 0; i < group->count; i++) {
        for (uint32_t k = 0; k < group->old[i].count; k++)
            read_old_contact(&group->riders[i], &group->old[i], k);
        PILA_N(rider_search)(&group->riders[i]);
    }
    PILA_N(riders_finish)(group->riders, group->count);
    for (uint32_t i = 0; i < group->count; i++)
        list_changes(group, &group->riders[i], &group->old[i]);
    group->count = 0;
}

/* Ends the children after `last` whose parts come before this one. Returns the last that it passed.
 */
static uint32_t end_children_before(const rider_group *group, uint32_t last, uint32_t part) {
    for (uint32_t next; (next = pila_pair_next_child(group->pairs, last)) != NONE &&
                        pila_pair_at(group->pairs, next)->parts[1] < part;
         last = next)
        list_end_of(group->run, next);
    return last;
}

static uint32_t count_surfaces(const pila_pairs *pairs, uint32_t id) {
    uint32_t count = 0;
    for (pila_edge edge = pila_edges_of(&pairs->edges, id); pila_pairs_next_whole(pairs, &edge);)
        count += !!(pila_pair_at(pairs, edge.index)->flags & PAIR_SURFACE);
    return count;
}

static uint32_t add_rider(rider_group *group, uint32_t parent, uint32_t last,
                          const surface_passage *passage, uint32_t part) {
    const pila_world *world = group->run->world;
    const uint32_t *bodies = pila_pair_at(group->pairs, parent)->link.bodies;
    if (group->count == GROUP_RIDERS) finish_group(group);
    rider *own = &group->riders[group->count];
    old_contacts *old = &group->old[group->count++];
    standing_piece shape = standing(passage->other, part);
    PILA_N(rider_begin)(own, &group->run->context, bodies[0], bodies[1], &shape);
    own->is_lone_rod = is_rod(own->shape.box) &&
                       pila_edges_degree(&group->pairs->edges, bodies[1]) <= MAX_COUNTED_PAIRS &&
                       count_surfaces(group->pairs, bodies[1]) == 1;
    const body_transform *ground = passage->ground->transform;
    vec velocity = vec_sub(own->frame.velocity.linear,
                           motion_at(ground->velocity, offset_between(ground, &own->frame)));
    own->record.travel = into_basis(own->ground_axes,
                                    vec_scale(velocity, (float)world->state.settings.step_seconds));

    old->parent = parent;
    old->part = (uint16_t)part;
    old->count = 0;
    old->offset = offset_between(shape.body, &own->frame);
    old->thickness = shape.part.record.thickness;
    last = end_children_before(group, last, part);
    for (uint32_t next; (next = pila_pair_next_child(group->pairs, last)) != NONE &&
                        pila_pair_at(group->pairs, next)->parts[1] == part;
         last = next) {
        ASSERT(old->count < MAX_PATCHES);
        old->pairs[old->count++] = next;
        prefetch(&pila_graph_constraint(&world->state.graph,
                                        pila_pair_at(group->pairs, next)->constraint)
                      ->place);
    }
    return old->before = last;
}

static void collide_pair(rider_group *group, uint32_t parent) {
    const pila_world *world = group->run->world;
    pila_pair *pair = pila_pair_at(group->pairs, parent);
    solid a = solid_of(&world->state.graph.store, pair->link.bodies[0]),
          b = solid_of(&world->state.graph.store, pair->link.bodies[1]);
    surface_passage passage = {world->kernels->surfaces, surface_of(&a) ? &a : &b,
                               surface_of(&a) ? &b : &a, .reach = 0};
    const body_transform *ground = passage.ground->transform, *body = passage.other->transform;
    float seconds = (float)world->state.settings.step_seconds,
          extent = greatest_extent(body->shape), margin = contact_margin(body->shape, world->metre);
    passage.travel = vec_scale(
        vec_sub(body->velocity.linear, motion_at(ground->velocity, offset_between(ground, body))),
        seconds);

    float *budget = budget_of(group->pairs, parent);
    if (pair->flags & PAIR_OVERLAPS) pila_pair_flag(pair, PAIR_OVERLAPS, false);
    if (pila_pair_next_child(group->pairs, parent) == NONE) {
        *budget = CLEARANCE_SHARE * extent +
                  real_min(CLEARANCE_STEPS * vec_length(passage.travel), extent);
        passage.reach = margin + *budget;
        if (!PILA_N(surface_is_near)(&passage)) return;
    }
    if (pair->flags & PAIR_SENSOR) {
        pila_pair_flag(pair, PAIR_OVERLAPS,
                       PILA_N(solids_within)(passage.kernels, &a, &b, 0, world->metre));
        *budget = TOUCHING_DISTANCE * world->metre;
        return;
    }
    *budget = margin;
    passage.reach =
        2 * margin +
        seconds * spin_length(spin_sub(body->velocity.angular, ground->velocity.angular)) * extent;
    uint32_t last = parent;
    for (near_parts walk = near_parts_of(&passage); PILA_N(next_near_part)(&walk);)
        last = add_rider(group, parent, last, &passage, walk.part);
    end_children_before(group, last, NONE);
}

/* A search is likely to end where the last did. */
static void prefetch_last_triangle(const pila_store *store, const pila_pair *child) {
    solid ground = solid_of(store, child->link.bodies[0]);
    const pila_surface *surface = surface_of(&ground);
    if (!surface || !surface->blocks || !(child->flags & PAIR_CONTACT)) return;
    uint32_t leaf = pila_pair_part(child, 0) / BLOCK;
    prefetch_record(surface->blocks[leaf].columns[0], 0, sizeof(triangle_block) / sizeof(float));
    if (surface->tree.levels)
        prefetch_record(surface->tree.boxes,
                        surface->tree.starts[surface->tree.levels - 1] + leaf / BLOCK, NODE_FLOATS);
}

/* Each record leads to the next, so they are asked for some pairs apart: the pair, its body and
 * first child, and what those name. */
static void prefetch_pairs(const pila_world *world, const uint32_t *parents, uint32_t count) {
    enum { LATER = 12, SOON = 8, NEXT = 4 };
    const pila_pairs *pairs = &world->state.pairs;
    const pila_store *store = &world->state.graph.store;
    if (count <= LATER) return;
    pila_edges_prefetch(&pairs->edges, parents[LATER]);
    const pila_link *link = &pila_pair_at(pairs, parents[SOON])->link;
    prefetch_record(store->colliders.at, link->bodies[1], FLOATS(collider));
    prefetch(&store->infos.at[link->bodies[1]]);
    prefetch(budget_of(pairs, parents[SOON]));
    if (link->next[1] != NONE) pila_edges_prefetch(&pairs->edges, link->next[1] / 2);

    const pila_extra *extra =
        solid_of(store, pila_pair_at(pairs, parents[NEXT])->link.bodies[1]).extra;
    if (extra) prefetch_bytes(extra, sizeof *extra);
    uint32_t index = pila_pair_next_child(pairs, parents[NEXT]);
    if (index == NONE) return;
    const pila_pair *child = pila_pair_at(pairs, index);
    if (child->link.next[1] != NONE) pila_edges_prefetch(&pairs->edges, child->link.next[1] / 2);
    prefetch_last_triangle(store, child);
}

static void collide_pairs(void *context, uint32_t first, uint32_t end, int worker) {
    rider_group group;
    group.run = context;
    group.pairs = &group.run->world->state.pairs;
    group.count = 0;
    (void)worker;
    const uint32_t *parents = group.run->world->scratch.parents.at;
    for (uint32_t i = first; i < end; i++) {
        prefetch_pairs(group.run->world, parents + i, end - i);
        collide_pair(&group, parents[i]);
    }
    finish_group(&group);
}

/* Lists the pairs in `scratch.parents`. One that has parted goes, once its contacts have ended. */
static bool list_due_pairs(pila_world *world) {
    const pila_pairs *pairs = &world->state.pairs;
    const pila_indices *changed = &world->scratch.changed.items;
    pila_indices *due = &world->scratch.parents;
    due->count = 0;
    if (!pila_array_reserve(&world->memory, &due->raw, pairs->parent_count)) return false;
    for (uint32_t i = 0; i < changed->count; i++) {
        unsigned flags = pila_pair_at(pairs, changed->at[i])->flags;
        if (flags & PAIR_SURFACE &&
            (!(flags & PAIR_PARTED) || pila_pair_next_child(pairs, changed->at[i]) != NONE))
            pila_indices_push(due, changed->at[i]);
    }
    return true;
}

/* If the changes do not fit, it is all done again with room for them. */
bool PILA_N(collide_surfaces)(pila_world *world) {
    pila_step_scratch *scratch = &world->scratch;
    if (!list_due_pairs(world)) return false;
    surface_run run = {world, rider_context_of(world), 2 * scratch->parents.count};
    do {
        uint32_t room = atomic_exchange(&run.count, 0);
        if (!pila_array_reserve(&world->memory, &scratch->patch_changes.raw, room) ||
            !pila_array_reserve(&world->memory, &scratch->patches.raw, room))
            return false;
        pila_workers_share(&world->workers, scratch->parents.count, SURFACE_GRAIN, collide_pairs,
                           &run);
    } while (run.count > min_u32(scratch->patch_changes.capacity, scratch->patches.capacity));
    scratch->patch_changes.count = run.count;
    return true;
}
