/* A scene: bodies and joints in 2D or 3D, described for no engine in particular. */
#ifndef BENCH_SCENES_SCENE_H
#define BENCH_SCENES_SCENE_H

#include <pila/body.h>
#include <pila/joint.h>
#include <pila/settings.h>
#include <pila/surface.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum scene_shape {
    SCENE_BOX,
    SCENE_SPHERE,
    SCENE_CAPSULE,
    SCENE_CYLINDER, /* only in 3D */
    SCENE_HULL,
    SCENE_COMPOUND,
    SCENE_SURFACE, /* a mesh, or in 2D a chain */
    SCENE_SHAPE_COUNT
} scene_shape;

typedef struct scene_geometry scene_geometry;

/* The position is that of the shape's origin, and the velocity that of the centre of mass. In 2D
 * `angle` stands for `rotation`, `spin` has only z, and no other vector has a z. */
typedef struct scene_motion {
    pila_vec3 position;
    pila_quat rotation;
    float angle;
    pila_vec3 velocity, spin;
} scene_motion;

/* What only a body that was read back from a saved world has. */
typedef struct scene_details {
    pila_vec3 centre;            /* of mass, in its own axes */
    pila_vec3 inertia, products; /* as in a definition; 2D has only the inertia's z */
    uint32_t family, locks;
    bool is_asleep, can_sleep;
    bool has_force; /* or a torque, which lasts from step to step */
} scene_details;

typedef struct scene_body {
    pila_body_type type;
    scene_shape shape;
    pila_vec3 half;                 /* of a box */
    float radius, half_height;      /* of the round shapes; a capsule's height is its segment's */
    float scale;                    /* of the geometry, about its origin */
    const scene_geometry *geometry; /* of a hull, a compound or a surface; else NULL */
    const scene_details *details;   /* or NULL */
    scene_motion motion;
    float density, mass; /* a mass of 0 comes from the density */
    float friction, restitution, rolling_resistance;
    pila_vec3 surface_velocity; /* in its own axes */
    float linear_damping, angular_damping, gravity_scale;
    /* The first and the last step that it takes part in, counted from 1. With a first of 0 it is
     * made with the world, and with a last of 0 it stays. */
    int first_step, last_step;
    pila_filter filter; /* scene files have neither of these two */
    bool is_sensor;     /* nor do peers have this */
} scene_body;

/* A hull, a compound or a surface, which any number of its scene's bodies share. Lengths are
 * unscaled. */
struct scene_geometry {
    scene_shape shape;
    size_t index;       /* in its scene's list */
    pila_vec3 *corners; /* of a hull, counter-clockwise in 2D; or of a surface */
    scene_body *parts;  /* of a compound: only their shapes and poses count */
    size_t count;       /* of either */
    /* Of a surface: three corners for each triangle. In 2D, four for each segment: the one before
     * it, its own two, and the one after. An end with no neighbour repeats its own. */
    uint32_t *indices;
    size_t triangle_count;
    float radius;       /* by which a hull is rounded */
    bool is_two_sided;  /* of a surface */
    bool has_own_rules; /* a part of this compound has a material or a filter of its own */
    pila_vec3 extent;   /* half the size of a box around it that is centred on the origin */
    pila_vec3 centre;   /* of mass */
    float volume;
    pila2_geometry *flat; /* Pila's own form of it, in the scene's dimension */
    pila3_geometry *solid;
};

#define SCENE_WORLD SIZE_MAX

/* A joint as <pila/joint.h> describes it. It comes with body b, and goes with either. In 2D the
 * axes that Pila ignores are locked. */
typedef struct scene_joint {
    size_t a, b;            /* `a` may be SCENE_WORLD */
    scene_motion frames[2]; /* the poses of a's and of b's, in the world, as the scene starts */
    pila_joint_axis axes[PILA_AXIS_COUNT];
    bool collide;
    float break_force, break_torque;
} scene_joint;

/* The saved world that a scene was read back from. The scene leaves out what takes no part in it:
 * disabled bodies, and joints that have one of those or no dynamic one. */
typedef struct scene_origin {
    void *bytes;
    size_t size;
    pila_settings settings;
    size_t *body_places, *joint_places; /* of the scene's, in the world's lists */
    scene_details *details;             /* of each body */
    uint32_t group_count;               /* one more than the highest in use */
} scene_origin;

