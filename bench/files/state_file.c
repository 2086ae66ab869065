/* Writes final states and trajectories. */
#include "files/state_file.h"

#include "cli/fail.h"
#include "files/rows.h"

#include <inttypes.h>

/* A saved world's author knows its bodies by their user values. */
static void write_header(const scene *scene, row_extent extent, FILE *file) {
    fputs(scene->saved ? "body,user," : "body,", file);
    row_write(scene, NULL, extent, file);
}

static void write_body(const scene *scene, const sim *sim, size_t index, row_extent extent,
                       FILE *file) {
    fprintf(file, "%zu,", index);
    if (scene->saved) {
        uint64_t user;
        must(SIM_CALL(sim, body_get_user, sim->bodies[index], &user));
        fprintf(file, "%" PRIu64 ",", user);
    }
    scene_body body = scene->bodies[index];
    must(sim_get_motion(sim, index, &body.motion));
    row_write(scene, &body, extent, file);
}

void state_file_save(const scene *scene, const sim *sim, const char *path) {
    output output = output_open(path);
    write_header(scene, ROW_WHOLE, output.file);
    for (size_t i = 0; i < scene->count; i++)
        if (sim_has_body(sim, i)) write_body(scene, sim, i, ROW_WHOLE, output.file);
    output_close(&output);
}

void trajectory_open(trajectory *trajectory, const char *path) {
    trajectory->output = output_open(path);
    fputs("step,time_s,", trajectory->output.file);
    write_header(trajectory->scene, ROW_MOTION, trajectory->output.file);
}

void trajectory_add(const trajectory *trajectory, const sim *sim) {
    const scene *scene = trajectory->scene;
    int step = sim->schedule.steps;
    if (step % trajectory->every != 0 && step != scene->steps + 1) return;
    bool has_all = trajectory->body_count == 0;
    for (size_t i = 0; i < (has_all ? scene->count : trajectory->body_count); i++) {
        size_t index = has_all ? i : (size_t)trajectory->bodies[i];
        if (!sim_has_body(sim, index) || (has_all && scene->bodies[index].type == PILA_BODY_STATIC))
            continue;
        fprintf(trajectory->output.file, "%d,%.9g,", step, step * trajectory->step_seconds);
        write_body(scene, sim, index, ROW_MOTION, trajectory->output.file);
    }
}
