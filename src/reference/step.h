/* One step of rigid bodies, contacts and joints, in doubles: what the kernels do, written to be
 * read.
 *
 * It is 3D. A 2D batch is the same thing in the plane z = 0, with bodies that turn about z alone.
 */
#ifndef PILA_REFERENCE_STEP_H
#define PILA_REFERENCE_STEP_H

#include <pila/settings.h>

#include "reference/algebra.h"

/* A body whose inverse mass is 0 is "ground", and has no inverse inertia either. */
typedef struct rigid_body {
    vector position;
    quaternion rotation; /* stays as it is until the end of the step */
    vector velocity, spin;
    double inverse_mass;
    vector inverse_inertia; /* about its own axes */

    vector shift, turn;                /* so far in this step */
    vector later_velocity, later_spin; /* the half of this substep's change that is yet to come */
    vector delay, spin_delay; /* its mean velocity in this substep, less that after its bounces */

    bool is_jointed;
    quaternion attitude; /* its rotation so far, substep by substep, which joints follow */
    vector moving_spin;  /* at which it last turned */
} rigid_body;

typedef struct contact_point {
    vector position;
    double separation;
    double impulse;       /* in this substep */
    double total_impulse; /* in this step */

} contact_point;

typedef struct contact {
    rigid_body *a, *b;
    vector normal; /* from a to b */
    double friction, restitution;
    int point_count;
    contact_point points[4];
    vector friction_impulse; /* on b */
    double twist_impulse;    /* on b, about the normal */

    vector centre;       /* where friction acts */
    vector chord_slide;  /* what a turning ground adds to the slide there */
    int bounces;         /* in this substep */
    double warm_impulse; /* the sum of the points' impulses with which this substep began */
} contact;

static inline void scale_impulses(contact *touch, double factor) {
    for (int i = 0; i < touch->point_count; i++) touch->points[i].impulse *= factor;
    touch->friction_impulse = scaled(touch->friction_impulse, factor);
    touch->twist_impulse *= factor;
}

typedef struct joint joint;

/* One of the two is NULL. */
typedef struct constraint {
    contact *touch;
    joint *link;
} constraint;

typedef enum pass_kind { BIASED_PASS, RELAX_PASS, PLAIN_PASS } pass_kind;

typedef struct scene {
    rigid_body *bodies;
    size_t body_count;
    contact **contacts; /* in the order in which they are solved; each has a dynamic body */
    size_t contact_count;
    joint **joints; /* likewise */
    size_t joint_count;
    constraint *order; /* of the two together */
    vector gravity;
    double metre;
    pila_settings settings; /* with defaults filled in */
} scene;

void pila_reference_step(const scene *all);

/* ---- contacts.c: each call is one pass over one contact. `h` is the length of a substep. ---- */

void pila_reference_prepare(const scene *all, contact *touch);
void pila_reference_warm_start(const contact *touch);
void pila_reference_solve_biased(const scene *all, contact *touch, double h);
void pila_reference_track(contact *touch, double h);
void pila_reference_relax(const scene *all, contact *touch, double h);
void pila_reference_limit_warm_start(const scene *all, contact *touch);
void pila_reference_plain(contact *touch, double h);

/* ---- impacts.c ---- */

void pila_reference_stop_flat_impact(const scene *all, contact *touch, double h);

/* Returns whether the contact bounced. */
bool pila_reference_bounce(const scene *all, contact *touch, double h);

/* ---- tumbling.c: turns a dynamic body by its `turn` or to its `attitude`, and gives it its spin
 * after that. ---- */

void pila_reference_tumble(rigid_body *body, double seconds);

/* ---- friction.c ---- */

void pila_reference_solve_friction(contact *touch);

#endif