/* Start it by `scene_empty`. A zeroed one may be freed. */
typedef struct scene {
    int dimension;
    int steps; /* that a run takes after its first, unless told otherwise */
    /* Lengths are in these units, of which only a saved world has other than 1. */
    float units_per_metre;
    pila_vec3 gravity;
    pila_vec3 up;    /* a unit vector, along which heights are measured */
    bool sleep;      /* it is meant to run with sleep on */
    bool continuous; /* peers run it with continuous collision, which Pila always has */
    uint64_t seed;   /* of its builder's random choices */
    scene_body *bodies;
    size_t count, capacity;
    scene_joint *joints;
    size_t joint_count, joint_capacity;
    scene_geometry **geometries;
    size_t geometry_count, geometry_capacity;
    scene_origin *saved; /* unless NULL, Pila loads this in place of making the bodies and joints */
    bool out_of_memory;  /* some body, joint or geometry could not be added */
} scene;

enum { SCENE_STANDARD_SEED = 1 };

scene scene_empty(int dimension);
void scene_free(scene *scene);

/* A dynamic unit cube at rest at the origin. */
scene_body scene_body_default(void);

void scene_add(scene *scene, scene_body body);
void scene_add_joint(scene *scene, scene_joint joint);

/* The scene owns the geometry, and keeps neither array. Parts are not compounds. All return NULL,
 * and set `out_of_memory`, if the geometry cannot be made. */
const scene_geometry *scene_add_hull(scene *scene, const pila_vec3 *points, size_t count);
const scene_geometry *scene_add_compound(scene *scene, const scene_body *parts, size_t count);

/* Takes over a reference to Pila's geometry, of which one pointer is NULL. A compound comes with
 * its parts, and a surface is left without corners. */
scene_geometry *scene_adopt_geometry(scene *scene, pila2_geometry *flat, pila3_geometry *solid,
                                     const scene_body *parts);

/* Of a square of `cells` each way (2D: a row) about the origin, with the heights of `scene_hills`.
 */
const scene_geometry *scene_add_hills(scene *scene, size_t cells, float spacing);
float scene_hills(float x, float z);

/* `acceleration` is downward, in m/s^2. */
void scene_set_gravity(scene *scene, float acceleration);

/* For steps that come `factor` times as often: the run, and the life of each body, keep their
 * length in seconds. */
void scene_change_rate(scene *scene, double factor);

/* Puts the bodies, and so their creation, in a random order. False if there is no memory. */
bool scene_shuffle(scene *scene, uint64_t seed);

size_t scene_count_dynamic(const scene *scene);

/* How many times a body is made or destroyed while the scene runs. */
size_t scene_count_changes(const scene *scene);

/* Whether the body is in the world when this many steps have just been taken. */
bool scene_body_exists(const scene_body *body, int steps);

/* Whether it has a filter of its own, or is a sensor. */
bool scene_body_is_filtered(const scene_body *body);

/* Does nothing if `geometry` is NULL. */
void scene_body_set_geometry(scene_body *body, const scene_geometry *geometry, float scale);

/* A body's convex pieces, scaled and posed in its own axes. Any shape but a compound is one. */
size_t scene_body_count_parts(const scene_body *body);
scene_body scene_body_part(const scene_body *body, size_t index);

/* Half the size of a box around the shape that is centred on its origin, along its own axes. */
pila_vec3 scene_body_extent(const scene_body *body);

/* Where its centre of mass starts. */
pila_vec3 scene_body_centre(const scene_body *body);

/* How far a joint's two ends stand from where its limits allow. `offset` is b's end in a's frame.
 */
float scene_joint_gap(const pila_joint_axis axes[PILA_AXIS_COUNT], pila_vec3 offset);

/* In 2D, its area. */
float scene_body_volume(const scene_body *body, int dimension);

/* Whichever of the two the body does not give follows from its shape. */
float scene_body_mass(const scene_body *body, int dimension);
float scene_body_density(const scene_body *body, int dimension);

/* ---- The built-in scenes ---- */

typedef struct scene_recipe {
    const char *name;
    const char *summary; /* in which N is the size */
    size_t size, max_size;
    int steps;
    void (*build)(scene *scene, size_t size);
} scene_recipe;

/* Ends with an entry whose name is NULL. */
extern const scene_recipe scene_recipes[];

/* NULL if there is none of that name. */
const scene_recipe *scene_find(const char *name);

/* `size` is at most `recipe->max_size`; `recipe->size` gives the standard scene. Returns false, and
 * an empty scene, if memory runs out. */
bool scene_build(scene *scene, const scene_recipe *recipe, int dimension, size_t size);
bool scene_build_seeded(scene *scene, const scene_recipe *recipe, int dimension, size_t size,
                        uint64_t seed);

#ifdef __cplusplus
}
#endif

#endif
