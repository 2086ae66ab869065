/* The solver with no world, for your own bodies and joints, and any library's manifolds. */
#ifndef PILA_SOLVE_H
#define PILA_SOLVE_H

#include <pila/common.h>
#include <pila/joint.h>
#include <pila/settings.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The caller's bodies, as packed columns of `count` floats. Poses and velocities are read and
 * written. A body whose inverse mass is 0 keeps its velocity, whatever touches it. */
typedef struct pila3_bodies {
    size_t count;
    float *x, *y, *z, *qx, *qy, *qz, *qw; /* the centre of mass, and the principal axes */
    float *vx, *vy, *vz, *wx, *wy, *wz;
    const float *inverse_mass;
    const float *inverse_inertia_x, *inverse_inertia_y, *inverse_inertia_z; /* about its own axes */
} pila3_bodies;

typedef struct pila2_bodies {
    size_t count;
    float *x, *y, *angle;
    float *vx, *vy, *w;
    const float *inverse_mass, *inverse_inertia;
} pila2_bodies;

typedef struct pila3_manifold_point {
    pila_vec3 position;  /* in world coordinates, between the two surfaces */
    float separation;    /* negative in overlap */
    float impulse;       /* in and out: one substep's warm start. Carry it over, or zero it. */
    float total_impulse; /* out: over the whole step, impacts included */
} pila3_manifold_point;

typedef struct pila2_manifold_point {
    pila_vec2 position;
    float separation, impulse, total_impulse;
} pila2_manifold_point;

typedef struct pila3_manifold {
    uint32_t a, b;    /* indices of two different bodies */
    pila_vec3 normal; /* unit, from a to b */
    float friction, restitution;
    int point_count; /* 1 to 4 */
    pila3_manifold_point points[4];
    pila_vec3 friction_impulse; /* in and out, like a point's impulse: on b, in world axes */
    float twist_impulse;        /* in and out: on b, about the normal */
} pila3_manifold;

typedef struct pila2_manifold {
    uint32_t a, b;
    pila_vec2 normal;
    float friction, restitution;
    int point_count; /* 1 or 2 */
    pila2_manifold_point points[2];
    pila_vec2 friction_impulse;
} pila2_manifold;

/* The impulses on b along one axis of a joint, in one substep. */
typedef struct pila_axis_impulses {
    float limit; /* of its lock or its limits */
    float spring, motor;
} pila_axis_impulses;

/* A joint as <pila/joint.h> describes it. Keep it from step to step: it holds its own state. */
typedef struct pila3_batch_joint {
    uint32_t a, b;               /* indices of two different bodies; one may have no inverse mass */
    pila3_pose frame_a, frame_b; /* each in its body's own axes, about its centre of mass */
    pila_joint_axis axes[PILA_AXIS_COUNT];
    pila_axis_impulses impulses[PILA_AXIS_COUNT]; /* in and out: the warm start */
    float twist;             /* in and out: TURN_Z is this, in [-pi, pi], plus 2 pi `turns` */
    int32_t turns;           /* in and out */
    pila_vec3 force, torque; /* out: on b at its frame, in world axes: the mean over the step */
    uint32_t cookie;
} pila3_batch_joint;

typedef struct pila2_batch_joint {
    uint32_t a, b;
    pila2_pose frame_a, frame_b;
    pila_joint_axis axes[PILA_AXIS_COUNT];
    pila_axis_impulses impulses[PILA_AXIS_COUNT];
    float twist;
    int32_t turns;
    pila_vec2 force;
    float torque;
    uint32_t cookie;
} pila2_batch_joint;

/* Every axis is free, each frame is its body's own, and the state is zero. */
PILA_API pila3_batch_joint pila3_batch_joint_default(void);
PILA_API pila2_batch_joint pila2_batch_joint_default(void);

/* Memory that is kept from one solve to the next. It holds no results, and serves one call at a
 * time, of either dimension. `allocator` may be NULL. */
typedef struct pila_workspace pila_workspace;
PILA_API pila_status pila_workspace_create(const pila_allocator *allocator,
                                           pila_workspace **workspace);
PILA_API void pila_workspace_destroy(pila_workspace *workspace);

typedef struct pila3_batch {
    pila3_bodies bodies;
    pila3_manifold *manifolds;
    size_t manifold_count;
    pila_vec3 gravity;         /* (0, -9.81, 0) */
    pila_settings settings;    /* a batch runs on the calling thread, and nothing in it sleeps */
    float units_per_metre;     /* 1 */
    pila_workspace *workspace; /* NULL: the call allocates, and frees before it returns */
    uint32_t cookie;
    pila3_batch_joint *joints;
    size_t joint_count; /* 0 */
} pila3_batch;

typedef struct pila2_batch {
    pila2_bodies bodies;
    pila2_manifold *manifolds;
    size_t manifold_count;
    pila_vec2 gravity;
    pila_settings settings;
    float units_per_metre;
    pila_workspace *workspace;
    uint32_t cookie;
    pila2_batch_joint *joints;
    size_t joint_count;
} pila2_batch;

PILA_API pila3_batch pila3_batch_default(void);
PILA_API pila2_batch pila2_batch_default(void);

/* One fixed step, by the kernels that a world runs. The result depends on the order of the joints
 * and the manifolds, and not on the back end. Unlike a world, it does not sweep fast bodies, lend
 * mass to squeezed ones, or solve strained chains directly. Bad input is refused by name, and
 * nothing is written. */
PILA_API pila_status pila3_solve(const pila3_batch *batch);
PILA_API pila_status pila2_solve(const pila2_batch *batch);

/* The same step, in the same order, from the textbook formulas in doubles: slow,
 * for verifying. */
PILA_API pila_status pila3_solve_reference(const pila3_batch *batch);
PILA_API pila_status pila2_solve_reference(const pila2_batch *batch);

#ifdef __cplusplus
}
#endif

#endif
