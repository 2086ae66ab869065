/* Pixels, painted at twice the size of the saved picture so that edges come out smooth. */
#ifndef BENCH_PICTURE_CANVAS_H
#define BENCH_PICTURE_CANVAS_H

#include <stdint.h>

typedef uint32_t colour; /* 0xRRGGBB */

typedef struct canvas {
    int width, height;
    colour *pixels; /* by rows, from the top */
} canvas;

canvas canvas_create(int width, int height, colour background);

/* Writes a PNG of half the width and height, and frees the canvas. */
void canvas_save(canvas *canvas, const char *path);

/* Drawing is clipped to the canvas. Points are in pixels, from the top left. */
typedef struct point {
    float x, y;
} point;

void canvas_fill(canvas *canvas, point from, point to, colour colour);

/* With round ends, so that a line of no length is a dot. */
void canvas_line(canvas *canvas, point from, point to, float thickness, colour colour);

/* `anchor` is at the middle of the text's height, and at the share `across` of its width. What is
 * not ASCII is shown as '?'. */
void canvas_text(canvas *canvas, point anchor, float across, const char *text, colour colour);

/* One of some colours that are easy to tell apart; they repeat after PALETTE_SIZE. */
enum { PALETTE_SIZE = 8 };
colour palette_colour(uint64_t index);

colour colour_dimmed(colour full, float brightness);

#endif
