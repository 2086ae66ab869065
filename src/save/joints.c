/* The joints of a saved world, oldest first, so that each body lists its own as it did. */
#include "calls/joint_calls.h"
#include "save/sections.h"

enum { COLLIDES = 1 << 0, HAS_RULES = 1 << 1 };

/* Each is the guess at the next, and so are its rules. */
typedef struct saved_joint {
    uint32_t bodies[2], flags;
    saved_u64 user;
    pose frames[2];
    float break_force, break_torque;
    motion wrench;
    winding twist;
} saved_joint;

typedef struct saved_rules {
    axis_rule axes[JOINT_AXES];
} saved_rules;

static void save_indices(saving *save) {
    const pila_edges *edges = &joints_of(&save->on)->edges;
    put_u32(&save->out, edges->items.count);
    put_u32(&save->out, edges->count);
    pila_put_words(&save->out, save->joints.at, save->joints.count);
    for (uint32_t index = edges->first_free; index != NONE;
         index = pila_edges_link(edges, index)->next[0])
        put_u32(&save->out, index);
}

void PILA_N(save_joints)(saving *save) {
    const pila_joints *joints = joints_of(&save->on);
    saved_joint last = {0};
    saved_rules last_rules = {0}, rules;
    put_u32(&save->out, joints->anchor);
    save_indices(save);
    for (uint32_t i = 0; i < save->joints.count; i++) {
        const pila_joint_item *joint = pila_joint_at(joints, save->joints.at[i]);
        const joint_record *record = record_of_joint(joint);
        saved_joint saved = {{joint->link.bodies[0], joint->link.bodies[1]},
                             (joint->collides ? COLLIDES : 0u) |
                                 (joint->rules != NONE ? HAS_RULES : 0u),
                             split_u64(joint->user),
                             {record->setup.frame_a, record->setup.frame_b},
                             record->setup.break_force,
                             record->setup.break_torque,
                             record->memory.wrench,
                             record->memory.twist};
        put_record(&save->out, &saved, &last, WORDS(saved));
        last = saved;
        if (joint->rules == NONE) continue;
        for (int axis = 0; axis < JOINT_AXES; axis++)
            rules.axes[axis] = axes_of_joint(joints, joint)[axis].rule;
        put_record(&save->out, &rules, &last_rules, WORDS(rules));
        last_rules = rules;
    }
}

static bool load_anchor(loading *load) {
    uint32_t *anchor = &joints_of(&load->on)->anchor;
    if (!take_u32(&load->in, anchor)) return false;
    if (*anchor == NONE)
        return require(&load->in, graph_of(&load->on)->store.count <= PILA_MAX_BODIES,
                       "there are too many bodies");
    return require(&load->in,
                   is_loaded_body(load, *anchor) &&
                       pila_world_info(load->on.world, *anchor)->type == PILA_BODY_STATIC &&
                       !pila_info_has(pila_world_info(load->on.world, *anchor), BODY_ENABLED),
                   "the world's anchor is no disabled static body");
}

/* Every index is made free, in the order in which the joints will take them. */
static bool load_indices(loading *load, uint32_t *live) {
    pila_world *world = load->on.world;
    pila_joints *joints = &world->state.joints;
    pila_indices *generations = &world->joint_generations;
    uint32_t count;
    const uint8_t *indices;
    if (!take_u32(&load->in, &count) || !take_u32(&load->in, live) ||
        !(indices = take_room(&load->in, count, 4)) ||
        !require(&load->in, *live <= count && count <= PILA_MAX_JOINTS, "there are too many"))
        return false;
    if (count == 0) return true;
    if (!load_memory(load, pila_joints_reserve(joints, &world->memory, count, 0,
                                               world->state.graph.store.infos.count) &&
                               pila_array_reserve(&world->memory, &generations->raw, count)))
        return false;
    joints->edges.items.count = generations->count = count;
    memset(generations->at, 0, count * sizeof *generations->at);
    while (count--) {
        uint32_t index = load_u32(indices + 4 * (size_t)count);
        if (!require(&load->in, index < generations->count && generations->at[index] == 0,
                     "an index is repeated or out of range"))
            return false;
        generations->at[index] = load->generation;
        pila_edges_free(&joints->edges, index);
    }
    return true;
}

static bool check_joint(loading *load, const saved_joint *saved) {
    const pila_reader *in = &load->in;
    const uint32_t *bodies = saved->bodies;
    return require(in,
                   is_loaded_body(load, bodies[0]) && is_loaded_body(load, bodies[1]) &&
                       bodies[0] != bodies[1] && bodies[1] != joints_of(&load->on)->anchor,
                   "it does not join two bodies") &&
           require(in,
                   is_sound_pose(saved->frames[0], 4 * MAX_SAVED_COORDINATE) &&
                       is_sound_pose(saved->frames[1], 4 * MAX_SAVED_COORDINATE),
                   "a frame is out of range") &&
           require(in,
                   floats_within(&saved->wrench, FLOATS(motion), MAX_STORED) &&
                       floats_within(&saved->twist, FLOATS(winding), MAX_STORED),
                   "its force or its twist is out of range") &&
           check_breaking(&load->on, saved->break_force, saved->break_torque);
}

static bool load_rules(loading *load, saved_rules *rules) {
    saved_rules checked;
    if (!pila_take_record(&load->in, rules, WORDS(*rules))) return false;
    for (int axis = 0; axis < JOINT_AXES; axis++) {
        pila_joint_axis given = PILA_N(describe_axis)(rules->axes[axis]);
        if (!PILA_N(check_axis)(&load->on.call, "axis", axis, &given, load->on.world->metre,
                                &checked.axes[axis]) ||
            !require(&load->in, same_rule(checked.axes[axis], rules->axes[axis]),
                     "a rule is out of range"))
            return false;
    }
    return PILA_N(check_swing)(&load->on.call, rules->axes) &&
           load_memory(load, pila_array_reserve_more(&load->on.world->memory,
                                                     &joints_of(&load->on)->rules.raw, 1));
}

static pose frame_of_saved(const loading *load, const saved_joint *saved, int side) {
    if (load->reframings.count == 0) return saved->frames[side];
    return pose_mul(pose_inverse(load->reframings.at[saved->bodies[side]]), saved->frames[side]);
}

static void add_joint(loading *load, const saved_joint *saved, const saved_rules *rules) {
    world_call *on = &load->on;
    on->id = pila_joint_add(joints_of(on), graph_of(on), saved->bodies[0], saved->bodies[1]);
    pila_joint_item *joint = joint_of(on);
    joint->user = join_u64(saved->user);
    joint->collides = saved->flags & COLLIDES;
    for (int side = 0; side < 2; side++)
        *frame_of_side(joint, side) = frame_of_saved(load, saved, side);
    record_of_joint(joint)->memory.wrench = saved->wrench;
    record_of_joint(joint)->memory.twist = saved->twist;
    write_new_joint(on, rules->axes, saved->flags & HAS_RULES, saved->break_force,
                    saved->break_torque);
}

bool PILA_N(load_joints)(loading *load) {
    saved_joint saved = {0};
    saved_rules rules = {0};
    uint32_t count;
    if (!load_anchor(load) || !load_indices(load, &count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        name_item(load, "joints", i);
        if (!pila_take_record(&load->in, &saved, WORDS(saved)) || !check_joint(load, &saved) ||
            (saved.flags & HAS_RULES && !load_rules(load, &rules)))
            return false;
        add_joint(load, &saved, &rules);
    }
    return true;
}
