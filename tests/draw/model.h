/* A world, random things to do to it, and a plain account of what its groups should then show. */
#ifndef TESTS_DRAW_MODEL_H
#define TESTS_DRAW_MODEL_H

#include "draw/canvas.h"
#include "support/scene.h"

enum { GROUPS = 2, MAX_BODIES = 120 };

typedef struct model_body {
    pila_body handle; /* zero if this place is free */
    pila_body_type type;
    uint32_t group;
    bool enabled;
    transform previous, current;
} model_body;

/* All that restoring a snapshot rewinds. */
typedef struct model_state {
    model_body bodies[MAX_BODIES];
    int slots[GROUPS][MAX_BODIES]; /* indices of bodies */
    size_t counts[GROUPS];
} model_state;

typedef struct model {
    rng random;
    any_world *world;
    model_state now, captured;
    pila_snapshot *snapshot;
} model;

void begin_model(model *scene, int trial, int bodies);
void end_model(model *scene);

/* Does one thing to both the world and the account of it. */
void act_at_random(model *scene);

#endif
