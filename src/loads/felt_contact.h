/* One contact, as one of its bodies feels it. Compiled at one lane. Each field of a manifold lies
 * in a cache line of its own, so each question reads only what it needs. */
#ifndef PILA_LOADS_FELT_CONTACT_H
#define PILA_LOADS_FELT_CONTACT_H

#include "bodies/columns.h"
#include "contacts/manifold.h"
#include "loads/loans.h"
#include "names.h"

typedef struct felt_contact {
    const pila_constraint *constraint;
    const float *stored; /* its manifold */
    vec outward;         /* its normal, toward the other body */
} felt_contact;

INLINE float true_mass(const pila_graph *graph, uint32_t id) {
    return graph->store.details.at[id].mass;
}

INLINE motion velocity_of(const pila_graph *graph, uint32_t id) {
    return ((const collider *)graph->store.colliders.at)[id].transform.velocity;
}

INLINE felt_contact feel_contact(const pila_graph *graph, const pila_edge *edge) {
    const pila_constraint *constraint = pila_graph_constraint(graph, edge->index);
    const float *stored = manifold_at(graph->records.at, constraint->place);
    vec normal;
    load_columns(&normal, MANIFOLD_FIELD(stored, geometry.normal), AXES);
    return (felt_contact){constraint, stored, vec_scale(normal, edge->is_b ? -1.0f : 1.0f)};
}

/* Its warm start, in kilograms. */
INLINE float contact_load(const pila_load_task *task, const felt_contact *contact) {
    real forces[POINTS];
    load_columns(forces, MANIFOLD_FIELD(contact->stored, cached.forces), POINTS);
    return sum_of_points(forces) / (REFERENCE_GRAVITY * task->metre);
}

INLINE float least_separation(const felt_contact *contact) {
    real separations[POINTS];
    load_columns(separations, MANIFOLD_FIELD(contact->stored, cached.separations), POINTS);
    return min_of_points(separations);
}

/* At its centre. */
INLINE float closing_speed(const pila_graph *graph, const felt_contact *contact) {
    const uint32_t *bodies = contact->constraint->link.bodies;
    vec normal, anchor_a, anchor_b;
    load_columns(&normal, MANIFOLD_FIELD(contact->stored, geometry.normal), AXES);
    load_columns(&anchor_a, MANIFOLD_FIELD(contact->stored, geometry.anchor_a), AXES);
    load_columns(&anchor_b, MANIFOLD_FIELD(contact->stored, geometry.anchor_b), AXES);
    return vec_dot(vec_sub(motion_at(velocity_of(graph, bodies[0]), anchor_a),
                           motion_at(velocity_of(graph, bodies[1]), anchor_b)),
                   normal);
}

/* How much faster it closes than would just shut its gap in this step. */
INLINE float excess_closing(const pila_load_task *task, const felt_contact *contact) {
    return closing_speed(task->graph, contact) -
           real_max(least_separation(contact), 0) / task->seconds;
}

#endif
