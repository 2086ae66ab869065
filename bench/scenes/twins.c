/* The twins by name, and a twin's life. */
#include "scenes/twin_builders.h"

#include <string.h>

const twin_recipe twin_recipes[] = {
    {"chip/on:4cm", 2000, 180, 60, TWIN_MEAN_STEP, twin_build_chip_on, twin_drive_chip_on, 0.04f},
    {"chip/on:10cm", 2000, 180, 60, TWIN_MEAN_STEP, twin_build_chip_on, twin_drive_chip_on, 0.1f},
    {"chip/under:4cm", 2000, 150, 60, TWIN_MEAN_STEP, twin_build_chip_under, NULL, 0.04f},
    {"chip/under:10cm", 2000, 150, 60, TWIN_MEAN_STEP, twin_build_chip_under, NULL, 0.1f},
    {"grains", 2000, 90, 40, TWIN_MEAN_STEP, twin_build_grains, NULL, 0},
    {"deck", 2500, 30, 120, TWIN_MEAN_STEP, twin_build_deck, NULL, 0},
    {"tiles", 900, 10, 120, TWIN_MEAN_STEP, twin_build_tiles, NULL, 0},
    {"hitch", 100000, 60, 30000, TWIN_WORST_STEP, twin_build_hitch, twin_drive_hitch, 0},
    {"rollback", 100000, 60, 20000, TWIN_MEAN_STEP, twin_build_rollback, twin_drive_rollback, 0},
    {"hops", 10000, 400, 20, TWIN_RAYS, twin_build_hops, twin_drive_hops, 0},
    {"sensor", 100000, 60, 120, TWIN_STEP_AND_EVENTS, twin_build_sensor, NULL, 0},
    {"burst/200", 200, 0, 600, TWIN_MEMORY, twin_build_burst, NULL, 0},
    {"burst/1000", 1000, 0, 600, TWIN_MEMORY, twin_build_burst, NULL, 0},
    {"filters", 2000, 60, 120, TWIN_MEAN_STEP, twin_build_filters, NULL, 0},
    {"far/restitution", 2000, 30, 150, TWIN_MEAN_STEP, twin_build_far_restitution, NULL, 0},
    {"far/sensor", 2000, 30, 150, TWIN_MEAN_STEP, twin_build_far_sensor, NULL, 0},
    {"far/filter", 2000, 30, 150, TWIN_MEAN_STEP, twin_build_far_filter, NULL, 0},
    {0}};

const twin_recipe *twin_find(const char *name) {
    for (const twin_recipe *recipe = twin_recipes; recipe->name; recipe++)
        if (strcmp(recipe->name, name) == 0) return recipe;
    return NULL;
}

pila_status twin_create(twin *twin, const twin_recipe *recipe, int dimension, size_t size,
                        bool is_untidy, const pila_settings *settings) {
    *twin = (struct twin){recipe, size, is_untidy, .scene = scene_empty(dimension)};
    recipe->build(twin);
    pila_settings chosen = *settings;
    chosen.sleep |= twin->scene.sleep;
    pila_status status = twin->scene.out_of_memory ? PILA_ERROR_MEMORY
                                                   : sim_create(&twin->sim, &twin->scene, &chosen);
    if (status != PILA_OK) scene_free(&twin->scene);
    return status;
}

void twin_destroy(twin *twin) {
    for (int i = 0; i < TWIN_SNAPSHOTS; i++) pila_snapshot_destroy(twin->snapshots[i]);
    sim_destroy(&twin->sim);
    scene_free(&twin->scene);
}

pila_status twin_step(twin *twin) {
    pila_status status = twin->recipe->drive ? twin->recipe->drive(twin) : PILA_OK;
    return status == PILA_OK ? sim_step(&twin->sim) : status;
}

pila_status twin_settle(twin *twin) {
    pila_status status = PILA_OK;
    while (status == PILA_OK && steps_taken(twin) < twin->recipe->settling_steps)
        status = twin_step(twin);
    return status;
}
