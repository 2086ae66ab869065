/* `peers`: one scene in Pila and in other engines, in turn, with quality beside time. */
#include "cli/fail.h"
#include "cli/progress.h"
#include "commands/commands.h"
#include "engines/engine.h"
#include "files/world_file.h"
#include "measure/hitches.h"
#include "measure/overlap.h"
#include "measure/quality.h"
#include "measure/rays.h"
#include "measure/stopwatch.h"

#include <math.h>
#include <stdlib.h>

/* Reading every joint empties the caches, so it is done only once in this many steps. */
enum { GAP_INTERVAL = 20 };

typedef struct entrant {
    int id;
    double best_step, worst_step; /* seconds: the mean step of its best and its worst round */
    double best_rays;             /* seconds for the batch */
    double mean_fraction;         /* at which the rays hit: engines that agree did the same work */
    double *step_seconds, *step_contacts; /* of each step; its time is the best of all rounds */
    double bytes_per_body;                /* at the end; NaN if the engine does not say */
    double mean_gap;                      /* of the joints, through the run */
    quality quality;
    overlap overlap;
    char omissions[256]; /* room for the names of all traits that are not essential */
} entrant;

typedef struct contest {
    const scene *scene;
    pila_settings settings;
    entrant entrants[ENGINE_COUNT]; /* Pila is the first */
    int entrant_count;
    scene_motion *motions;
    pila3_ray *rays;
    float *fractions;
    size_t ray_count;
} contest;

/* Names each thing that the engine will run the scene without. */
static void list_omissions(entrant *entrant, unsigned omitted) {
    for (size_t used = 0; omitted; omitted &= omitted - 1)
        used += (size_t)snprintf(entrant->omissions + used, sizeof entrant->omissions - used,
                                 "%s%s", used ? "; " : "", trait_words(omitted));
    if (*entrant->omissions)
        complain("%s runs the scene without its %s", engine_names[entrant->id], entrant->omissions);
}

static void enter_engine(contest *contest, int id, unsigned omitted) {
    size_t steps = (size_t)contest->scene->steps;
    entrant *entrant = &contest->entrants[contest->entrant_count++];
    *entrant = (struct entrant){.id = id, .best_step = INFINITY, .best_rays = INFINITY};
    entrant->step_seconds = allocate(steps, sizeof(double));
    if (engines[id]->count_contacts) entrant->step_contacts = allocate(steps, sizeof(double));
    for (size_t step = 0; step < steps; step++) entrant->step_seconds[step] = INFINITY;
    list_omissions(entrant, omitted);
}

/* By default every peer that can run the scene; a peer that was asked for must be able to. */
static void enter_engines(contest *contest, const int_list *asked) {
    int dimension = contest->scene->dimension;
    unsigned traits = traits_of_scene(contest->scene);
    for (int id = 0; id < ENGINE_COUNT; id++) {
        const engine *engine = engines[id];
        if (id != ENGINE_PILA && asked->count > 0 && !list_holds(asked, id)) continue;
        bool fits = engine && (dimension == 2 ? engine->has_2d : engine->has_3d);
        unsigned lacked = fits ? traits & ~engine->traits : 0;
        const char *obstacle = lacked & TRAITS_ESSENTIAL ? trait_words(lacked) : NULL;
        if (fits && !obstacle)
            enter_engine(contest, id, lacked);
        else if (fits && asked->count > 0)
            fail("%s cannot run a scene %s", engine_names[id], obstacle);
        else if (fits)
            complain("%s is left out, as its adapter cannot run a scene %s", engine_names[id],
                     obstacle);
        else if (asked->count > 0 && engine)
            fail("%s cannot run a scene in %dD", engine_names[id], dimension);
        else if (asked->count > 0)
            fail("%s was not found when pila-bench was built; install it, and give its prefix in "
                 "CMAKE_PREFIX_PATH",
                 engine_names[id]);
    }
    if (contest->entrant_count == 1 && asked->count == 0)
        complain(
            "no %dD peer for this scene was found when pila-bench was built, so Pila runs alone",
            dimension);
}

static bool is_left_at_end(const scene *scene, size_t index) {
    return scene_body_exists(&scene->bodies[index], scene->steps + 1);
}

static void time_steps(const contest *contest, entrant *entrant, void *world, const char *task) {
    const engine *engine = engines[entrant->id];
    int steps = contest->scene->steps;
    double seconds = 0, gaps = 0, samples = 0;
    engine->step(world);
    for (int step = 0; step < steps; step++) {
        progress_show(task, step + 1, steps);
        double began = seconds_now();
        engine->step(world);
        double taken = seconds_now() - began;
        seconds += taken;
        entrant->step_seconds[step] = fmin(entrant->step_seconds[step], taken);
        if (entrant->step_contacts)
            entrant->step_contacts[step] = (double)engine->count_contacts(world);
        if (contest->scene->joint_count == 0 || (steps - 1 - step) % GAP_INTERVAL != 0) continue;
        gaps += engine->measure_gap(world);
        samples++;
    }
    entrant->mean_gap = samples > 0 ? gaps / samples : NAN;
    entrant->best_step = fmin(entrant->best_step, seconds / steps);
    entrant->worst_step = fmax(entrant->worst_step, seconds / steps);
}

