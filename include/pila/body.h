/* Bodies: making them, reading them, pushing them and changing them.
 *
 * Every call refuses a handle that is stale or from another world with PILA_ERROR_HANDLE. To wake a
 * body is to wake its island: all the dynamic bodies that it is joined to by contacts and joints.
 */
#ifndef PILA_BODY_H
#define PILA_BODY_H

#include <pila/common.h>
#include <pila/shape.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pila_body_type {
    PILA_BODY_DYNAMIC = 0,
    PILA_BODY_STATIC,
    PILA_BODY_KINEMATIC /* moves at the velocity that it is given, and nothing pushes it */
} pila_body_type;

#define PILA_GROUP_NONE UINT32_MAX /* the body is not drawn */
#define PILA_SLOT_NONE UINT32_MAX

/* World axes that a dynamic body may not move along or turn about. 2D has X, Y and TURN_Z. */
enum {
    PILA_LOCK_X = 1,
    PILA_LOCK_Y = 2,
    PILA_LOCK_Z = 4,
    PILA_LOCK_TURN_X = 8,
    PILA_LOCK_TURN_Y = 16,
    PILA_LOCK_TURN_Z = 32
};

/* The events that a body asks for. A pair reports what either of its bodies asks for. */
enum { PILA_REPORT_TOUCH = 1, PILA_REPORT_HIT = 2, PILA_REPORT_SLEEP = 4 };

typedef struct pila3_body_def {
    pila_body_type type;
    pila3_shape shape;         /* a cube of side 1 */
    pila_vec3 position;        /* of the shape's origin */
    pila_quat rotation;        /* normalised if its length is within 1% of one, else refused */
    pila_vec3 linear_velocity; /* both velocities are ignored in a static body */
    pila_vec3 angular_velocity;
    float density;     /* 1000 */
    float friction;    /* 0.6; a pair uses the geometric mean */
    float restitution; /* 0, at most 1; a pair uses the larger */
    uint32_t group;    /* 0: the instance group, one for each mesh that is drawn */
    pila_vec3 scale;   /* (1, 1, 1): drawn scale, with no effect on the physics */
    uint32_t cookie;
    float mass;        /* 0: from shape and density */
    pila_vec3 inertia; /* about the centre of mass, in the body's axes; 0: from shape and mass */
    float linear_damping, angular_damping; /* 0: the rate, per second, at which velocity decays */
    float gravity_scale;                   /* 1 */
    uint64_t user;                         /* the caller's own value */
    pila_filter filter;                    /* category 1, every bit of the mask */
    uint32_t locks;                        /* PILA_LOCK_ bits */
    uint32_t reports;                      /* PILA_REPORT_ bits */
    bool sensor;                           /* false; a sensor reports overlap and exerts no force */
    bool can_sleep;                        /* true */
    bool enabled;                          /* true */
    bool gyroscopic; /* true: a free body keeps its angular momentum; false: its angular velocity */
    /* 0. Resists rolling with a torque of up to this x radius x normal force. A pair uses the
     * larger, and the smaller radius of its round shapes. */
    float rolling_resistance;
    pila_vec3 surface_velocity; /* 0. In the body's axes: its surface moves like a belt. */
    uint32_t family;            /* 0. Bodies with the same value, other than 0, never collide. */
    pila_vec3 centre_of_mass;   /* in the body's axes; used only if `centre_given` */
    bool centre_given;          /* false: the centre comes from the shape */
    pila_vec3 inertia_products; /* the tensor's xy, yz and zx entries, beside a given `inertia` */
} pila3_body_def;

typedef struct pila2_body_def {
    pila_body_type type;
    pila2_shape shape;
    pila_vec2 position;
    float rotation; /* from +x toward +y */
    pila_vec2 linear_velocity;
    float angular_velocity;
    float density, friction, restitution; /* as in 3D; density is for each square metre */
    uint32_t group;
    pila_vec2 scale;
    uint32_t cookie;
    float mass, inertia;
    float linear_damping, angular_damping;
    float gravity_scale;
    uint64_t user;
    pila_filter filter;
    uint32_t locks, reports;
    bool sensor, can_sleep, enabled;
    float rolling_resistance;
    pila_vec2 surface_velocity;
    uint32_t family;
    pila_vec2 centre_of_mass;
    bool centre_given;
} pila2_body_def;

