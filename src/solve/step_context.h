/* The numbers that a step runs by, from the settings. */
#ifndef PILA_SOLVE_STEP_CONTEXT_H
#define PILA_SOLVE_STEP_CONTEXT_H

#include "base/settings.h"

/* A contact as a damped spring, stepped implicitly: Erin Catto's soft constraint. */
typedef struct pila_softness {
    float bias_rate; /* times the mass scale */
    float mass_scale, impulse_scale;
} pila_softness;

/* In the world's own units. */
typedef struct pila_step_context {
    float metre;
    float gravity[3];
    float seconds, substep_seconds, substep_rate;
    int substeps, iterations;
    bool plain;

    pila_softness dynamic, ground;
    float joint_bias_rate, joint_compliance; /* the second is a share of the inverse mass */
    float max_push_speed, min_bounce_speed, max_speed, max_spin;
} pila_step_context;

pila_step_context pila_step_context_of(const pila_settings *resolved, const float gravity[3],
                                       float metre);

#endif
