/* What happened during the last frame, and the contacts that a body has now. */
#ifndef PILA_EVENTS_H
#define PILA_EVENTS_H

#include <pila/common.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pila_event_kind {
    PILA_EVENT_TOUCH_BEGAN = 0, /* these two need PILA_REPORT_TOUCH on either body */
    PILA_EVENT_TOUCH_ENDED,
    PILA_EVENT_SENSOR_ENTERED, /* `a` is the sensor; always reported */
    PILA_EVENT_SENSOR_LEFT,
    PILA_EVENT_FELL_ASLEEP, /* these two need PILA_REPORT_SLEEP; `b` is zero */
    PILA_EVENT_WOKE
} pila_event_kind;

/* Every touch that began also ends, even when a body is destroyed: a handle here may be stale. */
typedef struct pila_event {
    pila_event_kind kind;
    uint64_t step; /* counted from 1; the next step for an event that a call caused */
    pila_body a, b;
    uint64_t user_a, user_b;
} pila_event;

/* An impact faster than `min_hit_speed`. Needs PILA_REPORT_HIT on either body. Two bodies have one
 * hit in a step: that of the parts that met fastest, with the impulse of all that hit. */
typedef struct pila3_hit {
    uint64_t step;
    pila_body a, b;
    uint64_t user_a, user_b;
    pila_vec3 point;
    pila_vec3 normal;        /* from a to b */
    float speed;             /* of approach, along the normal */
    float impulse;           /* along the normal, over the step */
    uint32_t part_a, part_b; /* of a compound, or a surface's triangle; else 0 */
} pila3_hit;

typedef struct pila2_hit {
    uint64_t step;
    pila_body a, b;
    uint64_t user_a, user_b;
    pila_vec2 point, normal;
    float speed, impulse;
    uint32_t part_a, part_b;
} pila2_hit;

/* A joint that passed its `break_force` or `break_torque`, and was destroyed. Always reported. */
typedef struct pila_joint_break {
    uint64_t step;
    pila_joint joint;
    pila_body a, b;
    uint64_t user;       /* the joint's */
    float force, torque; /* their sizes, as means over that step */
} pila_joint_break;

/* The world owns the arrays, which are in order of step. They are valid until the next `step`,
 * `advance` or `restore`, so bodies may be changed and destroyed while they are read. */
typedef struct pila3_events {
    const pila_event *events;
    size_t event_count;
    const pila3_hit *hits;
    size_t hit_count;
    const pila_joint_break *breaks;
    size_t break_count;
} pila3_events;

typedef struct pila2_events {
    const pila_event *events;
    size_t event_count;
    const pila2_hit *hits;
    size_t hit_count;
    const pila_joint_break *breaks;
    size_t break_count;
} pila2_events;

/* The events of all the steps of the last `step` or `advance`: none if it took no step. */
PILA_API pila_status pila3_world_get_events(const pila3_world *world, pila3_events *events);
PILA_API pila_status pila2_world_get_events(const pila2_world *world, pila2_events *events);

typedef struct pila3_contact_point {
    pila_vec3 position;
    float separation;   /* negative in overlap */
    float normal_force; /* the mean over the last step */
} pila3_contact_point;

typedef struct pila2_contact_point {
    pila_vec2 position;
    float separation, normal_force;
} pila2_contact_point;

typedef struct pila3_contact {
    pila_body other;
    pila_vec3 normal;         /* from the other body toward this one */
    float normal_force;       /* the sum over the points */
    pila_vec3 friction_force; /* on this body, as the last step ended; for sums, use the mean */
    int point_count;
    pila3_contact_point points[4];
    pila_vec3 mean_friction_force; /* on this body, the mean over the last step */
    uint32_t part, other_part;     /* of a compound, or a surface's triangle; else 0 */
} pila3_contact;

typedef struct pila2_contact {
    pila_body other;
    pila_vec2 normal;
    float normal_force;
    pila_vec2 friction_force;
    int point_count;
    pila2_contact_point points[2];
    pila_vec2 mean_friction_force;
    uint32_t part, other_part;
} pila2_contact;

/* What touched the body in the last step that it was awake, with a contact for each pair of parts,
 * and for each direction in which a part touches a surface. If there are more than `capacity`,
 * fails with PILA_ERROR_CAPACITY and `*count` says how many. */
PILA_API pila_status pila3_body_get_contacts(const pila3_world *world, pila_body body,
                                             pila3_contact *contacts, size_t capacity,
                                             size_t *count);
PILA_API pila_status pila2_body_get_contacts(const pila2_world *world, pila_body body,
                                             pila2_contact *contacts, size_t capacity,
                                             size_t *count);

/* The whole force that its contacts put on a body, and their torque about its centre of mass, with
 * friction. Both are in world axes, and are means over the last step that the contacts were awake.
 * The body may be of any type; if it is not dynamic, the torque is about its origin. */
PILA_API pila_status pila3_body_get_contact_force(const pila3_world *world, pila_body body,
                                                  pila_vec3 *force, pila_vec3 *torque);
PILA_API pila_status pila2_body_get_contact_force(const pila2_world *world, pila_body body,
                                                  pila_vec2 *force, float *torque);

#ifdef __cplusplus
}
#endif

#endif
