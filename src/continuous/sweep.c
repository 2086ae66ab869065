/* Sweeping: a body that went too far in a step for contacts to catch it is followed along its path.
 *
 * If it went well into a static or kinematic body, it is rewound to where it first met that one,
 * with its velocity kept, and the next step's contact does the rest. */
#include "continuous/sweep.h"

#include "continuous/passing.h"
#include "graph/islands.h"
#include "tumbling.h"

enum { SWEEP_GRAIN = 16 };

typedef struct impact {
    const pila_world *world;
    uint32_t id;
    uint32_t other; /* what it met first, or NONE */
    float time;     /* from -1 at the start of the step to 0 at its end */
} impact;

/* A tumbling body turns about no fixed axis, so it is followed along the shortest turn between its
 * two poses. */
static motion motion_of(const pila_world *world, uint32_t id) {
    motion moved = {displacement_of(world, id)->linear, displacement_of(world, id)->angular};
    if (pila_info_is_dynamic(pila_world_info(world, id)) && spin_length(moved.angular) > 0) {
        const slot_path *path = &slot_of(world, id)->path;
        moved.angular = turn_of_rotor(
            rotor_mul(path->current.rotation, rotor_inverse(path->previous.rotation)));
    }
    return moved;
}

static bool can_collide(const pila_world *world, uint32_t a, uint32_t b) {
    return !((pila_world_info(world, a)->flags | pila_world_info(world, b)->flags) & BODY_SENSOR) &&
           pila_pair_allowed(&world->state.graph.store, &world->state.joints, a, b);
}

/* A bound on how far a body moved, as another saw it. For one that rides on a turning obstacle,
 * that is far less than their two motions together. */
static float motion_past(const pila_world *world, uint32_t id, uint32_t other) {
    const displacement_record *own = displacement_of(world, id),
                              *others = displacement_of(world, other);
    vec shift = vec_sub(own->linear, others->linear);
    float together = vec_length(shift) + own->arc + others->arc,
          turn = spin_length(others->angular);
    if (turn == 0) return together;
    const body_transform *body = &collider_of(world, id)->transform;
    vec offset = offset_between(&collider_of(world, other)->transform, body);
    float seen = vec_length(vec_sub(shift, spin_cross(others->angular, offset))) +
                 turn * (vec_length(shift) + vec_length(body->shape.half)) + own->arc;
    return real_min(together, seen);
}

static bool needs_sweep(const pila_world *world, uint32_t id, uint32_t other) {
    float thickness;
    READ_COLUMNS(world, id, thickness, &thickness);
    return motion_past(world, id, other) > SWEEP_SHARE * thickness && can_collide(world, id, other);
}

static bool try_obstacle(void *context, uint32_t other) {
    impact *first = context;
    const pila_world *world = first->world;
    const pila_store *bodies = &world->state.graph.store;
    if (!needs_sweep(world, first->id, other)) return true;
    const motion moved[2] = {motion_of(world, other), motion_of(world, first->id)};
    solid obstacle = solid_of(bodies, other), own = solid_of(bodies, first->id);
    float time =
        PILA_N(time_to_stop)(world->kernels->surfaces, &obstacle, &own, moved, world->metre);
    if (time <= 0 && (time < first->time || (time == first->time && other < first->other))) {
        first->other = other;
        first->time = time;
    }
    return true;
}

static impact first_impact(const pila_world *world, uint32_t id) {
    const body_transform *transform = &collider_of(world, id)->transform;
    float reach =
        greatest_extent(transform->shape) + 4e-7f * vec_max_component(vec_abs(transform->position));
    bounds path = bounds_swept(bounds_around(transform->position, vec_all(reach)),
                               vec_negate(displacement_of(world, id)->linear));
    impact first = {world, id, NONE, 1};
    for (unsigned type = PILA_BODY_STATIC; type <= PILA_BODY_KINEMATIC; type++)
        if (world->state.broad.trees[type].root != NONE)
            world->kernels->broad->query(&world->state.broad.trees[type], (const float *)&path,
                                         try_obstacle, &first);
    return first;
}

/* To be rewound against gravity must cost the speed that the fall gave. */
static vec velocity_after_lift(const pila_world *world, uint32_t id, vec velocity, vec shift) {
    float scale;
    READ_COLUMNS(world, id, gravity_scale, &scale);
    vec gravity = vec_scale(vec_splat(world->state.gravity), scale);
    vec down = vec_scale(gravity, reciprocal_above(vec_length(gravity), 1e-9f));
    float work = -vec_dot(gravity, shift), falling = vec_dot(velocity, down);
    if (work <= 0 || falling <= 0) return velocity;
    return vec_sub_scaled(velocity, down,
                          falling - real_sqrt(real_max(falling * falling - 2 * work, 0)));
}

/* A kinematic body went on after the impact, and takes along what it met. */
static motion carried_motion(const body_transform *transform, const body_transform *carrier,
                             motion remaining) {
    vec offset = vec_add(offset_between(carrier, transform), remaining.linear);
    vec turned = from_basis(basis_of(rotor_of_turn(remaining.angular)), offset);
    return (motion){vec_add(remaining.linear, vec_sub(turned, offset)), remaining.angular};
}

