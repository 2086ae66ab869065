/* A sweep's picture: sinking against time, error against cost, and a key to both. */
#include "commands/sweep.h"
#include "picture/plot.h"

#include <math.h>

enum { WIDTH = 2560, PLOT_TOP = 190, PLOT_BOTTOM = 1060, KEY_TOP = 1250, KEY_LINE = 56 };
enum { KEY_MOST = 64, PAPER = 0xffffff };

static void draw_sinking(canvas *canvas, const sweep *sweep) {
    plot plot = {canvas,
                 {210, PLOT_TOP},
                 {1200, PLOT_BOTTOM},
                 .x = {.label = "time (s)"},
                 .y = {.label = "sinking (m)", .is_log = true}};
    axis_include(&plot.x, 0);
    for (const trial *trial = sweep->trials; trial < sweep->trials + sweep->count; trial++) {
        axis_include(&plot.x, (trial->steps + 1) * trial->settings.step_seconds);
        for (int step = 0; step <= trial->steps; step++)
            axis_include(&plot.y, trial->sinking[step]);
    }
    plot_draw_frame(&plot);
    for (size_t i = 0; i < sweep->count; i++) {
        double step_seconds = sweep->trials[i].settings.step_seconds;
        const double *sinking = sweep->trials[i].sinking;
        for (int step = 1; step <= sweep->trials[i].steps; step++)
            canvas_line(canvas, plot_place(&plot, step * step_seconds, sinking[step - 1]),
                        plot_place(&plot, (step + 1) * step_seconds, sinking[step]), 7,
                        palette_colour(i));
    }
}

static void draw_marker(canvas *canvas, point at, const sweep *sweep, size_t index) {
    if (&sweep->trials[index] == sweep->cheapest) {
        canvas_line(canvas, at, at, 48, PLOT_INK);
        canvas_line(canvas, at, at, 38, PAPER);
    }
    canvas_line(canvas, at, at, 28, palette_colour(index));
    char number[24];
    snprintf(number, sizeof number, "%zu", index + 1);
    canvas_text(canvas, (point){at.x + 32, at.y}, 0, number, PLOT_INK);
}

static void draw_tolerance(const plot *plot, double tolerance) {
    point from = plot_place(plot, plot->x.low, tolerance),
          to = plot_place(plot, plot->x.high, tolerance);
    canvas_line(plot->canvas, from, to, 4, PLOT_INK);
    canvas_text(plot->canvas, (point){to.x, to.y - 28}, 1, "tolerance", PLOT_INK);
}

static void draw_costs(canvas *canvas, const sweep *sweep) {
    static const char *const labels[ERROR_COUNT] = {
        "greatest sinking (m)",  "deepest penetration (m)", "greatest drift (m)",
        "remaining speed (m/s)", "change in energy (J/kg)", "widest gap in a joint (m)"};
    plot plot = {canvas,
                 {1450, PLOT_TOP},
                 {2450, PLOT_BOTTOM},
                 .x = {.label = "cost of a simulated second (ms)", .is_log = true},
                 .y = {.label = labels[sweep->judged], .is_log = true}};
    axis_include(&plot.y, sweep->tolerance);
    for (size_t i = 0; i < sweep->count; i++) {
        axis_include(&plot.x, 1e3 * trial_cost(&sweep->trials[i]));
        axis_include(&plot.y, fabs(sweep->trials[i].errors[sweep->judged]));
    }
    plot_draw_frame(&plot);
    if (!isnan(sweep->tolerance)) draw_tolerance(&plot, sweep->tolerance);
    for (size_t i = 0; i < sweep->count; i++) {
        const trial *trial = &sweep->trials[i];
        point at = plot_place(&plot, 1e3 * trial_cost(trial), fabs(trial->errors[sweep->judged]));
        draw_marker(canvas, at, sweep, i);
    }
}

static void draw_key_entry(canvas *canvas, point at, const sweep *sweep, size_t index) {
    const pila_settings *settings = &sweep->trials[index].settings;
    char substeps[64] = "", text[128];
    if (settings->solver == PILA_SOLVER_SOFT)
        snprintf(substeps, sizeof substeps, ", contact hertz %.4g, substeps %d",
                 pila_settings_contact_hertz(settings), settings->substeps);
    snprintf(text, sizeof text, "%.4g steps/s, %s%s, iterations %d, %s", 1 / settings->step_seconds,
             solver_names[settings->solver], substeps, settings->iterations,
             pila_backend_name(settings->backend));
    draw_marker(canvas, at, sweep, index);
    canvas_text(canvas, (point){at.x + 104, at.y}, 0, text, PLOT_INK);
}

void sweep_draw(const sweep *sweep, const char *path) {
    int entries = sweep->count < KEY_MOST ? (int)sweep->count : KEY_MOST;
    canvas canvas = canvas_create(WIDTH, KEY_TOP + KEY_LINE * entries + 20, PAPER);
    const scene *scene = &sweep->chosen.scene;
    char title[128];
    snprintf(title, sizeof title, "%.60s, %dD, %zu dynamic bodies", sweep->chosen.name,
             scene->dimension, scene_count_dynamic(scene));
    canvas_text(&canvas, (point){0.5f * WIDTH, 56}, 0.5f, title, PLOT_INK);
    draw_sinking(&canvas, sweep);
    draw_costs(&canvas, sweep);
    for (int i = 0; i < entries; i++)
        draw_key_entry(&canvas, (point){210, (float)(KEY_TOP + KEY_LINE * i)}, sweep, (size_t)i);
    canvas_save(&canvas, path);
}
