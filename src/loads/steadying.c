/* A taut chain resists the turning of each link with a stiffness of lever times tension. For a
 * light link that is far too stiff for a substep, and the chain would shake itself apart. So the
 * link gains the inertia that an implicit step would give it: the substep squared times that
 * stiffness (Andrews, Teichmann and Kry 2017). A taut link hardly turns by itself, so its inertia
 * hardly matters. */
#include "loads/direct_solve.h"
#include "solve/records.h"

/* The inverse of the inertia plus `added` about every axis: W (1 + added W)^-1. */
static inertia with_added(inertia inverse, float added) {
#if AXES == 3
    const double w[3][3] = {{inverse.xx, inverse.xy, inverse.xz},
                            {inverse.xy, inverse.yy, inverse.yz},
                            {inverse.xz, inverse.yz, inverse.zz}};
    double m[3][3], cofactors[3][3], result[3][3] = {{0}};
    for (int i = 0; i < 9; i++) m[i / 3][i % 3] = (i / 3 == i % 3) + added * w[i / 3][i % 3];
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            cofactors[i][j] = m[(i + 1) % 3][(j + 1) % 3] * m[(i + 2) % 3][(j + 2) % 3] -
                              m[(i + 1) % 3][(j + 2) % 3] * m[(i + 2) % 3][(j + 1) % 3];
    double determinant =
        m[0][0] * cofactors[0][0] + m[0][1] * cofactors[0][1] + m[0][2] * cofactors[0][2];
    if (!(determinant >= 1)) return inverse;
    for (int i = 0; i < 27; i++)
        result[i / 9][i / 3 % 3] += w[i / 9][i % 3] * cofactors[i % 3][i / 3 % 3] / determinant;
    return (inertia){(float)result[0][0], (float)result[1][1], (float)result[2][2],
                     (float)result[0][1], (float)result[0][2], (float)result[1][2]};
#else
    return inverse / (1 + added * inverse);
#endif
}

/* A rod or a rope resists sideways motion too, by its tension over its length. That takes mass,
 * which has no weight. It is lent only where the ground takes up the momentum that this makes. */
static void add_mass(const pila_tile_task *task, uint32_t local, float added) {
    body_record *mass = (body_record *)task->scratch.masses + local,
                *gains = (body_record *)task->scratch.gains + local;
    float kept = 1 / (1 + real_max(added * mass->mass.linear - 0.5f, 0));
    mass->mass.linear *= kept;
    gains->motion.linear = vec_scale(gains->motion.linear, kept);
}

static void steady_link(const pila_assemblies *found, const pila_assembly_link *link) {
    const pila_tile_task *task = found->task;
    const pila_joint_item *joint = pila_joint_at(found->joints, link->joint);
    const joint_record *record = record_of_joint(joint);
    float h = task->step.substep_seconds,
          length = rule_of_axis(found->joints, joint, DISTANCE_AXIS).upper;
    float tension = real_min(vec_length(vec_scale(record->memory.wrench.linear, h * h)), 1e15f);
    for (int end = 0; end < 2 && link->locals[end] != NONE; end++) {
        vec lever =
            (end != link->parent_side ? record->setup.frame_b : record->setup.frame_a).position;
        body_mass *mass = &((body_record *)task->scratch.masses)[link->locals[end]].mass;
        mass->angular = with_added(mass->angular, vec_length(lever) * tension);
        if (link->anchored && length < INFINITY)
            add_mass(task, link->locals[end], tension / length);
    }
}

void PILA_N(steady_assemblies)(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_assemblies *found = context;
    (void)first, (void)end, (void)worker;
    for (uint32_t i = 0; i < found->count; i++) steady_link(found, &found->links[i]);
}