typedef struct pila3_body_state {
    pila_vec3 position;
    pila_quat rotation;
    pila_vec3 linear_velocity;
    pila_vec3 angular_velocity;
    bool awake;    /* a kinematic body is awake while it has a velocity; a static one never is */
    uint32_t slot; /* its place in its group's instance buffer, or PILA_SLOT_NONE */
    uint32_t group;
} pila3_body_state;

typedef struct pila2_body_state {
    pila_vec2 position;
    float rotation; /* in [-pi, pi] */
    pila_vec2 linear_velocity;
    float angular_velocity;
    bool awake;
    uint32_t slot, group;
} pila2_body_state;

PILA_API pila3_body_def pila3_body_def_default(void);
PILA_API pila2_body_def pila2_body_def_default(void);

/* ---- Making and destroying ---- */

/* The body starts awake, and takes the last slot of its group. Queries see it at once. */
PILA_API pila_status pila3_body_create(pila3_world *world, const pila3_body_def *def,
                                       pila_body *body);
PILA_API pila_status pila2_body_create(pila2_world *world, const pila2_body_def *def,
                                       pila_body *body);

/* Creates `count` bodies, or none. `bodies` receives their handles, and may be NULL. */
PILA_API pila_status pila3_body_create_many(pila3_world *world, const pila3_body_def *defs,
                                            size_t count, pila_body *bodies);
PILA_API pila_status pila2_body_create_many(pila2_world *world, const pila2_body_def *defs,
                                            size_t count, pila_body *bodies);

/* Wakes whatever touched the body. Never allocates. */
PILA_API pila_status pila3_body_destroy(pila3_world *world, pila_body body);
PILA_API pila_status pila2_body_destroy(pila2_world *world, pila_body body);

/* Destroys `count` bodies, or none if a handle is bad or given twice. Never allocates. */
PILA_API pila_status pila3_body_destroy_many(pila3_world *world, const pila_body *bodies,
                                             size_t count);
PILA_API pila_status pila2_body_destroy_many(pila2_world *world, const pila_body *bodies,
                                             size_t count);

/* Whether the handle names a body of this world. Leaves no error message. */
PILA_API bool pila3_body_exists(const pila3_world *world, pila_body body);
PILA_API bool pila2_body_exists(const pila2_world *world, pila_body body);

/* ---- Reading ---- */

PILA_API pila_status pila3_body_get_state(const pila3_world *world, pila_body body,
                                          pila3_body_state *state);
PILA_API pila_status pila2_body_get_state(const pila2_world *world, pila_body body,
                                          pila2_body_state *state);

/* A definition that would make this body as it is now. Its `mass`, `inertia` and `centre_of_mass`
 * are those in force, so zero the first two to have them follow a new shape or density. */
PILA_API pila_status pila3_body_get_def(const pila3_world *world, pila_body body,
                                        pila3_body_def *def);
PILA_API pila_status pila2_body_get_def(const pila2_world *world, pila_body body,
                                        pila2_body_def *def);

/* The pose between the last two states, as `write_instances` draws it: for a camera. */
PILA_API pila_status pila3_body_get_pose(const pila3_world *world, pila_body body, float alpha,
                                         pila3_pose *pose);
PILA_API pila_status pila2_body_get_pose(const pila2_world *world, pila_body body, float alpha,
                                         pila2_pose *pose);

/* The velocity of the part of the body that is at `point`, in world coordinates. */
PILA_API pila_status pila3_body_get_velocity_at(const pila3_world *world, pila_body body,
                                                pila_vec3 point, pila_vec3 *velocity);
PILA_API pila_status pila2_body_get_velocity_at(const pila2_world *world, pila_body body,
                                                pila_vec2 point, pila_vec2 *velocity);

/* In world coordinates. */
PILA_API pila_status pila3_body_get_centre_of_mass(const pila3_world *world, pila_body body,
                                                   pila_vec3 *centre);
PILA_API pila_status pila2_body_get_centre_of_mass(const pila2_world *world, pila_body body,
                                                   pila_vec2 *centre);

PILA_API pila_status pila3_body_get_user(const pila3_world *world, pila_body body, uint64_t *user);
PILA_API pila_status pila2_body_get_user(const pila2_world *world, pila_body body, uint64_t *user);

/* ---- Moving ---- */

/* Sets the previous and the current pose, so no frame shows the body in between. Wakes the body
 * and whatever touched it. A long jump may allocate. */
