/* Joints.
 *
 * There is one kind of joint. It measures where a frame on body b stands in a frame on body a,
 * along seven axes. Each axis is free, limited or locked, and may have a spring and a motor.
 *
 * X, Y and Z are b's origin in frame a, and DISTANCE is their length. The rotation is a twist about
 * z (TURN_Z), then a swing of that z, right-handed. TURN_X and TURN_Y are the components of the
 * swing's rotation vector. If both are limited, they bound the ellipse inscribed in their ranges;
 * with one locked, the other is a plain interval. Twist has no meaning near a swing of half a turn,
 * so unless all three turns are free, the swing must be bounded within 3 rad. TURN_Z starts in
 * [-pi, pi] and counts whole turns exactly. 2D has X, Y, TURN_Z and DISTANCE, and ignores the rest.
 *
 * Making, changing and destroying a joint wake its bodies. Destroying a body destroys its joints. A
 * joint does nothing while a body of it is disabled, or neither is dynamic. */
#ifndef PILA_JOINT_H
#define PILA_JOINT_H

#include <pila/common.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    PILA_AXIS_X = 0,
    PILA_AXIS_Y,
    PILA_AXIS_Z,
    PILA_AXIS_TURN_X,
    PILA_AXIS_TURN_Y,
    PILA_AXIS_TURN_Z,
    PILA_AXIS_DISTANCE, /* exerts nothing at zero length; its `upper` must be above zero */
    PILA_AXIS_COUNT
};

/* On a turn, lengths are radians and forces are torques. FLT_MAX counts as infinite. */
typedef struct pila_joint_axis {
    float lower, upper; /* equal: locked there; -INFINITY, INFINITY: free */
    /* A spring, unless `hertz` and `stiffness` are both 0. Its stiffness is (2 pi hertz)^2 times
     * the effective mass that the two bodies, by themselves, have along the axis. */
    float target, hertz, damping_ratio;
    float speed, max_force; /* a motor; 0 force: none; 0 speed: dry friction */
    uint32_t cookie;
    float stiffness;        /* 0: force for each unit of length, in place of `hertz` */
    float max_spring_force; /* INFINITY */
} pila_joint_axis;

/* Free, with no spring and no motor. */
PILA_API pila_joint_axis pila_joint_axis_default(void);

typedef struct pila3_joint_def {
    pila_body a, b;              /* a zero `a` is the world */
    pila3_pose frame_a, frame_b; /* in the world, as the bodies stand now */
    bool local;                  /* false; true: each frame is in its own body's coordinates */
    bool collide;                /* false: the two bodies pass through each other */
    pila_joint_axis axes[PILA_AXIS_COUNT];
    float break_force,
        break_torque; /* INFINITY; past one, as its state has them, it is destroyed */
    uint64_t user;
    uint32_t cookie;
} pila3_joint_def;

typedef struct pila2_joint_def {
    pila_body a, b;
    pila2_pose frame_a, frame_b;
    bool local, collide;
    pila_joint_axis axes[PILA_AXIS_COUNT];
    float break_force, break_torque;
    uint64_t user;
    uint32_t cookie;
} pila2_joint_def;

typedef struct pila3_joint_state {
    float positions[PILA_AXIS_COUNT];
    pila_vec3 force, torque; /* on b at its frame, in world axes: the mean over the last step */
} pila3_joint_state;

typedef struct pila2_joint_state {
    float positions[PILA_AXIS_COUNT];
    pila_vec2 force;
    float torque;
} pila2_joint_state;

/* Every axis is free. */
PILA_API pila3_joint_def pila3_joint_def_default(void);
PILA_API pila2_joint_def pila2_joint_def_default(void);

/* ---- The usual joints, as definitions to adjust ----
 *
 * Points and directions are in the world. Each locks at zero every axis but DISTANCE and those said
 * to be free. A frame is the shortest rotation that takes the world's z (slider: x) to `axis`, or
 * half a turn about y if they are opposite. A direction of zero makes a frame that is refused. */

/* The three turns are free, and z is `axis`. */
PILA_API pila3_joint_def pila3_ball_joint(pila_body a, pila_body b, pila_vec3 anchor,
                                          pila_vec3 axis);

/* TURN_Z is free, and z is `axis`. */
PILA_API pila3_joint_def pila3_hinge_joint(pila_body a, pila_body b, pila_vec3 anchor,
                                           pila_vec3 axis);
PILA_API pila2_joint_def pila2_hinge_joint(pila_body a, pila_body b, pila_vec2 anchor);

/* X is free, and x is `axis`. */
PILA_API pila3_joint_def pila3_slider_joint(pila_body a, pila_body b, pila_vec3 anchor,
                                            pila_vec3 axis);
PILA_API pila2_joint_def pila2_slider_joint(pila_body a, pila_body b, pila_vec2 anchor,
                                            pila_vec2 axis);

PILA_API pila3_joint_def pila3_weld_joint(pila_body a, pila_body b, pila_vec3 anchor);
PILA_API pila2_joint_def pila2_weld_joint(pila_body a, pila_body b, pila_vec2 anchor);

