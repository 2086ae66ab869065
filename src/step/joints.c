/* What becomes of the joints that the solver noted. */
#include "step/stages.h"
#include "world/handles.h"
#include "world/joint_life.h"

static float size_of(const void *floats, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += (double)((const float *)floats)[i] * ((const float *)floats)[i];
    return (float)sqrt(sum);
}

/* However slowly its motor runs. */
static void keep_awake(pila_world *world, uint32_t index) {
    const pila_joint_item *joint = pila_joint_at(&world->state.joints, index);
    uint32_t id = pila_graph_constraint(&world->state.graph, joint->constraint)->link.bodies[1];
    pila_island_wake(&world->state.graph, id);
    *column_of(world, id, COLUMN_REST_SECONDS) = -(float)world->state.settings.step_seconds;
}

static void break_joint(pila_world *world, uint32_t index) {
    const pila_joint_item *joint = pila_joint_at(&world->state.joints, index);
    const motion *wrench = &record_of_joint(joint)->memory.wrench;
    ASSERT(world->log.breaks.count < world->log.breaks.capacity);
    world->log.breaks.at[world->log.breaks.count++] =
        (pila_joint_break){world->state.steps + 1,
                           pila_joint_handle(world, index),
                           pila_jointed_body(world, joint, 0),
                           pila_jointed_body(world, joint, 1),
                           joint->user,
                           size_of(&wrench->linear, AXES),
                           size_of(&wrench->angular, TURNS)};
    destroy_joint(world, index);
}

/* They break in order of index, so that no result depends on the threads. */
void PILA_N(attend_to_joints)(pila_world *world) {
    pila_indices *noted = pila_shared_close(&world->scratch.noted_joints);
    uint32_t broken = 0;
    for (uint32_t i = 0; i < noted->count; i++) {
        if (joint_breaks(record_of_joint(pila_joint_at(&world->state.joints, noted->at[i]))))
            noted->at[broken++] = noted->at[i];
        else
            keep_awake(world, noted->at[i]);
    }
    noted->count = broken;
    pila_indices_sort(noted);
    for (uint32_t i = 0; i < broken; i++) break_joint(world, noted->at[i]);
}
