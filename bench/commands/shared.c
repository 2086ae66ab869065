/* From options to a scene, a back end and a picture; and the facts that open every report. */
#include "cli/fail.h"
#include "commands/commands.h"
#include "files/output.h"
#include "files/scene_file.h"
#include "scenes/sim.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

static scene build_scene(const scene_recipe *recipe, const options *options) {
    size_t size = options->size == NOT_GIVEN ? recipe->size : (size_t)options->size;
    if (size > recipe->max_size)
        fail("the size of %s is at most %zu, not %zu", recipe->name, recipe->max_size, size);
    uint64_t seed = options->seed == NOT_GIVEN ? SCENE_STANDARD_SEED : (uint64_t)options->seed;
    scene scene;
    if (!scene_build_seeded(&scene, recipe, options->dimension == 2 ? 2 : 3, size, seed))
        fail("out of memory");
    return scene;
}

static scene load_scene(const char *path, const options *options) {
    if (!strpbrk(path, "./") && strcmp(path, "-") != 0 && access(path, F_OK) != 0)
        fail("'%s' is neither a built-in scene nor a file; see pila-bench --help", path);
    if (options->size != NOT_GIVEN) fail("--size is for built-in scenes, and %s is a file", path);
    if (options->seed != NOT_GIVEN) fail("--seed is for built-in scenes, and %s is a file", path);
    return scene_file_load(path, options->dimension == NOT_GIVEN ? 0 : options->dimension);
}

static pila_settings own_settings(const scene *scene) {
    if (scene->saved) return scene->saved->settings;
    pila_settings settings = sim_settings_default();
    settings.sleep = scene->sleep;
    return settings;
}

chosen_scene choose_scene(const options *options, const char *default_name) {
    const char *name = options->scene ? options->scene : default_name;
    const scene_recipe *recipe = scene_find(name);
    chosen_scene chosen = {name, recipe ? build_scene(recipe, options) : load_scene(name, options)};
    if (options->step_rates.count)
        scene_change_rate(&chosen.scene,
                          options->step_rates.values[0] * own_settings(&chosen.scene).step_seconds);
    if (options->steps != NOT_GIVEN) chosen.scene.steps = options->steps;
    if (!isnan(options->gravity)) scene_set_gravity(&chosen.scene, (float)options->gravity);
    chosen.scene.continuous = options->continuous;
    if (options->shuffle && chosen.scene.saved)
        fail("--shuffle is for scenes whose bodies are yet to be made, and %s is a saved world",
             name);
    if (options->shuffle && !scene_shuffle(&chosen.scene, 1)) fail("out of memory");
    return chosen;
}

pila_settings choose_settings(const options *options, const scene *scene) {
    return options_settings(options, own_settings(scene));
}

pila_backend choose_backend(pila_backend backend) {
    if (backend == PILA_BACKEND_AUTO) return pila_backend_widest();
    if (!pila_backend_available(backend))
        fail("this CPU cannot run the %s back end; its widest is %s", pila_backend_name(backend),
             pila_backend_name(pila_backend_widest()));
    return backend;
}

const char *choose_picture(const options *options, const char *default_path) {
    if (options->no_picture) return NULL;
    const char *path = options->picture ? options->picture : default_path;
    output_check(path);
    return path;
}

void report_scene(report *report, const chosen_scene *chosen) {
    report_text(report, "scene", chosen->name);
    report_count(report, "dimension", (size_t)chosen->scene.dimension);
    report_count(report, "dynamic_bodies", scene_count_dynamic(&chosen->scene));
    report_count(report, "steps", (size_t)chosen->scene.steps);
    report_count(report, "seed", (size_t)chosen->scene.seed);
}

void report_solver(report *report, const pila_settings *settings) {
    bool is_plain = settings->solver == PILA_SOLVER_PLAIN;
    report_text(report, "solver", solver_names[settings->solver]);
    report_count(report, "substeps", is_plain ? 1 : (size_t)settings->substeps);
    report_count(report, "iterations", (size_t)settings->iterations);
    report_number(report, "contact_hertz", is_plain ? NAN : pila_settings_contact_hertz(settings));
    report_number(report, "step_rate_hz", 1 / settings->step_seconds);
}
