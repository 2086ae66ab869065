/* What `run` saves as it starts, as it goes and as it ends. */
#include "commands/run_files.h"

#include "cli/fail.h"
#include "files/scene_file.h"
#include "files/world_file.h"
#include "picture/render.h"

#include <math.h>
#include <string.h>

run_files run_files_choose(const options *options) {
    run_files files = {options, .picture = choose_picture(options, "pila-run.png")};
    if (!options->trajectory && (options->every != NOT_GIVEN || options->bodies.count))
        fail("--every and --bodies need a --trajectory");
    return files;
}

/* So that a long run is not lost at its end. */
static void check_paths(const run_files *files) {
    const options *options = files->options;
    const char *const paths[] = {files->picture, options->saved_scene, options->saved_world,
                                 options->final_state, options->trajectory};
    for (size_t i = 1; i < sizeof paths / sizeof *paths; i++) {
        if (paths[i]) output_check(paths[i]);
        for (size_t earlier = 0; paths[i] && earlier < i; earlier++)
            if (paths[earlier] && strcmp(paths[earlier], paths[i]) == 0)
                fail("two options would both write %s", paths[i]);
    }
}

/* What keeps CSV from giving the same run with the same options, or NULL. */
static const char *find_obstacle(const scene *scene, const options *options) {
    const char *lacked = scene_file_lacks(scene);
    if (lacked) return lacked;
    if (scene->gravity.y != scene_empty(scene->dimension).gravity.y && isnan(options->gravity))
        return "gravity of its own";
    return scene->sleep && options->sleep == NOT_GIVEN ? "setting for sleep" : NULL;
}

static void save_scene(run_files *files, const scene *scene, const sim *sim) {
    const char *path = files->options->saved_scene,
               *obstacle = find_obstacle(scene, files->options);
    files->scene_format = obstacle ? "world" : "csv";
    if (!obstacle) {
        scene_file_save(scene, path);
        return;
    }
    world_file_save(sim, path);
    complain("CSV has no %s, so %s is a saved world instead; every command takes it as a scene",
             obstacle, path);
    if (scene_count_changes(scene) > 0)
        complain("%s has the bodies that are there at the start; in it, none come or go", path);
}

void run_files_begin(run_files *files, const scene *scene, const sim *sim) {
    const options *options = files->options;
    check_paths(files);
    for (int i = 0; i < options->bodies.count; i++)
        if ((size_t)options->bodies.values[i] >= scene->count)
            fail("--bodies names body %d, but the scene has %zu, counted from 0",
                 options->bodies.values[i], scene->count);
    if (options->saved_scene) save_scene(files, scene, sim);
    if (!options->trajectory) return;
    files->trajectory = (trajectory){.scene = scene,
                                     .step_seconds = choose_settings(options, scene).step_seconds,
                                     .every = options->every == NOT_GIVEN ? 1 : options->every,
                                     .bodies = options->bodies.values,
                                     .body_count = (size_t)options->bodies.count};
    trajectory_open(&files->trajectory, options->trajectory);
    trajectory_add(&files->trajectory, sim);
}

void run_files_add_step(const run_files *files, const sim *sim) {
    if (files->options->trajectory) trajectory_add(&files->trajectory, sim);
}

void run_files_end(run_files *files, scene *scene, const sim *sim, const instances *instances) {
    const options *options = files->options;
    if (options->trajectory) output_close(&files->trajectory.output);
    if (options->final_state) state_file_save(scene, sim, options->final_state);
    if (options->saved_world) world_file_save(sim, options->saved_world);
    if (!files->picture) return;
    world_file_read_surfaces(scene);
    drawing drawing = drawing_of_sim(scene, sim, instances);
    render_picture(&drawing, files->picture);
    drawing_free(&drawing);
}

void run_files_report(const run_files *files, report *report) {
    report_text(report, "picture", files->picture);
    if (files->scene_format) report_text(report, "saved_scene_format", files->scene_format);
}
