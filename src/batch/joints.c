/* The caller's joints into the solver's records, and its results back. */
#include "batch/joints.h"

#include "batch/joint_class.h"
#include "batch/transfer.h"
#include "joints/access.h"
#include "joints/rules.h"

typedef PILA_N(batch) public_batch;
typedef PILA_N(batch_joint) public_joint;

public_joint PILA_N(batch_joint_default)(void) {
    PILA_N(joint_def) def = PILA_N(joint_def_default)();
    public_joint joint = {.frame_a = def.frame_a, .frame_b = def.frame_b, .cookie = PILA_COOKIE};
    memcpy(joint.axes, def.axes, sizeof joint.axes);
    return joint;
}

static axis_record *axes_in(const pila_batch_joints *joints, size_t index) {
    return (axis_record *)joints->rules + index * JOINT_AXES;
}

static bool is_idle(const public_bodies *bodies, const public_joint *given) {
    return bodies->inverse_mass[given->a] == 0 && bodies->inverse_mass[given->b] == 0;
}

/* A pinned joint's force is kept in the world's axes, and the caller's is along those of frame a.
 */
static basis axes_of_frame(const public_bodies *bodies, const public_joint *given) {
    return basis_of(rotor_mul(given_transform(bodies, given->a).rotation,
                              given_frame(bodies, given->a, given->frame_a).rotation));
}

/* The impulse of what the axis does not have is dropped. */
static axis_record axis_in(const public_joint *given, int axis, float rate) {
    axis_rule rule = rule_in(&given->axes[public_axis(axis)]);
    pila_axis_impulses impulses = given->impulses[public_axis(axis)];
    bool moves = rule.lower < rule.upper;
    return (axis_record){rule,
                         {is_unlimited(rule) ? 0 : impulses.limit * rate,
                          moves && rule.spring != 0 ? impulses.spring * rate : 0,
                          moves && rule.max_force > 0 ? impulses.motor * rate : 0, 0}};
}

static void load_joint(const pila_batch_joints *joints, const public_batch *batch, uint32_t index,
                       float rate) {
    const public_bodies *bodies = &batch->bodies;
    const public_joint *given = &batch->joints[index];
    pila_row_class row_class = pila_batch_joint_class(given->axes, AXES);
    if (is_idle(bodies, given)) rate = 0;
    joints->items[index] = (pila_joint_item){
        .link.bodies = {given->a, given->b}, .rules = index, .row_class = (uint8_t)row_class};
    joints->jointed[given->a] = joints->jointed[given->b] = true;
    joint_record *record = record_of_joint(&joints->items[index]);
    record->setup.frame_a = given_frame(bodies, given->a, given->frame_a);
    record->setup.frame_b = given_frame(bodies, given->b, given->frame_b);
    record->memory.twist = (winding){given->twist, (float)given->turns};
    for (int axis = 0; axis < JOINT_AXES && row_class != ROW_PIVOT; axis++)
        axes_in(joints, index)[axis] = axis_in(given, axis, rate);
    if (row_class == ROW_JOINT) return;
    float force[AXES];
    for (int axis = 0; axis < AXES; axis++) force[axis] = given->impulses[axis].limit * rate;
    record->memory.pivot_force = from_basis(axes_of_frame(bodies, given), vec_splat(force));
}

bool PILA_N(load_batch_joints)(pila_batch_joints *joints, pila_workspace *workspace,
                               const public_batch *batch, float substep_rate) {
    uint64_t count = batch->joint_count, bodies = batch->bodies.count;
    if (count == 0) return true;
    uint64_t sizes[] = {count * sizeof(pila_joint_item), count * JOINT_AXES * sizeof(axis_record),
                        bodies * sizeof(body_transform), bodies * sizeof(bool)};
    void *parts[4];
    if (!pila_workspace_take(workspace, ROOM_JOINTS, 4, sizes, parts)) return false;
    *joints = (pila_batch_joints){parts[0], parts[1], parts[2], parts[3]};
    for (uint32_t i = 0; i < bodies; i++) {
        ((body_transform *)joints->transforms)[i] = given_transform(&batch->bodies, i);
        joints->jointed[i] = false;
    }
    for (uint32_t i = 0; i < count; i++) load_joint(joints, batch, i, substep_rate);
    return true;
}

void PILA_N(return_batch_joints)(const pila_batch_joints *joints, const public_batch *batch,
                                 float substep_seconds) {
    for (size_t i = 0; i < batch->joint_count; i++) {
        public_joint *given = &batch->joints[i];
        const joint_memory *memory = &record_of_joint(&joints->items[i])->memory;
        pila_row_class row_class = (pila_row_class)joints->items[i].row_class;
        vec pinning = into_basis(axes_of_frame(&batch->bodies, given), memory->pivot_force);
        for (int axis = 0; axis < JOINT_AXES; axis++) {
            axis_forces forces =
                row_class == ROW_PIVOT ? (axis_forces){0} : axes_in(joints, i)[axis].forces;
            if (axis < AXES && row_class != ROW_JOINT) forces.hard = vec_at(pinning, axis);
            given->impulses[public_axis(axis)] =
                (pila_axis_impulses){forces.hard * substep_seconds, forces.spring * substep_seconds,
                                     forces.motor * substep_seconds};
        }
        given->twist = memory->twist.angle;
        given->turns = (int32_t)clamp_within(memory->twist.turns, 2e9f);
        given->force = vec_out(memory->wrench.linear);
        given->torque = spin_out(memory->wrench.angular);
    }
}