PILA_API pila_status pila3_body_teleport(pila3_world *world, pila_body body, pila_vec3 position,
                                         pila_quat rotation);
PILA_API pila_status pila2_body_teleport(pila2_world *world, pila_body body, pila_vec2 position,
                                         float rotation);

/* Any velocity but zero wakes the body, and is refused for a static one. */
PILA_API pila_status pila3_body_set_velocity(pila3_world *world, pila_body body, pila_vec3 linear,
                                             pila_vec3 angular);
PILA_API pila_status pila2_body_set_velocity(pila2_world *world, pila_body body, pila_vec2 linear,
                                             float angular);

/* Gives a kinematic body the velocity that reaches this pose in the next step, after which it
 * stops. Refused for other types. */
PILA_API pila_status pila3_body_set_target(pila3_world *world, pila_body body, pila_vec3 position,
                                           pila_quat rotation);
PILA_API pila_status pila2_body_set_target(pila2_world *world, pila_body body, pila_vec2 position,
                                           float rotation);

/* A force at the centre and a torque, in world axes, that last until they are set again. A change
 * wakes the body. They move only a dynamic body. */
PILA_API pila_status pila3_body_set_force(pila3_world *world, pila_body body, pila_vec3 force,
                                          pila_vec3 torque);
PILA_API pila_status pila2_body_set_force(pila2_world *world, pila_body body, pila_vec2 force,
                                          float torque);

PILA_API pila_status pila3_body_get_force(const pila3_world *world, pila_body body,
                                          pila_vec3 *force, pila_vec3 *torque);
PILA_API pila_status pila2_body_get_force(const pila2_world *world, pila_body body,
                                          pila_vec2 *force, float *torque);

/* An impulse changes the velocity at once, and any but zero wakes the body. It affects only a
 * dynamic body. This one acts at the centre of mass. */
PILA_API pila_status pila3_body_apply_impulse(pila3_world *world, pila_body body,
                                              pila_vec3 impulse);
PILA_API pila_status pila2_body_apply_impulse(pila2_world *world, pila_body body,
                                              pila_vec2 impulse);

/* `point` is in world coordinates. */
PILA_API pila_status pila3_body_apply_impulse_at(pila3_world *world, pila_body body,
                                                 pila_vec3 impulse, pila_vec3 point);
PILA_API pila_status pila2_body_apply_impulse_at(pila2_world *world, pila_body body,
                                                 pila_vec2 impulse, pila_vec2 point);

PILA_API pila_status pila3_body_apply_angular_impulse(pila3_world *world, pila_body body,
                                                      pila_vec3 impulse);
PILA_API pila_status pila2_body_apply_angular_impulse(pila2_world *world, pila_body body,
                                                      float impulse);

/* ---- Sleep ---- */

/* Waking a body that is not dynamic wakes whatever touches it. */
PILA_API pila_status pila3_body_wake(pila3_world *world, pila_body body);
PILA_API pila_status pila2_body_wake(pila2_world *world, pila_body body);

/* Stops a dynamic body's island and puts it to sleep. Refused if sleep is off for the world or for
 * a body of the island, or if a moving kinematic body or a running belt touches the island. */
PILA_API pila_status pila3_body_sleep(pila3_world *world, pila_body body);
PILA_API pila_status pila2_body_sleep(pila2_world *world, pila_body body);

PILA_API pila_status pila3_body_set_can_sleep(pila3_world *world, pila_body body, bool can_sleep);
PILA_API pila_status pila2_body_set_can_sleep(pila2_world *world, pila_body body, bool can_sleep);

/* ---- Changing a live body ----
 *
 * What alters the physics wakes the body and whatever touches it. A change of type, shape or mass
 * keeps the pose, and the velocity of every point. */

/* A body that becomes static stops. One that becomes dynamic must have a mass, and not be a
 * surface. */
PILA_API pila_status pila3_body_set_type(pila3_world *world, pila_body body, pila_body_type type);
PILA_API pila_status pila2_body_set_type(pila2_world *world, pila_body body, pila_body_type type);

/* Mass, centre and inertia follow the new shape, unless they were given. If either shape is a
 * compound or a surface, the body's touches and sensor overlaps end, and those that hold begin
 * again. */
PILA_API pila_status pila3_body_set_shape(pila3_world *world, pila_body body, pila3_shape shape);
PILA_API pila_status pila2_body_set_shape(pila2_world *world, pila_body body, pila2_shape shape);

