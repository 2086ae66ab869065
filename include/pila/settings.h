/* How a world is stepped: rate, solver, back end and threads. */
#ifndef PILA_SETTINGS_H
#define PILA_SETTINGS_H

#include <pila/common.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pila_solver {
    PILA_SOLVER_SOFT = 0, /* substeps, warm starting, soft contacts, friction */
    PILA_SOLVER_PLAIN     /* textbook sequential impulses, to study iteration counts */
} pila_solver;

/* In each field after `sleep`, zero stands for the default, and speeds are in metres a second
 * whatever the world's units. */
typedef struct pila_settings {
    double step_seconds;     /* 1/60 */
    int max_steps_per_frame; /* 8 */
    int substeps;            /* 4; the plain solver always takes one */
    int iterations;          /* 1: solver passes in each substep */
    int threads;             /* 1 */
    pila_solver solver;
    pila_backend backend;
    bool sleep; /* true */

    float contact_hertz;         /* 30: stiffness; see pila_settings_contact_hertz */
    float contact_damping_ratio; /* 10 */
    float max_push_speed;        /* 3: how fast overlap comes apart */
    float min_bounce_speed;      /* 1: slower impacts have no restitution */
    float min_hit_speed;         /* 1: slower impacts are not reported as hits */
    float sleep_speed;           /* 0.05: a body whose every point is slower is at rest */
    float sleep_seconds;         /* 0.5: an island sleeps once all of it has rested this long */
    float max_speed;             /* 1000: dynamic bodies are slowed to this */
    float max_spin;              /* 1000 rad/s: and to this */
    /* Pairs of bodies that touch or nearly do. A step that would pass it fails with
     * PILA_ERROR_LIMIT. 0, the default, allows 2,000,000 and 32 more for each body. */
    uint32_t max_contacts;
} pila_settings;

PILA_API pila_settings pila_settings_default(void);

/* The stiffness in force between dynamic bodies: `contact_hertz`, or an eighth of the substep rate
 * if that is less. Contacts with other bodies have twice this. Gives 0 for the plain solver, which
 * has no springs, and for settings that a world would refuse. */
PILA_API float pila_settings_contact_hertz(const pila_settings *settings);

typedef void pila_job(void *argument, int index);

/* The caller's own job system, in place of the built-in pool. `run` must call `job(argument, i)`
 * once for each i in [0, count), on any threads, in any order, together or one after another, and
 * return when all have returned. `count` is at most `settings.threads`. */
typedef struct pila_job_system {
    void (*run)(void *context, pila_job *job, void *argument, int count);
    void *context;
} pila_job_system;

#ifdef __cplusplus
}
#endif

#endif
