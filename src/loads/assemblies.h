/* Strained assemblies, which are solved directly.
 *
 * An assembly is a set of dynamic bodies joined by joints. Iterated joints give in proportion to
 * their load over the lighter body's mass, so a light chain under a heavy ball would stretch
 * without bound. Each joint reports how far it would give. If that is much, and the assembly is
 * nearly a tree, its tree is also solved exactly after each pass. Joints that close loops stay
 * iterative. */
#ifndef PILA_LOADS_ASSEMBLIES_H
#define PILA_LOADS_ASSEMBLIES_H

#include "solve/task.h"

/* A larger assembly is left to the iterations. */
enum { MAX_ASSEMBLY_JOINTS = 1024 };

/* A joint of an assembly's tree. It comes after the one that leads to its parent. */
typedef struct pila_assembly_link {
    uint32_t joint;
    uint32_t locals[2];  /* of the parent, and of the child or NONE for the ground */
    uint16_t nodes[2];   /* the same, counted within the assembly */
    uint8_t parent_side; /* 0 if the parent is the joint's body a */
    bool first;          /* of its assembly */
    float warm_impulse;  /* the size of that with which this substep began */
    float peak_impulse;  /* and of the greatest in it */
} pila_assembly_link;

/* The most that the direct solver needs for a joint and its child. */
enum { DIRECT_LINK_BYTES = 1536 };

typedef struct pila_assemblies {
    const pila_graph *graph;
    const pila_joints *joints;
    pila_tile_task *task;
    const pila_solve_kernels *kernels;
    pila_assembly_link *links; /* room for each joint of the tile */
    uint32_t count;
    char *scratch;         /* for the direct solver, of the first worker */
    size_t scratch_stride; /* from there to that of the next */
} pila_assemblies;

/* Finds a tile's strained assemblies, stiffens their joints, and has the task solve them. Returns
 * how many joints they have. */
uint32_t pila3_find_assemblies(pila_assemblies *found);
uint32_t pila2_find_assemblies(pila_assemblies *found);

/* Room for the largest assembly that so many joints could be, and one link more. */
static inline size_t pila_direct_solver_bytes(uint32_t joints) {
    return joints ? (min_u32(joints, MAX_ASSEMBLY_JOINTS) + 1) * (size_t)DIRECT_LINK_BYTES : 0;
}

/* The first link, from this one on, that starts an assembly; or their count. A piece of a loop over
 * the links takes the assemblies that start in it. */
static inline uint32_t pila_assembly_from(const pila_assemblies *found, uint32_t link) {
    while (link < found->count && !found->links[link].first) link++;
    return link;
}

#endif
