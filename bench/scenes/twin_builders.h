/* The functions behind the twins, which their table names. */
#ifndef BENCH_SCENES_TWIN_BUILDERS_H
#define BENCH_SCENES_TWIN_BUILDERS_H

#include "scenes/builders.h"
#include "scenes/twins.h"

static inline scene_body cube_at(pila_vec3 position, float side) {
    float half = 0.5f * side;
    return box_at(PILA_BODY_DYNAMIC, position, (pila_vec3){half, half, half});
}

/* The grid that holds `count` points in one layer. */
static inline grid one_layer(int dimension, size_t count, float pitch, float height) {
    size_t width = dimension == 2 ? count : width_in_proportion(2, count, 1, 1);
    return (grid){dimension, width, pitch, height, 0};
}

static inline float grid_half_width(grid grid) { return 0.5f * grid.pitch * (float)grid.width; }

static inline int steps_taken(const twin *twin) { return twin->sim.schedule.steps; }

void twin_build_chip_on(twin *twin);
pila_status twin_drive_chip_on(twin *twin);
void twin_build_chip_under(twin *twin);
void twin_build_grains(twin *twin);
void twin_build_deck(twin *twin);
void twin_build_tiles(twin *twin);
void twin_build_burst(twin *twin);

void twin_build_hitch(twin *twin);
pila_status twin_drive_hitch(twin *twin);
void twin_build_rollback(twin *twin);
pila_status twin_drive_rollback(twin *twin);
void twin_build_sensor(twin *twin);
void twin_build_hops(twin *twin);
pila_status twin_drive_hops(twin *twin);

void twin_build_filters(twin *twin);
void twin_build_far_restitution(twin *twin);
void twin_build_far_sensor(twin *twin);
void twin_build_far_filter(twin *twin);

#endif
