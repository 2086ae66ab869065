/* Axes with round numbers, linear or logarithmic. */
#include "picture/plot.h"

#include <math.h>
#include <stdio.h>

enum { GRID_COLOUR = 0xdfe2e7, MOST_DECADES = 7 };

void axis_include(axis *axis, double value) {
    axis->has_smaller |= axis->is_log && value <= 0;
    if (!isfinite(value) || (axis->is_log && value <= 0)) return;
    axis->low = axis->has_values ? fmin(axis->low, value) : value;
    axis->high = axis->has_values ? fmax(axis->high, value) : value;
    axis->has_values = true;
}

/* One, two or five times a power of ten. */
static double round_step(double least) {
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/* Widens the range to whole ticks, and returns how many gaps lie between them. */
static int round_range(axis *axis) {
    if (!axis->has_values) axis->low = axis->high = 1;
    if (axis->is_log) {
        double top = floor(log10(axis->high)) + 1;
        double bottom = fmax(ceil(log10(axis->low)) - 1, top - MOST_DECADES);
        axis->has_smaller |= axis->low < pow(10, bottom);
        axis->low = pow(10, bottom);
        axis->high = pow(10, top);
        return (int)(top - bottom);
    }
    if (axis->high == axis->low) axis->high += 1;
    double step = round_step((axis->high - axis->low) / 6);
    double first = floor(axis->low / step), last = ceil(axis->high / step - 1e-9);
    axis->low = first * step;
    axis->high = last * step;
    return (int)(last - first);
}

static double tick_value(const axis *axis, int tick, int gaps) {
    return axis->is_log ? axis->low * pow(10, tick)
                        : axis->low + (axis->high - axis->low) * tick / gaps;
}

static float share_along(const axis *axis, double value) {
    double share = axis->is_log ? log(value / axis->low) / log(axis->high / axis->low)
                                : (value - axis->low) / (axis->high - axis->low);
    return (float)fmin(fmax(share, 0), 1);
}

point plot_place(const plot *plot, double x, double y) {
    point from = plot->top_left, to = plot->bottom_right;
    return (point){from.x + (to.x - from.x) * share_along(&plot->x, x),
                   to.y + (from.y - to.y) * share_along(&plot->y, y)};
}

static void draw_tick(const plot *plot, point from, point to, bool is_edge) {
    canvas_fill(plot->canvas, (point){from.x - 1, to.y - 1}, (point){to.x + 1, from.y + 1},
                is_edge ? PLOT_INK : GRID_COLOUR);
}

static void draw_number(const plot *plot, point anchor, float across, const axis *axis,
                        double value) {
    char text[32];
    snprintf(text, sizeof text, "%s%g", axis->has_smaller && value == axis->low ? "<" : "", value);
    canvas_text(plot->canvas, anchor, across, text, PLOT_INK);
}

/* The lines at 2 to 9 times each power of ten, without which a narrow range could not be read. */
static void draw_fine_grid(const plot *plot, int decades) {
    for (int decade = 0; decade < decades; decade++)
        for (int multiple = 2; multiple < 10; multiple++) {
            double value = multiple * tick_value(&plot->x, decade, decades);
            draw_tick(plot, plot_place(plot, value, plot->y.low),
                      plot_place(plot, value, plot->y.high), false);
        }
}

void plot_draw_frame(plot *plot) {
    const axis *x = &plot->x, *y = &plot->y;
    int columns = round_range(&plot->x), rows = round_range(&plot->y);
    if (x->is_log) draw_fine_grid(plot, columns);
    for (int tick = columns; tick >= 0; tick--) {
        double value = tick_value(x, tick, columns);
        point foot = plot_place(plot, value, y->low);
        draw_tick(plot, foot, plot_place(plot, value, y->high), tick == 0);
        draw_number(plot, (point){foot.x, foot.y + 40}, 0.5f, x, value);
    }
    for (int tick = rows; tick >= 0; tick--) {
        double value = tick_value(y, tick, rows);
        point start = plot_place(plot, x->low, value);
        draw_tick(plot, start, plot_place(plot, x->high, value), tick == 0);
        draw_number(plot, (point){start.x - 16, start.y}, 1, y, value);
    }
    point from = plot->top_left, to = plot->bottom_right;
    canvas_text(plot->canvas, (point){(from.x + to.x) / 2, to.y + 96}, 0.5f, x->label, PLOT_INK);
    canvas_text(plot->canvas, (point){from.x, from.y - 44}, 0, y->label, PLOT_INK);
}
