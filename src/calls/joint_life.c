/* Creating and destroying joints. */
#include "world/joint_life.h"
#include "calls/build.h"
#include "calls/joint_calls.h"
#include "joints/rules.h"
#include "world/events.h"

/* A new joint with the ground starts with this strain, so that a chain or a cantilever is solved
 * directly before it has had time to give. */
#define FIRST_STRAIN (2 * NOTABLE_STRAIN)

typedef struct checked_joint {
    pose frames[2];
    axis_rule rules[JOINT_AXES];
} checked_joint;

static bool check_def(world_call *on, const joint_def *def, checked_joint *joint) {
    pila_call *call = &on->call;
    return pila_check_cookie(call, "cookie", def->cookie) &&
           (def->a.id == 0 || pila_check_handle(call, on->world, "a", def->a)) &&
           pila_check_handle(call, on->world, "b", def->b) &&
           (def->a.id != def->b.id ||
            pila_fail(call, PILA_ERROR_ARGUMENT,
                      "a and b are the same body, which cannot be joined to itself")) &&
           check_frame(on, 0, def->frame_a, &joint->frames[0]) &&
           check_frame(on, 1, def->frame_b, &joint->frames[1]) &&
           PILA_N(check_axes)(call, def->axes, on->world->metre, joint->rules) &&
           check_breaking(on, def->break_force, def->break_torque);
}

static void drop_pair_between(pila_world *world, uint32_t a, uint32_t b) {
    const pila_pairs *pairs = &world->state.pairs;
    bool from_a = pila_edges_degree(&pairs->edges, a) <= pila_edges_degree(&pairs->edges, b);
    for (pila_edge edge = pila_edges_of(&pairs->edges, from_a ? a : b);
         pila_pairs_next_whole(pairs, &edge);)
        if (edge.other == (from_a ? b : a)) pila_events_drop_pair(world, edge.index);
}

static void add_joint(world_call *on, const joint_def *def, const checked_joint *checked) {
    pila_world *world = on->world;
    pila_joints *joints = joints_of(on);
    const uint32_t ids[2] = {def->a.id ? pila_handle_id(def->a) : joints->anchor,
                             pila_handle_id(def->b)};
    on->id = pila_joint_add(joints, graph_of(on), ids[0], ids[1]);
    pila_joint_item *joint = joint_of(on);
    joint->user = def->user;
    joint->collides = def->collide;
    for (int side = 0; side < 2; side++) {
        *frame_of_side(joint, side) =
            frame_on_body(world, ids[side], checked->frames[side], def->local);
        if (!pila_info_is_dynamic(pila_world_info(world, ids[side])))
            record_of_joint(joint)->memory.strain = FIRST_STRAIN;
    }
    float positions[JOINT_AXES];
    record_of_joint(joint)->memory.twist.angle = measure_joint(world, joint, positions).angle;
    write_new_joint(on, checked->rules, !PILA_N(rules_are_pivot)(checked->rules), def->break_force,
                    def->break_torque);
    wake_joint(world, on->id);
    if (!def->collide) drop_pair_between(world, ids[0], ids[1]);
}

/* `list` names the array in messages, or is NULL. The anchor comes last, so that a call that fails
 * has taken no id. */
static bool prepare_joints(world_call *on, const joint_def *defs, size_t count, const char *list) {
    pila_world *world = on->world;
    pila_joints *joints = joints_of(on);
    size_t ruled = 0;
    bool anchored = false;
    if (count > PILA_MAX_JOINTS - joints->edges.count)
        return pila_fail(&on->call, PILA_ERROR_LIMIT, "count of joints would pass the limit of %d",
                         PILA_MAX_JOINTS);
    on->call.list = list;
    for (on->call.item = 0; on->call.item < count; on->call.item++) {
        checked_joint checked;
        if (!check_def(on, &defs[on->call.item], &checked)) return false;
        ruled += !PILA_N(rules_are_pivot)(checked.rules);
        anchored |= defs[on->call.item].a.id == 0;
    }
    on->call.list = NULL;
    return pila_check_memory(&on->call,
                             pila_joints_reserve(joints, &world->memory, count, ruled,
                                                 graph_of(on)->store.infos.count + 1) &&
                                 pila_array_reserve(&world->memory, &world->joint_generations.raw,
                                                    joints->edges.count + count)) &&
           (!anchored || joints->anchor != NONE || PILA_N(create_anchor)(on));
}

static void create_joints(world_call *on, const joint_def *defs, size_t count, const char *list,
                          pila_joint *handles) {
    if (count == 0 || !prepare_joints(on, defs, count, list)) return;
    for (size_t i = 0; i < count; i++) {
        checked_joint checked;
        if (!check_def(on, &defs[i], &checked)) return;
        add_joint(on, &defs[i], &checked);
        if (handles) handles[i] = pila_joint_handle(on->world, on->id);
    }
}

pila_status PILA_N(joint_create)(public_world *world, const joint_def *def, pila_joint *joint) {
    world_call on;
    if (begin_world(&on, __func__, world) && check_pointer(&on, "def", def) &&
        check_pointer(&on, "joint", joint))
        create_joints(&on, def, 1, NULL, joint);
    return end(&on);
}

pila_status PILA_N(joint_create_many)(public_world *world, const joint_def *defs, size_t count,
                                      pila_joint *joints) {
    world_call on;
    if (begin_world(&on, __func__, world) && pila_check_array(&on.call, "defs", defs, count))
        create_joints(&on, defs, count, "defs", joints);
    return end(&on);
}

pila_status PILA_N(joint_destroy)(public_world *world, pila_joint joint) {
    world_call on;
    if (begin_joint(&on, __func__, world, joint)) destroy_joint(on.world, on.id);
    return end(&on);
}

bool PILA_N(joint_exists)(const public_world *world, pila_joint joint) {
    return world && pila_joint_is_live(&world->core, joint);
}
