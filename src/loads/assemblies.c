/* Finding the assemblies that are strained, and a tree within each. */
#include "loads/direct_solve.h"

/* Its joints are made as stiff as if their bodies had this many times the mass of them all. */
#define STIFFENING 8.0f

/* An assembly that cannot be solved directly is not looked at again for so many steps. */
#define RESTING_STEPS 64.0f

/* And one that hangs from nothing is taken to stay so for this many. */
#define ADRIFT_STEPS 32.0f

/* What a search has found out about a body. */
typedef struct member {
    uint32_t node; /* its place in the queue */
    uint32_t pass; /* the last search that reached it; 0 for none */
} member;

typedef struct assembly_search {
    pila_assemblies *found;
    member *members; /* by local */
    uint32_t *queue; /* of ids */
    uint32_t bodies, links, loops;
    float mass, strain, opening;
    bool anchored;
} assembly_search;

static member *member_of(const assembly_search *search, uint32_t id) {
    return &search->members[search->found->task->locals[id]];
}

static void reach(assembly_search *search, uint32_t id, uint32_t pass) {
    *member_of(search, id) = (member){search->bodies, pass};
    search->queue[search->bodies++] = id;
    search->mass += search->found->graph->store.details.at[id].mass;
}

static void add_link(assembly_search *search, uint32_t id, const pila_edge *edge, bool ground) {
    const uint32_t *locals = search->found->task->locals;
    const joint_memory *memory =
        &record_of_joint(pila_joint_at(search->found->joints, edge->index))->memory;
    search->found->links[search->found->count + search->links] = (pila_assembly_link){
        edge->index,
        {locals[id], ground ? NONE : locals[edge->other]},
        {(uint16_t)member_of(search, id)->node, (uint16_t)(search->bodies - 1)},
        edge->is_b,
        search->links == 0,
        0,
        0};
    search->links++;
    search->anchored |= ground;
    search->strain += memory->strain;
    search->opening = real_max(search->opening, memory->opening);
}

/* A breadth-first search. Each joint between two dynamic bodies is met twice, so one that is not in
 * the tree adds two to the count, and one that is adds one. */
static void search_from(assembly_search *search, uint32_t root, uint32_t pass) {
    const pila_joints *joints = search->found->joints;
    *search = (assembly_search){
        .found = search->found, .members = search->members, .queue = search->queue};
    reach(search, root, pass);
    for (uint32_t i = 0; i < search->bodies; i++) {
        for (pila_edge edge = pila_joints_of(joints, search->queue[i]);
             pila_edges_next(&joints->edges, &edge);) {
            if (pila_joint_at(joints, edge.index)->constraint == NONE) continue;
            bool ground = !pila_info_is_dynamic(pila_graph_info(search->found->graph, edge.other));
            if (!ground && member_of(search, edge.other)->pass == pass) {
                search->loops++;
                continue;
            }
            if (!ground) reach(search, edge.other, pass);
            add_link(search, search->queue[i], &edge, ground);
        }
    }
    search->loops = (search->loops - (search->bodies - 1)) / 2;
}

static void rest_assembly(const assembly_search *search) {
    const pila_joints *joints = search->found->joints;
    for (uint32_t i = 0; i < search->bodies; i++)
        for (pila_edge edge = pila_joints_of(joints, search->queue[i]);
             pila_edges_next(&joints->edges, &edge);)
            record_of_joint(pila_joint_at(joints, edge.index))->memory.resting = RESTING_STEPS;
}

static void stiffen(const assembly_search *search) {
    pila_assemblies *found = search->found;
    for (uint32_t i = 0; i < search->links; i++) {
        const pila_assembly_link *link = &found->links[found->count++];
        const pila_joint_item *joint = pila_joint_at(found->joints, link->joint);
        float ratio = 0;
        for (int side = 0; side < 2; side++)
            if (pila_info_is_dynamic(pila_graph_info(found->graph, joint->link.bodies[side])))
                ratio +=
                    search->mass / found->graph->store.details.at[joint->link.bodies[side]].mass;
        record_of_joint(joint)->memory.stiffening = real_min(STIFFENING * ratio, 1e7f);
        *pila_bundles_budget(&found->graph->bundles,
                             pila_graph_constraint(found->graph, joint->constraint)->place) = 0;
    }
}

/* The tree is grown from the lowest id, so that it does not depend on the order of the tile. */
static void consider_assembly(assembly_search *search, uint32_t id) {
    search_from(search, id, 1);
    if (search->links > MAX_ASSEMBLY_JOINTS || search->loops > 2 + search->bodies / 4) {
        rest_assembly(search);
        return;
    }
    for (uint32_t i = 0; i < search->bodies; i++) id = min_u32(search->queue[i], id);
    search_from(search, id, 2);
    const pila_assemblies *found = search->found;
    for (uint32_t i = 0; i < search->links; i++)
        record_of_joint(pila_joint_at(found->joints, found->links[found->count + i].joint))
            ->memory.adrift = search->anchored ? 0 : ADRIFT_STEPS;
    if (search->anchored || search->strain > FREE_STRAIN * (float)search->links ||
        search->opening > FREE_OPENING)
        stiffen(search);
}

/* A place here is an index of `bundle_uses` times 16, plus a lane. */
static uint32_t first_joint_place(const pila_tile_task *task) {
    return task->list_starts[CONTACT_LISTS] * BLOCK;
}

static const pila_bundle *bundle_at(const pila_tile_task *task, uint32_t place) {
    return &task->bundles[task->bundle_uses[place / BLOCK].block];
}

static pila_joint_item *joint_at(const pila_assemblies *found, uint32_t place) {
    uint32_t constraint = bundle_at(found->task, place)->items[place % BLOCK];
    return pila_joint_at(found->joints, pila_graph_constraint(found->graph, constraint)->owner);
}

/* The first joint from a place on that has no budget, or NONE. */
static uint32_t next_uneasy(const pila_tile_task *task, uint32_t place) {
    for (uint32_t use = place / BLOCK, lane = place % BLOCK; use < pila_task_bundles(task);
         use++, lane = 0)
        for (const float *budgets = bundle_at(task, use * BLOCK)->budget;
             lane < task->bundle_uses[use].count; lane++)
            if (budgets[lane] == 0) return use * BLOCK + lane;
    return NONE;
}

uint32_t PILA_N(find_assemblies)(pila_assemblies *found) {
    pila_tile_task *task = found->task;
    uint32_t bodies = task->block_count * BLOCK;
    /* The solver has yet to fill its records. */
    member *members = memset(task->scratch.velocities, 0, bodies * sizeof *members);
    assembly_search search = {
        .found = found, .members = members, .queue = (uint32_t *)(members + bodies)};
    for (uint32_t place = first_joint_place(task); (place = next_uneasy(task, place)) != NONE;
         place++) {
        uint32_t id = bundle_at(task, place)->b[place % BLOCK];
        if (member_of(&search, id)->pass == 0 &&
            is_notably_strained(&record_of_joint(joint_at(found, place))->memory))
            consider_assembly(&search, id);
    }
    if (found->count == 0) return 0;
    for (uint32_t place = first_joint_place(task); (place = next_uneasy(task, place)) != NONE;
         place++)
        joint_at(found, place)->row = place;
    task->joints.steady = PILA_N(steady_assemblies);
    task->joints.solve_directly = PILA_N(solve_assemblies);
    task->joints.finish_directly = PILA_N(finish_assemblies);
    task->joints.direct_context = found;
    task->joints.direct_count = found->count;
    return found->count;
}
