/* The inertia that steadies the bodies of strained assemblies. */
#include "loads/steadying.h"

#include "loads/direct_solve.h"

/* The size of the force with which a joint is warm started, in its locks and limits. */
static float warm_force(const pila_joints *joints, const pila_joint_item *joint) {
    if (joint->row_class != ROW_JOINT)
        return vec_length(
            vec_clamp_within(record_of_joint(joint)->memory.pivot_force, vec_all(1e18f)));
    float sum = 0;
    for (int axis = 0; axis < JOINT_AXES; axis++)
        if (!axis_turns(axis))
            sum += square(clamp_within(axes_of_joint(joints, joint)[axis].forces.hard, 1e18f));
    return real_sqrt(sum);
}

static void steady_link(const pila_assemblies *found, pila_assembly_link *link) {
    const pila_tile_task *task = found->task;
    const pila_joint_item *joint = pila_joint_at(found->joints, link->joint);
    const joint_record *record = record_of_joint(joint);
    float h = task->step.substep_seconds;
    link->warm_impulse = h * warm_force(found->joints, joint);
    for (int end = 0; end < 2 && link->locals[end] != NONE; end++) {
        vec lever =
            (end != link->parent_side ? record->setup.frame_b : record->setup.frame_a).position;
        body_mass *mass = &((body_record *)task->scratch.masses)[link->locals[end]].mass;
        mass->angular = with_added(mass->angular, vec_length(lever) * h * link->warm_impulse);
    }
}

void PILA_N(steady_assemblies)(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_assemblies *found = context;
    (void)worker;
    end = pila_assembly_from(found, end);
    for (uint32_t i = pila_assembly_from(found, first); i < end; i++)
        steady_link(found, &found->links[i]);
}
