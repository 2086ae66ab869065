/* Settings: their defaults and their checks. */
#include "base/settings.h"

#include <limits.h>
#include <pila/limits.h>

#define MAX_HERTZ 1e6

pila_settings pila_settings_default(void) {
    return (pila_settings){.step_seconds = 1.0 / 60,
                           .max_steps_per_frame = 8,
                           .substeps = 4,
                           .iterations = 1,
                           .threads = 1,
                           .sleep = true,
                           .contact_hertz = 30,
                           .contact_damping_ratio = 10,
                           .max_push_speed = 3,
                           .min_bounce_speed = 1,
                           .min_hit_speed = 1,
                           .sleep_speed = 0.05f,
                           .sleep_seconds = 0.5f,
                           .max_speed = 1000,
                           .max_spin = 1000};
}

static bool resolve(pila_call *call, const char *field, float *value, float usual, double limit) {
    if (*value == 0) *value = usual;
    return pila_check_positive(call, field, *value, 1e-9, limit);
}

static bool resolve_tuning(pila_call *call, pila_settings *s) {
    pila_settings usual = pila_settings_default();
    return resolve(call, "settings.contact_hertz", &s->contact_hertz, usual.contact_hertz,
                   MAX_HERTZ) &&
           resolve(call, "settings.contact_damping_ratio", &s->contact_damping_ratio,
                   usual.contact_damping_ratio, PILA_MAX_FACTOR) &&
           resolve(call, "settings.max_push_speed", &s->max_push_speed, usual.max_push_speed,
                   PILA_MAX_SPEED) &&
           resolve(call, "settings.min_bounce_speed", &s->min_bounce_speed, usual.min_bounce_speed,
                   PILA_MAX_SPEED) &&
           resolve(call, "settings.min_hit_speed", &s->min_hit_speed, usual.min_hit_speed,
                   PILA_MAX_SPEED) &&
           resolve(call, "settings.sleep_speed", &s->sleep_speed, usual.sleep_speed,
                   PILA_MAX_SPEED) &&
           resolve(call, "settings.sleep_seconds", &s->sleep_seconds, usual.sleep_seconds,
                   PILA_MAX_FACTOR) &&
           resolve(call, "settings.max_speed", &s->max_speed, usual.max_speed, PILA_MAX_SPEED) &&
           resolve(call, "settings.max_spin", &s->max_spin, usual.max_spin, PILA_MAX_SPIN);
}

bool pila_check_settings(pila_call *call, const pila_settings *given, pila_settings *resolved) {
    if (!pila_check_pointer(call, "settings", given)) return false;
    pila_settings s = *given;
    if (!(pila_check_positive(call, "settings.step_seconds", s.step_seconds, PILA_MIN_STEP_SECONDS,
                              PILA_MAX_STEP_SECONDS) &&
          pila_check_positive(call, "settings.max_steps_per_frame", s.max_steps_per_frame, 1,
                              INT_MAX) &&
          pila_check_positive(call, "settings.substeps", s.substeps, 1, PILA_MAX_SUBSTEPS) &&
          pila_check_positive(call, "settings.iterations", s.iterations, 1, PILA_MAX_ITERATIONS) &&
          pila_check_positive(call, "settings.threads", s.threads, 1, PILA_MAX_THREADS) &&
          pila_check_between(call, "settings.solver", (int)s.solver, PILA_SOLVER_SOFT,
                             PILA_SOLVER_PLAIN) &&
          pila_check_backend(call, "settings.backend", &s.backend) &&
          pila_check_signed(call, "settings.max_contacts", s.max_contacts, PILA_MAX_CONTACTS) &&
          resolve_tuning(call, &s)))
        return false;
    *resolved = s;
    return true;
}

bool pila_check_units(pila_call *call, float units_per_metre) {
    return pila_check_positive(call, "units_per_metre", units_per_metre, PILA_MIN_UNITS_PER_METRE,
                               PILA_MAX_UNITS_PER_METRE);
}

/* A contact spring faster than an eighth of the substep rate would oscillate. */
double pila_hertz_in_force(const pila_settings *resolved) {
    double fastest = resolved->substeps / resolved->step_seconds / 8;
    return resolved->contact_hertz < fastest ? resolved->contact_hertz : fastest;
}

float pila_settings_contact_hertz(const pila_settings *settings) {
    pila_call call = pila_call_begin(__func__);
    pila_settings resolved;
    volatile float hertz = 0; /* so it is computed before the caller's float modes return */
    if (pila_check_settings(&call, settings, &resolved) && resolved.solver == PILA_SOLVER_SOFT)
        hertz = (float)pila_hertz_in_force(&resolved);
    pila_call_end(&call);
    return hertz;
}
