/* From the settings to the numbers that a step runs by. */
#include "solve/step_context.h"

static pila_softness softness_of(double hertz, double damping_ratio, double seconds) {
    double omega = 2 * 3.14159265358979323846 * hertz;
    double damping = 2 * damping_ratio + seconds * omega;
    double stiffness = seconds * omega * damping;
    double mass_scale = stiffness / (1 + stiffness);
    return (pila_softness){(float)(mass_scale * omega / damping), (float)mass_scale,
                           (float)(1 / (1 + stiffness))};
}

/* A joint is a spring too, as stiff as the substep allows: this many radians in each, at this
 * damping ratio. */
#define JOINT_TURN 1.5707963267948966
#define JOINT_DAMPING_RATIO 2.0

pila_step_context pila_step_context_of(const pila_settings *resolved, const float gravity[3],
                                       float metre) {
    bool plain = resolved->solver == PILA_SOLVER_PLAIN;
    int substeps = plain ? 1 : resolved->substeps;
    double substep = resolved->step_seconds / substeps;
    double hertz = pila_hertz_in_force(resolved), ratio = resolved->contact_damping_ratio;
    return (pila_step_context){
        .metre = metre,
        .gravity = {gravity[0], gravity[1], gravity[2]},
        .seconds = (float)resolved->step_seconds,
        .substep_seconds = (float)substep,
        .substep_rate = (float)(1 / substep),
        .substeps = substeps,
        .iterations = resolved->iterations,
        .plain = plain,

        .dynamic = softness_of(hertz, ratio, substep),
        .ground = softness_of(2 * hertz, ratio / 2, substep),
        .joint_bias_rate = (float)(JOINT_TURN / (2 * JOINT_DAMPING_RATIO + JOINT_TURN) / substep),
        .joint_compliance = (float)(1 / (JOINT_TURN * (2 * JOINT_DAMPING_RATIO + JOINT_TURN))),
        .max_push_speed = resolved->max_push_speed * metre,
        .min_bounce_speed = resolved->min_bounce_speed * metre,
        .max_speed = resolved->max_speed * metre,
        .max_spin = resolved->max_spin};
}
