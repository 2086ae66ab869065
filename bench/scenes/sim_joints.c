/* A scene's joints in a Pila world of either dimension. */
#include "scenes/sim.h"

#include "scenes/sim_convert.h"
#include "scenes/vector.h"

#include <stdlib.h>

static void set_turns(pila_joint_axis axes[PILA_AXIS_COUNT], const scene_joint *joint) {
    for (int i = PILA_AXIS_TURN_X; i < PILA_AXIS_TURN_Z && !joint->is_hinge; i++) {
        axes[i].upper = joint->swing > 0 ? joint->swing : INFINITY;
        axes[i].lower = -axes[i].upper;
        axes[i].max_force = joint->friction;
    }
    axes[PILA_AXIS_TURN_Z].max_force = joint->friction;
    axes[PILA_AXIS_TURN_Z].speed = joint->speed;
    if (joint->lower == 0 && joint->upper == 0) return;
    axes[PILA_AXIS_TURN_Z].lower = joint->lower;
    axes[PILA_AXIS_TURN_Z].upper = joint->upper;
}

pila_status sim_create_joint(sim *sim, const scene_joint *joint, size_t index) {
    pila_joint *handle = &sim->joints[index];
    pila_body a = sim->bodies[joint->a], b = sim->bodies[joint->b];
    if (sim->flat) {
        pila2_joint_def def = pila2_hinge_joint(a, b, drop_z(joint->anchor));
        set_turns(def.axes, joint);
        return pila2_joint_create(sim->flat, &def, handle);
    }
    pila3_joint_def def = pila3_hinge_joint(a, b, joint->anchor, (vec3){0, 0, 1});
    def.frame_a.rotation = def.frame_b.rotation = joint->frame;
    set_turns(def.axes, joint);
    return pila3_joint_create(sim->solid, &def, handle);
}

pila_status sim_create_joints(sim *sim, const scene *scene) {
    sim->joints = calloc(scene->joint_count + 1, sizeof(pila_joint));
    sim->joint_count = scene->joint_count;
    pila_status status = sim->joints ? PILA_OK : PILA_ERROR_MEMORY;
    for (size_t i = 0; i < scene->joint_count && status == PILA_OK; i++)
        if (sim_has_body(sim, scene->joints[i].b))
            status = sim_create_joint(sim, &scene->joints[i], i);
    return status;
}

pila_status sim_get_joint_state(const sim *sim, size_t index, pila3_joint_state *state) {
    if (sim->solid) return pila3_joint_get_state(sim->solid, sim->joints[index], state);
    pila2_joint_state flat = {0};
    pila_status status = pila2_joint_get_state(sim->flat, sim->joints[index], &flat);
    *state = (pila3_joint_state){.force = add_z(flat.force), .torque.z = flat.torque};
    for (int axis = 0; axis < PILA_AXIS_COUNT; axis++)
        state->positions[axis] = flat.positions[axis];
    return status;
}

pila_status sim_get_gaps(const sim *sim, sim_gaps *gaps) {
    *gaps = (sim_gaps){0};
    double sum = 0, count = 0;
    for (size_t i = 0; i < sim->joint_count; i++) {

        pila3_joint_state state;
        pila_status status = sim_get_joint_state(sim, i, &state);
        if (status == PILA_ERROR_HANDLE) continue; /* it is yet to come, or has gone */
        if (status != PILA_OK) return status;
        double gap = state.positions[PILA_AXIS_DISTANCE];
        gaps->mean = (sum += gap) / ++count;
        gaps->widest = fmax(gaps->widest, gap);
    }
    return PILA_OK;
}
