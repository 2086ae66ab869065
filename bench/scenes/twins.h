/* Twins: an untidy scene and a tidy one that should cost about the same. `pila-bench time` times
 * them, and tests count their work. */
#ifndef BENCH_SCENES_TWINS_H
#define BENCH_SCENES_TWINS_H

#include "scenes/sim.h"

typedef struct twin twin;

/* What a pair of twins is judged by. */
typedef enum twin_figure {
    TWIN_MEAN_STEP,
    TWIN_WORST_STEP,
    TWIN_STEP_AND_EVENTS,
    TWIN_RAYS,  /* `twin_aim_rays`, once settled, in place of steps */
    TWIN_MEMORY /* held after the last step */
} twin_figure;

typedef struct twin_recipe {
    const char *name; /* a family, and after a slash any variant: "chip/on:4cm" */
    size_t size;      /* the standard number of bodies */
    int settling_steps, measured_steps;
    twin_figure figure;
    void (*build)(twin *twin);        /* fills `twin->scene` */
    pila_status (*drive)(twin *twin); /* runs before each step; may be NULL */
    float length;                     /* that tells variants apart, in metres */
} twin_recipe;

/* Ends with an entry whose name is NULL. */
extern const twin_recipe twin_recipes[];

/* NULL if there is none of that name. */
const twin_recipe *twin_find(const char *name);

enum { TWIN_SNAPSHOTS = 8 };

struct twin {
    const twin_recipe *recipe;
    size_t size;
    bool is_untidy;
    scene scene;
    sim sim;
    pila_snapshot *snapshots[TWIN_SNAPSHOTS];
};

/* `size` is from 1 to `recipe->size`. Sleep is on if the settings or the scene ask for it. On
 * failure nothing is left to destroy. */
pila_status twin_create(twin *twin, const twin_recipe *recipe, int dimension, size_t size,
                        bool is_untidy, const pila_settings *settings);
void twin_destroy(twin *twin);

/* Drives the scene and takes one step. */
pila_status twin_step(twin *twin);

/* Takes the steps that come before the measured ones. */
pila_status twin_settle(twin *twin);

/* Random rays among the bodies of `hops`, the same for both twins. */
void twin_aim_rays(const twin *twin, pila3_ray *rays, size_t count);

#endif
