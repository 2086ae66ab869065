/* A scene: a list of bodies in 2D or 3D, described for no engine in particular. */
#ifndef BENCH_SCENES_SCENE_H
#define BENCH_SCENES_SCENE_H

#include <pila/body.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum scene_shape { SCENE_BOX, SCENE_SPHERE, SCENE_CAPSULE, SCENE_SHAPE_COUNT } scene_shape;

/* In 2D `angle` stands for `rotation`, `spin` has only z, and no other vector has a z. */
typedef struct scene_motion {
    pila_vec3 position;
    pila_quat rotation;
    float angle;
    pila_vec3 velocity, spin;
} scene_motion;

typedef struct scene_body {
    pila_body_type type;
    scene_shape shape;
    pila_vec3 half;            /* of a box */
    float radius, half_height; /* of a sphere or a capsule; of a capsule's segment */
    scene_motion motion;
    float density, mass; /* a mass of 0 comes from the density */
    float friction, restitution;
    float linear_damping, angular_damping, gravity_scale;
    /* The first and the last step that it takes part in, counted from 1. With a first of 0 it is
     * made with the world, and with a last of 0 it stays. */
    int first_step, last_step;
    /* Only twins set these two: peers and scene files do not have them. */
    pila_filter filter;
    bool is_sensor;
} scene_body;

/* Start it zeroed, or by `scene_empty`. */
typedef struct scene {
    int dimension;
    int steps;     /* that a run takes after its first, unless told otherwise */
    float gravity; /* downward */
    bool sleep;    /* it is meant to run with sleep on */
    uint64_t seed; /* of its builder's random choices */
    scene_body *bodies;
    size_t count, capacity;
    bool out_of_memory; /* some `scene_add` failed */
} scene;

enum { SCENE_STANDARD_SEED = 1 };

scene scene_empty(int dimension);
void scene_free(scene *scene);

/* A dynamic unit cube at rest at the origin. */
scene_body scene_body_default(void);

void scene_add(scene *scene, scene_body body);

/* Puts the bodies, and so their creation, in a random order. */
void scene_shuffle(scene *scene, uint64_t seed);

size_t scene_count_dynamic(const scene *scene);

/* How many times a body is made or destroyed while the scene runs. */
size_t scene_count_changes(const scene *scene);

/* Whether the body is in the world when this many steps have just been taken. */
bool scene_body_exists(const scene_body *body, int steps);

/* Half the size of the box around the shape, along the body's own axes. */
pila_vec3 scene_body_extent(const scene_body *body);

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
