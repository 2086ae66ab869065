/* A scene's joints in a Pila world of either dimension. */
#include "scenes/sim.h"

#include "scenes/sim_convert.h"
#include "scenes/vector.h"

#include <stdlib.h>
#include <string.h>

/* The fields that both dimensions' definitions spell alike. */
#define SET_SHARED_FIELDS(def, sim, joint)                                                         \
    do {                                                                                           \
        if ((joint)->a != SCENE_WORLD) (def).a = (sim)->bodies[(joint)->a];                        \
        (def).b = (sim)->bodies[(joint)->b];                                                       \
        memcpy((def).axes, (joint)->axes, sizeof(def).axes);                                       \
        (def).collide = (joint)->collide;                                                          \
        (def).break_force = (joint)->break_force;                                                  \
        (def).break_torque = (joint)->break_torque;                                                \
    } while (0)

pila_status sim_create_joint(sim *sim, const scene_joint *joint, size_t index) {
    const scene_motion *a = &joint->frames[0], *b = &joint->frames[1];
    if (sim->flat) {
        pila2_joint_def def = pila2_joint_def_default();
        SET_SHARED_FIELDS(def, sim, joint);
        def.frame_a = (pila2_pose){drop_z(a->position), a->angle};
        def.frame_b = (pila2_pose){drop_z(b->position), b->angle};
        return pila2_joint_create(sim->flat, &def, &sim->joints[index]);
    }
    pila3_joint_def def = pila3_joint_def_default();
    SET_SHARED_FIELDS(def, sim, joint);
    def.frame_a = (pila3_pose){a->position, a->rotation};
    def.frame_b = (pila3_pose){b->position, b->rotation};
    return pila3_joint_create(sim->solid, &def, &sim->joints[index]);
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

bool sim_has_joint(const sim *sim, size_t index) {
    return SIM_CALL(sim, joint_exists, sim->joints[index]);
}

pila_status sim_get_joint_state(const sim *sim, size_t index, pila3_joint_state *state) {
    *state = (pila3_joint_state){0};
    if (!sim_has_joint(sim, index)) return PILA_OK;
    if (sim->solid) return pila3_joint_get_state(sim->solid, sim->joints[index], state);
    pila2_joint_state flat = {0};
    pila_status status = pila2_joint_get_state(sim->flat, sim->joints[index], &flat);
    *state = (pila3_joint_state){.force = add_z(flat.force), .torque.z = flat.torque};
    for (int axis = 0; axis < PILA_AXIS_COUNT; axis++)
        state->positions[axis] = flat.positions[axis];
    return status;
}

static scene_motion flat_frame(pila2_pose pose) {
    return (scene_motion){
        .position = add_z(pose.position), .rotation.w = 1, .angle = pose.rotation};
}

static scene_motion solid_frame(pila3_pose pose) {
    return (scene_motion){.position = pose.position, .rotation = pose.rotation};
}

#define READ_JOINT(prefix, world, to_frame)                                                        \
    do {                                                                                           \
        prefix##_joint_def def = {0};                                                              \
        status = prefix##_joint_get_def(world, handle, &def);                                      \
        *joint = (sim_joint){def.a,                                                                \
                             def.b,                                                                \
                             {.frames = {to_frame(def.frame_a), to_frame(def.frame_b)},            \
                              .collide = def.collide,                                              \
                              .break_force = def.break_force,                                      \
                              .break_torque = def.break_torque}};                                  \
        memcpy(joint->local.axes, def.axes, sizeof def.axes);                                      \
    } while (0)

pila_status sim_get_joint(const sim *sim, pila_joint handle, sim_joint *joint) {
    pila_status status;
    if (sim->flat)
        READ_JOINT(pila2, sim->flat, flat_frame);
    else
        READ_JOINT(pila3, sim->solid, solid_frame);
    return status;
}

pila_status sim_get_gaps(const sim *sim, sim_gaps *gaps) {
    *gaps = (sim_gaps){0};
    double sum = 0, count = 0;
    for (size_t i = 0; i < sim->joint_count; i++) {
        if (!sim_has_joint(sim, i)) continue;
        pila3_joint_state state;
        sim_joint joint;
        pila_status status = sim_get_joint_state(sim, i, &state);
        if (status == PILA_OK) status = sim_get_joint(sim, sim->joints[i], &joint);
        if (status != PILA_OK) return status;
        const float *at = state.positions;
        vec3 offset = {at[PILA_AXIS_X], at[PILA_AXIS_Y], sim->flat ? 0 : at[PILA_AXIS_Z]};
        double gap = scene_joint_gap(joint.local.axes, offset) / sim->units_per_metre;
        gaps->mean = (sum += gap) / ++count;
        gaps->widest = fmax(gaps->widest, gap);
    }
    return PILA_OK;
}