static void time_rays(const contest *contest, entrant *entrant, void *world) {
    double began = seconds_now();
    engines[entrant->id]->cast_rays(world, contest->rays, contest->ray_count, contest->fractions);
    entrant->best_rays = fmin(entrant->best_rays, seconds_now() - began);
    entrant->mean_fraction = 0;
    for (size_t i = 0; i < contest->ray_count; i++)
        entrant->mean_fraction += contest->fractions[i] / (double)contest->ray_count;
}

static void take_turn(contest *contest, entrant *entrant, int round) {
    const engine *engine = engines[entrant->id];
    char task[64];
    snprintf(task, sizeof task, "round %d, %s, step", round + 1, engine_names[entrant->id]);
    void *world = engine->create(contest->scene, &contest->settings);
    time_steps(contest, entrant, world, task);
    double bodies = 0;
    for (size_t i = 0; i < contest->scene->count; i++) {
        if (!is_left_at_end(contest->scene, i)) continue;
        engine->get_motion(world, i, &contest->motions[i]);
        bodies++;
    }
    entrant->bytes_per_body =
        engine->count_bytes ? (double)engine->count_bytes(world) / bodies : NAN;
    entrant->quality = quality_measure(contest->scene, contest->motions, contest->scene->steps + 1);
    if (round == 0 && entrant->id == ENGINE_PILA)
        rays_aim(contest->scene, contest->motions, contest->scene->steps + 1, contest->rays,
                 contest->ray_count);
    if (contest->ray_count > 0) time_rays(contest, entrant, world);
    engine->destroy(world);
    if (round == 0)
        entrant->overlap =
            overlap_measure(contest->scene, contest->motions, contest->scene->steps + 1);
}

static void report_entrant(report *report, const contest *contest, const entrant *entrant) {
    const struct entrant *pila = &contest->entrants[0];
    char version[32];
    engines[entrant->id]->get_version(version, sizeof version);
    report_row(report);
    report_text(report, "engine", engine_names[entrant->id]);
    report_text(report, "version", version);
    report_number(report, "best_step_ms", 1e3 * entrant->best_step);
    report_number(report, "spread_percent", 100 * (entrant->worst_step / entrant->best_step - 1));
    report_number(report, "step_ratio", entrant->best_step / pila->best_step);
    report_number(report, "bytes_per_body", entrant->bytes_per_body);
    quality_report(report, &entrant->quality);
    report_number(report, "mean_penetration_m", entrant->overlap.mean);
    report_number(report, "deepest_penetration_m", entrant->overlap.deepest);
    if (contest->scene->joint_count > 0) report_number(report, "mean_gap_m", entrant->mean_gap);
    hitch hitch =
        hitch_find(entrant->step_seconds, entrant->step_contacts, (size_t)contest->scene->steps);
    hitch_report(report, &hitch);
    if (contest->ray_count > 0) {
        report_number(report, "best_rays_ms", 1e3 * entrant->best_rays);
        report_number(report, "rays_ratio", entrant->best_rays / pila->best_rays);
        report_number(report, "ray_fraction", entrant->mean_fraction);
    }
    report_text(report, "omitted", *entrant->omissions ? entrant->omissions : NULL);
}

int command_peers(const options *options) {
    chosen_scene chosen = choose_scene(options, "pyramids");
    world_file_read_surfaces(&chosen.scene);
    size_t ray_count = (size_t)options->rays;
    contest contest = {.scene = &chosen.scene,
                       .settings = choose_settings(options, &chosen.scene),
                       .motions = allocate(chosen.scene.count, sizeof(scene_motion)),
                       .rays = allocate(ray_count, sizeof(pila3_ray)),
                       .fractions = allocate(ray_count, sizeof(float)),
                       .ray_count = ray_count};
    contest.settings.backend = choose_backend(contest.settings.backend);
    enter_engines(&contest, &options->peers);
    for (int round = 0; round < options->rounds; round++)
        for (int i = 0; i < contest.entrant_count; i++)
            take_turn(&contest, &contest.entrants[i], round);

    report report = {.table_name = "engines"};
    report_scene(&report, &chosen);
    report_text(&report, "backend", pila_backend_name(contest.settings.backend));
    report_solver(&report, &contest.settings);
    report_flag(&report, "sleep", contest.settings.sleep);
    report_flag(&report, "continuous", chosen.scene.continuous);
    report_count(&report, "rounds", (size_t)options->rounds);
    report_count(&report, "rays", ray_count);
    for (int i = 0; i < contest.entrant_count; i++)
        report_entrant(&report, &contest, &contest.entrants[i]);
    report_print(&report, (report_format)options->format, stdout);

    for (int i = 0; i < contest.entrant_count; i++) {
        free(contest.entrants[i].step_seconds);
        free(contest.entrants[i].step_contacts);
    }
    free(contest.motions);
    free(contest.rays);
    free(contest.fractions);
    scene_free(&chosen.scene);
    return EXIT_SUCCESS;
}
