/* Joints coming and going, and gaining and losing their constraints. */
#include "joints/joints.h"

#include <math.h>
#include <pila/joint.h>
#include <string.h>

#include "graph/constraints.h"

pila_joint_axis pila_joint_axis_default(void) {
    return (pila_joint_axis){
        .lower = -INFINITY, .upper = INFINITY, .cookie = PILA_COOKIE, .max_spring_force = INFINITY};
}

bool pila_joints_part(const pila_joints *joints, uint32_t a, uint32_t b) {
    bool from_a = pila_edges_degree(&joints->edges, a) <= pila_edges_degree(&joints->edges, b);
    for (pila_edge edge = pila_edges_of(&joints->edges, from_a ? a : b);
         pila_edges_next(&joints->edges, &edge);)
        if (edge.other == (from_a ? b : a) && !pila_joint_at(joints, edge.index)->collides)
            return true;
    return false;
}

bool pila_joints_reserve(pila_joints *joints, pila_memory *memory, size_t extra, size_t rules,
                         uint32_t ids) {
    return pila_edges_reserve(&joints->edges, memory, extra) &&
           pila_array_reserve(memory, &joints->waiting.raw, joints->edges.count + extra) &&
           pila_array_reserve(memory, &joints->edges.lists.raw, ids) &&
           ((rules == 1 && joints->first_free_rules != NONE) ||
            pila_array_reserve_more(memory, &joints->rules.raw, rules));
}

void pila_joint_wait(pila_joints *joints, uint32_t index) {
    pila_joint_item *joint = pila_joint_at(joints, index);
    if (!joint->waiting) pila_indices_push(&joints->waiting, index);
    joint->waiting = true;
    pila_joint_mark_dirty(joints, index);
}

static void count_joint(pila_graph *graph, const pila_joints *joints, uint32_t id) {
    uint32_t degree = pila_edges_degree(&joints->edges, id);
    pila_graph_info(graph, id)->jointed = degree > 0;
    *pila_store_column(&graph->store, pila_graph_info(graph, id)->row, COLUMN_JOINTS) =
        (float)degree;
    pila_store_mark_dirty(&graph->store, id);
}

uint32_t pila_joint_add(pila_joints *joints, pila_graph *graph, uint32_t a, uint32_t b) {
    while (joints->edges.lists.count <= max_u32(a, b))
        pila_edges_add_body(&joints->edges, joints->edges.lists.count);
    uint32_t index = pila_edges_add(&joints->edges, a, b);
    pila_joint_item *joint = pila_joint_at(joints, index);
    joint->constraint = joint->rules = NONE;
    joint->row_class = ROW_PIVOT;
    pila_joint_wait(joints, index);
    count_joint(graph, joints, a);
    count_joint(graph, joints, b);
    return index;
}

static void drop_constraint(pila_joints *joints, pila_graph *graph, pila_joint_item *joint) {
    if (joint->constraint == NONE) return;
    pila_constraint_destroy(graph, joint->constraint);
    joint->constraint = NONE;
    joints->constraint_count--;
}

void pila_joint_remove(pila_joints *joints, pila_graph *graph, uint32_t index) {
    pila_joint_item *joint = pila_joint_at(joints, index);
    uint32_t a = joint->link.bodies[0], b = joint->link.bodies[1];
    bool waiting = joint->waiting;
    pila_joint_mark_dirty(joints, index);
    drop_constraint(joints, graph, joint);
    if (joint->rules != NONE) {
        memcpy(pila_joint_rules(joints, joint), &joints->first_free_rules, sizeof(uint32_t));
        joints->first_free_rules = joint->rules;
    }
    pila_edges_remove(&joints->edges, index);
    joint->waiting = waiting; /* the list still names it */
    count_joint(graph, joints, a);
    count_joint(graph, joints, b);
}

void pila_joint_take_rules(pila_joints *joints, pila_joint_item *joint) {
    ASSERT(joint->rules == NONE);
    if (joints->first_free_rules == NONE) {
        ASSERT(joints->rules.count < joints->rules.capacity);
        joint->rules = joints->rules.count++;
    } else {
        joint->rules = joints->first_free_rules;
        memcpy(&joints->first_free_rules, pila_joint_rules(joints, joint), sizeof(uint32_t));
    }
    pila_mark_dirty(&joints->rules.raw, joint->rules);
}

void pila_joint_suspend(pila_joints *joints, pila_graph *graph, uint32_t index) {
    drop_constraint(joints, graph, pila_joint_at(joints, index));
    pila_joint_wait(joints, index);
}

bool pila_joint_can_act(const pila_joints *joints, const pila_graph *graph,
                        const pila_joint_item *joint) {
    const pila_body_info *a = pila_graph_info(graph, joint->link.bodies[0]),
                         *b = pila_graph_info(graph, joint->link.bodies[1]);
    return joint->acts &&
           (pila_info_has(a, BODY_ENABLED) || joint->link.bodies[0] == joints->anchor) &&
           pila_info_has(b, BODY_ENABLED) && (pila_info_is_dynamic(a) || pila_info_is_dynamic(b));
}

uint32_t pila_joint_plan(const pila_joints *joints, pila_graph *graph, pila_memory *memory,
                         uint32_t index, uint32_t colour) {
    const pila_joint_item *joint = pila_joint_at(joints, index);
    const uint32_t *bodies = joint->link.bodies;
    bool flipped = !pila_info_is_dynamic(pila_graph_info(graph, bodies[1]));
    return pila_constraint_plan(graph, memory, bodies[flipped], bodies[!flipped], index,
                                (pila_row_class)joint->row_class, colour);
}

bool pila_joints_plan(pila_joints *joints, pila_graph *graph, pila_memory *memory,
                      pila_indices *planned) {
    if (!pila_array_reserve_more(memory, &planned->raw, joints->waiting.count) ||
        !pila_edges_reserve(&graph->constraints, memory, joints->waiting.count))
        return false;
    for (uint32_t i = 0; i < joints->waiting.count; i++) {
        if (!pila_joint_can_act(joints, graph, pila_joint_at(joints, joints->waiting.at[i])))
            continue;
        uint32_t index = pila_joint_plan(joints, graph, memory, joints->waiting.at[i], NONE);
        if (index == NONE) return false;
        pila_indices_push(planned, index);
    }
    return true;
}

void pila_joint_begin(pila_joints *joints, pila_graph *graph, uint32_t constraint) {
    pila_joint_at(joints, pila_graph_constraint(graph, constraint)->owner)->constraint = constraint;
    pila_constraint_place(graph, constraint);
    joints->constraint_count++;
}

void pila_joints_end_waiting(pila_joints *joints) {
    while (joints->waiting.count) {
        uint32_t index = joints->waiting.at[--joints->waiting.count];
        pila_joint_at(joints, index)->waiting = false;
        pila_joint_mark_dirty(joints, index);
    }
}
