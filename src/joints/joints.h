/* The joints of a world, whatever its dimension.
 *
 * A joint that can act owns a constraint, from the first step after it was made. Until then it
 * waits, since only a step can merge islands. */
#ifndef PILA_JOINTS_JOINTS_H
#define PILA_JOINTS_JOINTS_H

#include "graph/graph.h"

enum { JOINT_FLOATS = 32 };

/* The record starts a cache line, and so does the half of it that a step writes in 3D. */
typedef struct pila_joint_item {
    pila_link link; /* a and b as the caller gave them; a may be the world's anchor */
    uint64_t user;
    uint32_t generation;
    uint32_t constraint; /* or NONE */
    uint32_t rules;      /* its index among those, or NONE for a pivot: see joints/record.h */
    uint32_t row;        /* scratch: its place among the bundles of its tile */
    uint8_t row_class;
    bool collides;
    bool acts;    /* some axis is not free, or has a spring or a motor */
    bool waiting; /* it is in the list of that name */
    _Alignas(CACHE_LINE) float record[JOINT_FLOATS]; /* a `joint_record` */
} pila_joint_item;

typedef struct pila_joints {
    pila_edges edges; /* its lists reach only as far as the last body that has had a joint */
    pila_records rules;
    uint32_t first_free_rules;
    pila_indices waiting; /* has room for every joint, and may name some that are gone */
    uint32_t anchor;      /* the disabled static body that stands for the world, or NONE */
    uint32_t constraint_count;
    uint32_t breakable_count;
} pila_joints;

static inline pila_joint_item *pila_joint_at(const pila_joints *joints, uint32_t index) {
    ASSERT(index < joints->edges.items.count);
    return (pila_joint_item *)joints->edges.items.at + index;
}

static inline float *pila_joint_rules(const pila_joints *joints, const pila_joint_item *joint) {
    ASSERT(joint->rules < joints->rules.count);
    return pila_array_item(&joints->rules.raw, joint->rules);
}

/* A joint and its rules. See base/stamps.h. */
static inline void pila_joint_mark_dirty(const pila_joints *joints, uint32_t index) {
    const pila_joint_item *joint = pila_joint_at(joints, index);
    pila_mark_dirty(&joints->edges.items, index);
    pila_mark_dirty(&joints->rules.raw, joint->rules);
}

/* For pila_edges_next, over any body's joints. */
static inline pila_edge pila_joints_of(const pila_joints *joints, uint32_t id) {
    return id < joints->edges.lists.count ? pila_edges_of(&joints->edges, id)
                                          : (pila_edge){.next = NONE};
}

/* Whether a joint keeps two bodies from colliding. */
bool pila_joints_part(const pila_joints *joints, uint32_t a, uint32_t b);

/* Makes room for so many more joints and sets of rules, on bodies with ids below `ids`. */
bool pila_joints_reserve(pila_joints *joints, pila_memory *memory, size_t extra, size_t rules,
                         uint32_t ids);

/* The new joint is a pivot, and zero but for its link. */
uint32_t pila_joint_add(pila_joints *joints, pila_graph *graph, uint32_t a, uint32_t b);
void pila_joint_remove(pila_joints *joints, pila_graph *graph, uint32_t index);

/* The rules are the caller's to fill. */
void pila_joint_take_rules(pila_joints *joints, pila_joint_item *joint);

/* Lists a joint, or the index of one that is gone, for the next step to look at. */
void pila_joint_wait(pila_joints *joints, uint32_t index);

/* Takes away its constraint, if it has one, and has the next step give it another if it can act. */
void pila_joint_suspend(pila_joints *joints, pila_graph *graph, uint32_t index);

/* Whether its rules and its bodies let it have a constraint. */
bool pila_joint_can_act(const pila_joints *joints, const pila_graph *graph,
                        const pila_joint_item *joint);

/* As pila_constraint_plan, for a joint that can act. */
uint32_t pila_joint_plan(const pila_joints *joints, pila_graph *graph, pila_memory *memory,
                         uint32_t index, uint32_t colour);

/* Planning: gives the waiting joints planned constraints, and adds those to `planned`. */
bool pila_joints_plan(pila_joints *joints, pila_graph *graph, pila_memory *memory,
                      pila_indices *planned);

/* Places a planned constraint. Once all are, `pila_joints_end_waiting` empties the list. */
void pila_joint_begin(pila_joints *joints, pila_graph *graph, uint32_t constraint);
void pila_joints_end_waiting(pila_joints *joints);

#endif
