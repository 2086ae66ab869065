/* The bodies and joints that a scene makes and destroys while it runs, in order of time. */
#ifndef BENCH_SCENES_SCHEDULE_H
#define BENCH_SCENES_SCHEDULE_H

#include "scenes/scene.h"

typedef struct scene_change {
    int step;     /* before which it is made, counted from 1 */
    size_t index; /* of the body in its scene */
    bool is_removal;
    const scene_body *body;
    const scene_joint *joint; /* unless NULL, this is made, and `index` is its own */
} scene_change;

/* A zeroed schedule has no changes. */
typedef struct schedule {
    scene_change *changes;
    size_t count, taken;
    int steps; /* taken so far; whoever steps the world counts them */
} schedule;

/* The changes point into the scene. Returns false if memory runs out. */
bool schedule_create(schedule *schedule, const scene *scene);
void schedule_free(schedule *schedule);

/* Gives each change that is due before the next step, once, and then NULL. */
const scene_change *schedule_take(schedule *schedule);

#endif