/* b is the wheel, x is `up` and z is `axle`. X, the suspension, and TURN_Z are free. To steer, set
 * both limits of TURN_X to the angle, or give it a range and a spring. */
PILA_API pila3_joint_def pila3_wheel_joint(pila_body a, pila_body b, pila_vec3 anchor, pila_vec3 up,
                                           pila_vec3 axle);
PILA_API pila2_joint_def pila2_wheel_joint(pila_body a, pila_body b, pila_vec2 anchor,
                                           pila_vec2 up);

/* Only DISTANCE is locked, as it is now. With a `lower` of 0 it is a rope. */
PILA_API pila3_joint_def pila3_distance_joint(pila_body a, pila_body b, pila_vec3 anchor_a,
                                              pila_vec3 anchor_b);
PILA_API pila2_joint_def pila2_distance_joint(pila_body a, pila_body b, pila_vec2 anchor_a,
                                              pila_vec2 anchor_b);

/* ---- Making and destroying ---- */

PILA_API pila_status pila3_joint_create(pila3_world *world, const pila3_joint_def *def,
                                        pila_joint *joint);
PILA_API pila_status pila2_joint_create(pila2_world *world, const pila2_joint_def *def,
                                        pila_joint *joint);

/* Creates `count` joints, or none. `joints` receives their handles, and may be NULL. */
PILA_API pila_status pila3_joint_create_many(pila3_world *world, const pila3_joint_def *defs,
                                             size_t count, pila_joint *joints);
PILA_API pila_status pila2_joint_create_many(pila2_world *world, const pila2_joint_def *defs,
                                             size_t count, pila_joint *joints);

/* Never allocates. */
PILA_API pila_status pila3_joint_destroy(pila3_world *world, pila_joint joint);
PILA_API pila_status pila2_joint_destroy(pila2_world *world, pila_joint joint);

/* Leaves no error message. */
PILA_API bool pila3_joint_exists(const pila3_world *world, pila_joint joint);
PILA_API bool pila2_joint_exists(const pila2_world *world, pila_joint joint);

/* ---- Reading ---- */

PILA_API pila_status pila3_joint_get_state(const pila3_world *world, pila_joint joint,
                                           pila3_joint_state *state);
PILA_API pila_status pila2_joint_get_state(const pila2_world *world, pila_joint joint,
                                           pila2_joint_state *state);

/* A definition that would make this joint as it is now. Its frames are `local`. */
PILA_API pila_status pila3_joint_get_def(const pila3_world *world, pila_joint joint,
                                         pila3_joint_def *def);
PILA_API pila_status pila2_joint_get_def(const pila2_world *world, pila_joint joint,
                                         pila2_joint_def *def);

PILA_API pila_status pila3_joint_get_axis(const pila3_world *world, pila_joint joint, int axis,
                                          pila_joint_axis *rule);
PILA_API pila_status pila2_joint_get_axis(const pila2_world *world, pila_joint joint, int axis,
                                          pila_joint_axis *rule);

/* A body's joints, newest first. If there are more than `capacity`, fails with PILA_ERROR_CAPACITY
 * and `*count` says how many. */
PILA_API pila_status pila3_body_get_joints(const pila3_world *world, pila_body body,
                                           pila_joint *joints, size_t capacity, size_t *count);
PILA_API pila_status pila2_body_get_joints(const pila2_world *world, pila_body body,
                                           pila_joint *joints, size_t capacity, size_t *count);

/* ---- Changing ---- */

/* A rule that is the same as before wakes nothing. */
PILA_API pila_status pila3_joint_set_axis(pila3_world *world, pila_joint joint, int axis,
                                          const pila_joint_axis *rule);
PILA_API pila_status pila2_joint_set_axis(pila2_world *world, pila_joint joint, int axis,
                                          const pila_joint_axis *rule);

typedef struct pila_motor {
    pila_joint joint;
    int axis;
    float speed, max_force;
} pila_motor;

/* Sets `count` motors, or none. The rest of each axis stays. */
PILA_API pila_status pila3_joint_set_motors(pila3_world *world, const pila_motor *motors,
                                            size_t count);
PILA_API pila_status pila2_joint_set_motors(pila2_world *world, const pila_motor *motors,
                                            size_t count);

/* Moves frame a, frame b or both; the other may be NULL. `local` is as in the definition. */
PILA_API pila_status pila3_joint_set_frames(pila3_world *world, pila_joint joint,
                                            const pila3_pose *frame_a, const pila3_pose *frame_b,
                                            bool local);
PILA_API pila_status pila2_joint_set_frames(pila2_world *world, pila_joint joint,
                                            const pila2_pose *frame_a, const pila2_pose *frame_b,
                                            bool local);

PILA_API pila_status pila3_joint_set_breaking(pila3_world *world, pila_joint joint,
                                              float break_force, float break_torque);
PILA_API pila_status pila2_joint_set_breaking(pila2_world *world, pila_joint joint,
                                              float break_force, float break_torque);

#ifdef __cplusplus
}
#endif

#endif
