/* A scene: bodies and joints in 2D or 3D, described for no engine in particular. */
#ifndef BENCH_SCENES_SCENE_H
#define BENCH_SCENES_SCENE_H

#include <pila/body.h>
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

typedef struct scene_body {
    pila_body_type type;
    scene_shape shape;
    pila_vec3 half;                 /* of a box */
    float radius, half_height;      /* of the round shapes; a capsule's height is its segment's */
    float scale;                    /* of the geometry, about its origin */
    const scene_geometry *geometry; /* of a hull, a compound or a surface; else NULL */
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
    uint32_t *indices;  /* of a mesh: three corners for each triangle */
    size_t triangle_count;
    pila_vec3 extent; /* half the size of a box around it that is centred on the origin */
    pila_vec3 centre; /* of mass */
    float volume;
    pila2_geometry *flat; /* Pila's own form of it, in the scene's dimension */
    pila3_geometry *solid;
};

/* A ball joint or a hinge; in 2D they are the same.  Its bodies are boxes, spheres or capsules. It
 * comes with body b, and goes with either. */
typedef struct scene_joint {
    size_t a, b;
    bool is_hinge;
    pila_vec3 anchor;   /* in the world */
    pila_quat frame;    /* in the world, in 3D: its z is the hinge, or the axis of the cone */
    float swing;        /* the half angle of a ball joint's cone; 0 if no turn is limited */
    float lower, upper; /* of the twist, unless both are 0 */
    float friction;     /* a torque */
    float speed;        /* of the twist, toward which that torque drives it */
} scene_joint;

enum { SCENE_MAX_GEOMETRIES = 32 };

/* Start it zeroed, or by `scene_empty`. */
typedef struct scene {
    int dimension;
    int steps;       /* that a run takes after its first, unless told otherwise */
    float gravity;   /* downward */
    bool sleep;      /* it is meant to run with sleep on */
    bool continuous; /* peers run it with continuous collision, which Pila always has */
    uint64_t seed;   /* of its builder's random choices */
    scene_body *bodies;
    size_t count, capacity;
    scene_joint *joints;
    size_t joint_count, joint_capacity;
    scene_geometry *geometries[SCENE_MAX_GEOMETRIES];
    size_t geometry_count;
    bool out_of_memory; /* some body, joint or geometry could not be added */
} scene;

enum { SCENE_STANDARD_SEED = 1 };

scene scene_empty(int dimension);
void scene_free(scene *scene);

/* A dynamic unit cube at rest at the origin. */
scene_body scene_body_default(void);

void scene_add(scene *scene, scene_body body);
void scene_add_joint(scene *scene, scene_joint joint);

/* The scene owns the geometry, and keeps neither array. Parts are not compounds. All return NULL,
 * and set `out_of_memory`, if the geometry cannot be made or the scene has no room for it. */
const scene_geometry *scene_add_hull(scene *scene, const pila_vec3 *points, size_t count);
const scene_geometry *scene_add_compound(scene *scene, const scene_body *parts, size_t count);

/* Of a square of `cells` each way (2D: a row) about the origin, with the heights of `scene_hills`.
 */
const scene_geometry *scene_add_hills(scene *scene, size_t cells, float spacing);
float scene_hills(float x, float z);

/* Puts the bodies, and so their creation, in a random order. False if there is no memory. */
bool scene_shuffle(scene *scene, uint64_t seed);

size_t scene_count_dynamic(const scene *scene);

/* How many times a body is made or destroyed while the scene runs. */
size_t scene_count_changes(const scene *scene);

/* Whether any body is a cylinder, a hull, a compound or a surface. */

bool scene_has_complex_shapes(const scene *scene);
bool scene_has_surfaces(const scene *scene);

/* Whether the body is in the world when this many steps have just been taken. */
bool scene_body_exists(const scene_body *body, int steps);

/* Does nothing if `geometry` is NULL. */
void scene_body_set_geometry(scene_body *body, const scene_geometry *geometry, float scale);

/* A body's convex pieces, scaled and posed in its own axes. Any shape but a compound is one. */
size_t scene_body_count_parts(const scene_body *body);
scene_body scene_body_part(const scene_body *body, size_t index);

/* Half the size of a box around the shape that is centred on its origin, along its own axes. */
pila_vec3 scene_body_extent(const scene_body *body);

/* Where its centre of mass starts. */
pila_vec3 scene_body_centre(const scene_body *body);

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
