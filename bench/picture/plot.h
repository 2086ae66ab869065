/* A chart on part of a canvas. */
#ifndef BENCH_PICTURE_PLOT_H
#define BENCH_PICTURE_PLOT_H

#include "picture/canvas.h"

#include <stdbool.h>

enum { PLOT_INK = 0x30343a };

/* Start it with a label and `is_log`, and show it every value before the frame is drawn. */
typedef struct axis {
    const char *label;
    bool is_log; /* what is too small for it, zero included, is drawn at its lower end */
    bool has_values;
    bool has_smaller; /* than `low` */
    double low, high;
} axis;

typedef struct plot {
    canvas *canvas;
    point top_left, bottom_right; /* of the area inside the axes */
    axis x, y;
} plot;

void axis_include(axis *axis, double value);

/* Rounds the axes' ranges, and draws grid, numbers and labels. */
void plot_draw_frame(plot *plot);

point plot_place(const plot *plot, double x, double y);

#endif
