/* The engines that this build has. */
#include "engines/engine.h"

const char *const engine_names[] = {"pila", "box3d", "box2d", "jolt", "bullet", NULL};

const engine *const engines[ENGINE_COUNT] = {
    [ENGINE_PILA] = &pila_engine,
#ifdef HAVE_BOX3D
    [ENGINE_BOX3D] = &box3d_engine,
#endif
#ifdef HAVE_BOX2D
    [ENGINE_BOX2D] = &box2d_engine,
#endif
#ifdef HAVE_JOLT
    [ENGINE_JOLT] = &jolt_engine,
#endif
#ifdef HAVE_BULLET
    [ENGINE_BULLET] = &bullet_engine,
#endif
};