PILA_API pila_status pila3_body_set_material(pila3_world *world, pila_body body, float friction,
                                             float restitution);
PILA_API pila_status pila2_body_set_material(pila2_world *world, pila_body body, float friction,
                                             float restitution);

PILA_API pila_status pila3_body_set_rolling_resistance(pila3_world *world, pila_body body,
                                                       float resistance);
PILA_API pila_status pila2_body_set_rolling_resistance(pila2_world *world, pila_body body,
                                                       float resistance);

PILA_API pila_status pila3_body_set_surface_velocity(pila3_world *world, pila_body body,
                                                     pila_vec3 velocity);
PILA_API pila_status pila2_body_set_surface_velocity(pila2_world *world, pila_body body,
                                                     pila_vec2 velocity);

/* As in the definition: a mass of 0 comes from shape and density, an inertia of 0 from shape and
 * mass. A given inertia has no products. */
PILA_API pila_status pila3_body_set_mass(pila3_world *world, pila_body body, float mass,
                                         pila_vec3 inertia);
PILA_API pila_status pila2_body_set_mass(pila2_world *world, pila_body body, float mass,
                                         float inertia);

/* The whole tensor, as `inertia` and `inertia_products` in the definition. */
PILA_API pila_status pila3_body_set_inertia(pila3_world *world, pila_body body, pila_vec3 inertia,
                                            pila_vec3 products);

/* In the body's axes. With NULL the centre comes from the shape again. */
PILA_API pila_status pila3_body_set_centre_of_mass(pila3_world *world, pila_body body,
                                                   const pila_vec3 *centre);
PILA_API pila_status pila2_body_set_centre_of_mass(pila2_world *world, pila_body body,
                                                   const pila_vec2 *centre);

PILA_API pila_status pila3_body_set_damping(pila3_world *world, pila_body body, float linear,
                                            float angular);
PILA_API pila_status pila2_body_set_damping(pila2_world *world, pila_body body, float linear,
                                            float angular);

PILA_API pila_status pila3_body_set_gravity_scale(pila3_world *world, pila_body body,
                                                  float gravity_scale);
PILA_API pila_status pila2_body_set_gravity_scale(pila2_world *world, pila_body body,
                                                  float gravity_scale);

/* PILA_LOCK_ bits. Motion along the locked axes stops. */
PILA_API pila_status pila3_body_set_locks(pila3_world *world, pila_body body, uint32_t locks);
PILA_API pila_status pila2_body_set_locks(pila2_world *world, pila_body body, uint32_t locks);

/* Its touches with a compound whose parts have filters end, and those that hold begin again. */
PILA_API pila_status pila3_body_set_filter(pila3_world *world, pila_body body, pila_filter filter);
PILA_API pila_status pila2_body_set_filter(pila2_world *world, pila_body body, pila_filter filter);

PILA_API pila_status pila3_body_set_family(pila3_world *world, pila_body body, uint32_t family);
PILA_API pila_status pila2_body_set_family(pila2_world *world, pila_body body, uint32_t family);

/* PILA_REPORT_ bits. */
PILA_API pila_status pila3_body_set_reports(pila3_world *world, pila_body body, uint32_t reports);
PILA_API pila_status pila2_body_set_reports(pila2_world *world, pila_body body, uint32_t reports);

/* A disabled body keeps its handle, pose and velocity, but does not move, collide or answer
 * queries, and gives up its slot. Enabled again, it takes the last slot of its group. */
PILA_API pila_status pila3_body_set_enabled(pila3_world *world, pila_body body, bool enabled);
PILA_API pila_status pila2_body_set_enabled(pila2_world *world, pila_body body, bool enabled);

/* The body leaves its slot and takes the last one of the new group. */
PILA_API pila_status pila3_body_set_group(pila3_world *world, pila_body body, uint32_t group);
PILA_API pila_status pila2_body_set_group(pila2_world *world, pila_body body, uint32_t group);

PILA_API pila_status pila3_body_set_scale(pila3_world *world, pila_body body, pila_vec3 scale);
PILA_API pila_status pila2_body_set_scale(pila2_world *world, pila_body body, pila_vec2 scale);

PILA_API pila_status pila3_body_set_user(pila3_world *world, pila_body body, uint64_t user);
PILA_API pila_status pila2_body_set_user(pila2_world *world, pila_body body, uint64_t user);

#ifdef __cplusplus
}
#endif

#endif
