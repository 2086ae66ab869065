/* What the calls and the step both do to joints. Compiled at one lane. */
#ifndef PILA_WORLD_JOINT_LIFE_H
#define PILA_WORLD_JOINT_LIFE_H

#include "graph/islands.h"
#include "joints/access.h"
#include "world/access.h"

INLINE bool is_breakable(const pila_joint_item *joint) {
    const joint_setup *setup = &record_of_joint(joint)->setup;
    return setup->break_force < INFINITY || setup->break_torque < INFINITY;
}

/* For any change to a joint. */
INLINE void wake_joint(pila_world *world, uint32_t index) {
    pila_joint_mark_dirty(&world->state.joints, index);
    for (int side = 0; side < 2; side++)
        pila_island_wake(&world->state.graph,
                         pila_joint_at(&world->state.joints, index)->link.bodies[side]);
}

/* Its bodies wake, and may collide again. */
static inline void destroy_joint(pila_world *world, uint32_t index) {
    pila_joints *joints = &world->state.joints;
    const pila_joint_item *joint = pila_joint_at(joints, index);
    uint32_t a = joint->link.bodies[0], b = joint->link.bodies[1];
    wake_joint(world, index);
    if (!joint->collides &&
        pila_world_info(world, a)->flags & pila_world_info(world, b)->flags & BODY_ENABLED) {
        uint32_t id = pila_info_is_dynamic(pila_world_info(world, b)) ? b : a;
        PILA_N(tree_forget_pairs)(tree_of(world, id), id);
        pila_graph_pend(&world->state.graph, id, 0);
    }
    joints->breakable_count -= is_breakable(joint);
    pila_joint_remove(joints, &world->state.graph, index);
}

#endif
