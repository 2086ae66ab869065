/* A scene in a Pila world of either dimension, so that what drives it is written once. Values come
 * and go in their 3D form. */
#ifndef BENCH_SCENES_SIM_H
#define BENCH_SCENES_SIM_H

#include "scenes/schedule.h"

#include <pila/pila.h>

typedef struct sim_entry {
    uint64_t id;
    size_t index;
} sim_entry;

/* One of the two worlds is NULL. */
typedef struct sim {
    pila2_world *flat;
    pila3_world *solid;
    pila_body *bodies; /* in the scene's order */
    /* A body's user value is its index. A loaded world keeps the values that it was saved with, and
     * has this list, in order of handle, instead. */
    sim_entry *directory;
    size_t count;
    pila_joint *joints; /* likewise */
    size_t joint_count;
    float units_per_metre;
    uint32_t group_count;  /* that the scene can use */
    size_t geometry_bytes; /* of its hulls and compounds, which no world counts */
    schedule schedule;
} sim;

/* A body that is yet to come, or has gone, has a zero handle. It reads as at rest at the origin,
 * with no mass and no contacts. */
static inline bool sim_has_body(const sim *sim, size_t index) { return sim->bodies[index].id != 0; }

/* Calls a function whose arguments after the world are the same in both dimensions. */
#define SIM_CALL(sim, function, ...)                                                               \
    ((sim)->flat ? pila2_##function((sim)->flat, __VA_ARGS__)                                      \
                 : pila3_##function((sim)->solid, __VA_ARGS__))

/* Each mesh has two instance groups: one for its dynamic bodies, and one for the rest. A mesh is a
 * shape before SCENE_HULL, which is drawn at the scale of its extent; or SCENE_HULL plus the index
 * of a geometry, which is drawn at its body's scale. Past SIM_GROUP_COUNT, meshes share groups. A
 * loaded world keeps its own groups and scales. */
enum { SIM_GROUP_COUNT = 2 * (SCENE_HULL + 32) };

static inline uint32_t sim_group(size_t mesh, bool is_dynamic) {
    return (uint32_t)(2 * mesh % SIM_GROUP_COUNT) + !is_dynamic;
}

/* The library's defaults, with sleep off. */
pila_settings sim_settings_default(void);

/* On failure nothing is left to destroy. PILA_ERROR_MEMORY may come with no message. A scene whose
 * bodies come and go must outlive the world. */
pila_status sim_create(sim *sim, const scene *scene, const pila_settings *settings);
void sim_destroy(sim *sim);

/* `*bytes` is for `free`, even after a failure. */
pila_status sim_save(const sim *sim, void **bytes, size_t *size);

/* The steps by which `sim_create` makes a zeroed sim go on from a saved world. `sim_load` lists all
 * its bodies and joints, and `sim_keep_bodies` leaves those at some rising places of that list. */
pila_status sim_resume(sim *sim, const scene *scene, const pila_settings *settings);
pila_status sim_load(sim *sim, int dimension, const scene_origin *saved);
pila_status sim_keep_bodies(sim *sim, const size_t *places, size_t count);

/* Both first make and destroy the bodies that are due. A frame must be too short for two steps. */
pila_status sim_step(sim *sim);
pila_status sim_advance(sim *sim, double seconds, pila_frame *frame);

/* Adds bodies to the world but not to `sim->bodies`. Their user values count up from `first_user`.
 * Those made before a failure stay. */
pila_status sim_spawn(sim *sim, const scene_body *bodies, size_t count, uint64_t first_user,
                      pila_body *handles);

/* The index of a body of the scene. */
pila_status sim_find_body(const sim *sim, pila_body body, size_t *index);

pila_status sim_get_motion(const sim *sim, size_t index, scene_motion *motion);

/* Likewise, but with the position of the centre of mass. */
pila_status sim_get_centre_motion(const sim *sim, size_t index, scene_motion *motion);

/* Where its instance matrix is written. */
pila_status sim_get_slot(const sim *sim, size_t index, uint32_t *group, uint32_t *slot);

pila_status sim_get_awake(const sim *sim, size_t index, bool *awake);
pila_status sim_set_velocity(sim *sim, size_t index, pila_vec3 velocity, pila_vec3 spin);

/* Takes only the position and the rotation of `motion`. */
pila_status sim_teleport(sim *sim, size_t index, const scene_motion *motion);

/* As in a body's definition. In 2D only the inertia's z is set. */
typedef struct sim_mass {
    float mass;
    pila_vec3 inertia, products;
} sim_mass;

pila_status sim_get_mass(const sim *sim, size_t index, sim_mass *mass);

/* Start it zeroed, and free `items` at the end. */
typedef struct sim_contacts {
    pila3_contact *items;
    size_t count, capacity;
} sim_contacts;

pila_status sim_get_contacts(const sim *sim, size_t index, sim_contacts *contacts);

/* Of a world that `sim_create` has given its bodies. */
pila_status sim_create_joints(sim *sim, const scene *scene);
pila_status sim_create_joint(sim *sim, const scene_joint *joint, size_t index);

/* False for a joint that is yet to come, has gone or has broken. Its state then reads as zero. */
bool sim_has_joint(const sim *sim, size_t index);

typedef struct sim_joint {
    pila_body a, b;
    scene_joint local; /* with each frame in its own body's axes, and no indices */
} sim_joint;

pila_status sim_get_joint(const sim *sim, pila_joint handle, sim_joint *joint);

/* Of `scene_joint_gap`, in metres. Both are 0 if there are no joints. */
typedef struct sim_gaps {
    double mean, widest;
} sim_gaps;

pila_status sim_get_joint_state(const sim *sim, size_t index, pila3_joint_state *state);
pila_status sim_get_gaps(const sim *sim, sim_gaps *gaps);

/* Those of the last frame, hits included. */
pila_status sim_count_events(const sim *sim, size_t *count);

/* The fraction of each ray at which it first hits, or 1. */
pila_status sim_cast_rays(const sim *sim, const pila3_ray *rays, size_t count, float *fractions);

#endif