static void rewind_body(pila_world *world, impact first) {
    uint32_t id = first.id;
    body_transform transform = collider_of(world, id)->transform;
    motion back = motion_scale(motion_of(world, id), first.time);
    transform_move(&transform, back);
    transform.velocity.linear =
        velocity_after_lift(world, id, transform.velocity.linear, back.linear);
    motion carried = carried_motion(&transform, &collider_of(world, first.other)->transform,
                                    motion_scale(motion_of(world, first.other), -first.time));

    float locks;
    READ_COLUMNS(world, id, locks, &locks);
    transform_move(&transform, motion_mul(carried, freedom_of(locks)));
    transform.velocity = motion_mul(transform.velocity, freedom_of(locks));

    moments own;
    READ_COLUMNS(world, id, moments, &own);
    transform.velocity.angular =
        spin_after_turning(own, locks, collider_of(world, id)->transform.rotation,
                           transform.rotation, transform.velocity.angular);

    write_transform(world, id, &transform);
    follow_edit(world, id);
    pila_island_wake(&world->state.graph, id);
    slot_path *path = &slot_of(world, id)->path;
    path->current = (pose){transform.position, transform.rotation};
    path->current_remainder = transform.remainder;
    *column_of(world, id, COLUMN_STILL_STEPS) = 0;
    pila_groups_mark_moved(&world->groups, *pila_world_record(world, id));
    pila_world_mark_redrawn(world, id, true);
}

/* A larger assembly has only the body itself rewound. */
enum { MAX_REWOUND_BODIES = 256 };

/* Lists the dynamic bodies that joints join to one, up to one more than the limit. */
static uint32_t list_assembly(const pila_world *world, uint32_t ids[MAX_REWOUND_BODIES + 1]) {
    const pila_joints *joints = &world->state.joints;
    uint32_t count = 1;
    pila_graph_node(&world->state.graph, ids[0])->visited = true;
    for (uint32_t i = 0; i < count; i++) {
        for (pila_edge edge = pila_joints_of(joints, ids[i]);
             count <= MAX_REWOUND_BODIES && pila_edges_next(&joints->edges, &edge);) {
            pila_node *other = pila_graph_node(&world->state.graph, edge.other);
            if (other->visited || other->tile < FIRST_SOLVED_TILE ||
                pila_joint_at(joints, edge.index)->constraint == NONE)
                continue;
            other->visited = true;
            ids[count++] = edge.other;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        pila_graph_node(&world->state.graph, ids[i])->visited = false;
    return count;
}

/* To rewind one body would tear its joints, so its assembly goes back with it. What is left of
 * their paths may still be swept. */
static void rewind_assembly(pila_world *world, impact first) {
    uint32_t ids[MAX_REWOUND_BODIES + 1];
    ids[0] = first.id;
    uint32_t count = list_assembly(world, ids);
    for (uint32_t i = 0; i < (count > MAX_REWOUND_BODIES ? 1 : count); i++) {
        first.id = ids[i];
        rewind_body(world, first);
        displacement_record *moved = displacement_of(world, ids[i]);
        moved->linear = vec_scale(moved->linear, 1 + first.time);
    }
}

/* Another body of its assembly may have taken it back already. */
static void stop_assembly(pila_world *world, uint32_t id) {
    impact first = first_impact(world, id);
    if (first.other != NONE) rewind_assembly(world, first);
}

typedef struct overtaking {
    pila_world *world;
    uint32_t kinematic;
} overtaking;

static void list_once(pila_world *world, uint32_t id) {
    pila_body_info *info = pila_world_info(world, id);
    pila_indices *fast = &world->scratch.fast.items;
    if (!pila_info_has(info, BODY_MARKED)) pila_indices_push(fast, id);
    pila_info_set(info, BODY_MARKED, true);
}

static bool try_overtaken(void *context, uint32_t id) {
    const overtaking *by = context;
    if (needs_sweep(by->world, id, by->kinematic)) list_once(by->world, id);
    return true;
}

/* A slow body is swept too where a fast kinematic one comes by. */
static void list_overtaken(pila_world *world, pila_indices *fast) {
    uint32_t count = fast->count;
    for (uint32_t i = 0; i < count; i++)
        pila_info_set(pila_world_info(world, fast->at[i]), BODY_MARKED, true);
    for (uint32_t i = 0; i < count; i++)
        if (!pila_info_is_dynamic(pila_world_info(world, fast->at[i])) &&
            !pila_info_has(pila_world_info(world, fast->at[i]), BODY_SENSOR))
            world->kernels->broad->query(&world->state.broad.trees[PILA_BODY_DYNAMIC],
                                         (const float *)bounds_of(world, fast->at[i]),
                                         try_overtaken, &(overtaking){world, fast->at[i]});
    for (uint32_t i = 0; i < fast->count; i++)
        pila_info_set(pila_world_info(world, fast->at[i]), BODY_MARKED, false);
}

static void find_impacts(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_world *world = context;
    const uint32_t *ids = world->scratch.fast.items.at;
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        impact found = pila_info_is_dynamic(pila_world_info(world, ids[i]))
                           ? first_impact(world, ids[i])
                           : (impact){.other = NONE};
        world->scratch.impacts.at[i] = (pila_impact){found.other, found.time};
    }
}

void PILA_N(sweep_fast_bodies)(pila_world *world) {
    pila_indices *fast = pila_shared_close(&world->scratch.fast);
    if (world->state.graph.tiles.at[KINEMATIC_TILE].rows.count) list_overtaken(world, fast);
    pila_workers_share(&world->workers, fast->count, SWEEP_GRAIN, find_impacts, world);
    world->stats.swept_bodies = fast->count;
    uint32_t jointed = 0;
    for (uint32_t i = 0; i < fast->count; i++) {
        pila_impact found = world->scratch.impacts.at[i];
        if (found.other == NONE) continue;
        if (pila_world_info(world, fast->at[i])->jointed)
            fast->at[jointed++] = fast->at[i];
        else
            rewind_body(world, (impact){world, fast->at[i], found.other, found.time});
    }
    /* Within an assembly the order matters. */
    fast->count = jointed;
    pila_indices_sort(fast);
    for (uint32_t i = 0; i < jointed; i++) stop_assembly(world, fast->at[i]);
}
