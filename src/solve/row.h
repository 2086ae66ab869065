/* A contact row: one manifold as the solver works on it, in a small space of its own.
 *
 * The points of a manifold share the normal n. With the levers r x n of the manifold's centre, the
 * centre separates at
 *
 *     c = n . (vb - va) + lever_b . wb - lever_a . wa
 *
 * and point i at c + arm_i . tilt, where the tilt is wb - wa within the plane of contact. A unit
 * impulse at point j adds a fixed coupling K_ij to the speed of point i. So the points are solved
 * one after another on those few numbers, and one summed impulse goes to the bodies: exactly
 * point-by-point Gauss-Seidel, in about a fifth of the arithmetic. */
#ifndef PILA_SOLVE_ROW_H
#define PILA_SOLVE_ROW_H

#include "friction.h"
#include "solve/task.h"

/* A large tile streams its rows from the last-level cache in every pass. So a row lies in four
 * parts, each in an array of its own, and a pass reads only those that it needs. */

enum {
    /* These two hold for some lane, and choose a longer path that is right for every lane. */
    ROW_ANISOTROPIC = 1,
    ROW_LOCKED = 2,
    ROW_BOUNCY = 4,
    ROW_SURFACE = 8 /* rolling resistance or surface velocity */
};

/* What the normal impulses need. */
typedef struct normal_part {
    union {
        struct {
            uint16_t flags;
            uint16_t reporting; /* a bit for each lane */
        };
        real padded;
    };
    lane_indices a, b; /* where their records start in the scratch, in floats */
    frame frame;
    spin lever_a, lever_b;
    real inverse_mass_a, inverse_mass_b;
    real isotropic_inertia_a, isotropic_inertia_b;
    real least_bias; /* minus the greatest speed at which overlap is pushed apart */
    real masses[ROW_POINTS], separations[ROW_POINTS], impulses[ROW_POINTS];
#if ROW_POINTS > 1
    tangent_vec arms[ROW_POINTS];
    real couplings[ROW_POINTS * (ROW_POINTS - 1) / 2];
#endif
} normal_part;

/* What only the relax pass needs. */
typedef struct friction_part {
    vec anchor_a, anchor_b;
    friction_row row;
    friction_impulse impulse;
    real warm_impulse; /* the sum of the normal impulses with which this substep began */
    real step_impulses[ROW_POINTS];
    friction_impulse step_friction;
} friction_part;

/* For a row that is anisotropic, or whose body a is ground. */
typedef struct body_part {
    union {
        inertia inertia_a;
        motion ground_velocity;
    };
    inertia inertia_b;
} body_part;

/* For a row that is locked or bouncy, has a surface, or reports events. */
typedef struct rare_part {
    vec inverse_mass_a, inverse_mass_b; /* along each axis */
    real restitution, approach_speed;
    real bounces; /* in this substep */
    /* The address of its manifolds, whose surfaces are worked on where they lie. Rows of any width
     * share the scratch, so a row has as many floats to a lane at each. */
    real manifolds[2];
} rare_part;

enum {
    ROW_FLOATS = FLOATS(normal_part) + FLOATS(friction_part) + FLOATS(body_part) + FLOATS(rare_part)
};

typedef struct contact_row {
    normal_part *normal;
    friction_part *friction;
    body_part *bodies;
    rare_part *rare;
} contact_row;

INLINE contact_row row_after(contact_row row, size_t rows) {
    return (contact_row){row.normal + rows, row.friction + rows, row.bodies + rows,
                         row.rare + rows};
}

/* In a tile that streams, a row is asked for this many rows before it is solved. */
enum { ROWS_AHEAD = 4 * BLOCK / LANES };

/* The part `bodies` is asked for if this row has one, since its neighbours are then likely to. */
INLINE void prefetch_normal_ahead(const pila_tile_task *task, contact_row row, bool ground) {
    if (!task->streams) return;
    prefetch_bytes(row.normal + ROWS_AHEAD, sizeof(normal_part));
    if (ground || row.normal->flags & ROW_ANISOTROPIC)
        prefetch_bytes(row.bodies + ROWS_AHEAD, sizeof(body_part));
}

INLINE void prefetch_friction_ahead(const pila_tile_task *task, contact_row row) {
    if (task->streams) prefetch_bytes(row.friction + ROWS_AHEAD, sizeof(friction_part));
}

/* `bundle` is an index of `bundle_uses`, within the pass's class. */
INLINE contact_row row_at(const pila_pass *pass, uint32_t bundle, uint32_t lane) {
    const uint32_t *starts = pass->task->list_starts + pass->row_class * COLOURS;
    ASSERT(starts[0] <= bundle && bundle < starts[COLOURS]);
    size_t rows = (starts[COLOURS] - starts[0]) * (BLOCK / LANES);
    contact_row first = {.normal = (normal_part *)pass->task->rows[pass->row_class]};
    first.friction = (friction_part *)(first.normal + rows);
    first.bodies = (body_part *)(first.friction + rows);
    first.rare = (rare_part *)(first.bodies + rows);
    return row_after(first, ((bundle - starts[0]) * BLOCK + lane) / LANES);
}

typedef struct row_range {
    contact_row first;
    uint32_t count;
} row_range;

/* The rows of some bundles of one list. Only the last of those can have spare lanes. */
INLINE row_range rows_of(const pila_pass *pass, uint32_t first, uint32_t end) {
    uint32_t contacts = (end - 1 - first) * BLOCK + pass->task->bundle_uses[end - 1].count;
    return (row_range){row_at(pass, first, 0), (contacts + LANES - 1) / LANES};
}

INLINE float *row_manifolds(contact_row row) {
    float *manifolds;
    memcpy((void *)&manifolds, row.rare->manifolds, sizeof manifolds);
    return manifolds;
}

/* Zero in the lanes that have none. */
INLINE contact_surface row_surface(contact_row row) {
    contact_surface surface;
    mask has = has_surface(load(MANIFOLD_FIELD(row_manifolds(row), budget)));
    load_columns(&surface, MANIFOLD_FIELD(row_manifolds(row), surface), FLOATS(contact_surface));
    return (contact_surface){real_select(has, surface.rolling_lever, zero()),
                             vec_select(has, surface.velocity, vec_zero()),
                             spin_select(has, surface.torque, spin_zero())};
}

INLINE void row_set_torque(contact_row row, mask where, spin torque) {
    float *stored = MANIFOLD_FIELD(row_manifolds(row), surface.torque);
    spin old;
    load_columns(&old, stored, FLOATS(spin));
    torque = spin_select(where, torque, old);
    store_columns(stored, &torque, FLOATS(spin));
}

#endif
