/* Pixels, and the PNG that they become. */
#include "picture/canvas.h"

#include "cli/fail.h"
#include "files/output.h"

#include <math.h>
#include <stb_easy_font.h>
#include <stb_image_write.h>
#include <stdlib.h>

canvas canvas_create(int width, int height, colour background) {
    size_t count = (size_t)width * (size_t)height;
    canvas canvas = {width, height, allocate(count, sizeof(colour))};
    for (size_t i = 0; i < count; i++) canvas.pixels[i] = background;
    return canvas;
}

static int clipped(float position, int size) { return (int)fmaxf(0, fminf(position, (float)size)); }

void canvas_fill(canvas *canvas, point from, point to, colour colour) {
    int left = clipped(from.x, canvas->width), right = clipped(to.x, canvas->width);
    for (int y = clipped(from.y, canvas->height); y < clipped(to.y, canvas->height); y++)
        for (int x = left; x < right; x++) canvas->pixels[y * canvas->width + x] = colour;
}

static void draw_dot(canvas *canvas, point centre, float radius, colour colour) {
    for (int row = -(int)radius; row <= (int)radius; row++) {
        float y = centre.y + (float)row, reach = sqrtf(radius * radius - (float)(row * row));
        canvas_fill(canvas, (point){centre.x - reach, y}, (point){centre.x + reach, y + 1}, colour);
    }
}

void canvas_line(canvas *canvas, point from, point to, float thickness, colour colour) {
    point span = {to.x - from.x, to.y - from.y};
    int dots = 1 + clipped(hypotf(span.x, span.y), canvas->width + canvas->height);
    for (int i = 0; i <= dots; i++) {
        float share = (float)i / (float)dots;
        draw_dot(canvas, (point){from.x + share * span.x, from.y + share * span.y}, thickness / 2,
                 colour);
    }
}

void canvas_text(canvas *canvas, point anchor, float across, const char *text, colour colour) {
    enum { LONGEST = 120, MOST_STROKES = 12 * LONGEST };
    const float scale = 4, half_height = 3.5f;
    char ascii[LONGEST + 1];
    snprintf(ascii, sizeof ascii, "%s", text);
    for (char *c = ascii; *c; c++)
        if (*c < ' ' || *c > '~') *c = '?';

    /* The font gives each stroke as a rectangle: four corners of x, y, z and a colour. */
    float strokes[MOST_STROKES][4][4];
    int count = stb_easy_font_print(-roundf(across * (float)stb_easy_font_width(ascii)),
                                    -half_height, ascii, NULL, strokes, sizeof strokes);
    point at = {2 * roundf(anchor.x / 2), 2 * roundf(anchor.y / 2)};
    for (int i = 0; i < count; i++) {
        const float *from = strokes[i][0], *to = strokes[i][2];
        canvas_fill(canvas, (point){at.x + scale * from[0], at.y + scale * from[1]},
                    (point){at.x + scale * to[0], at.y + scale * to[1]}, colour);
    }
}

static unsigned channel(colour colour, int index) { return colour >> (16 - 8 * index) & 0xff; }

static void write_bytes(void *file, void *bytes, int size) { fwrite(bytes, 1, (size_t)size, file); }

void canvas_save(canvas *canvas, const char *path) {
    int width = canvas->width / 2, height = canvas->height / 2;
    uint8_t *bytes = allocate((size_t)width * (size_t)height, 3), *next = bytes;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            const colour *above = &canvas->pixels[2 * (y * canvas->width + x)];
            const colour *below = above + canvas->width;
            for (int c = 0; c < 3; c++)
                *next++ = (uint8_t)((channel(above[0], c) + channel(above[1], c) +
                                     channel(below[0], c) + channel(below[1], c)) /
                                    4);
        }
    output output = output_open(path);
    if (!stbi_write_png_to_func(write_bytes, output.file, width, height, 3, bytes, 0))
        fail("out of memory");
    output_close(&output);
    free(bytes);
    free(canvas->pixels);
}

colour palette_colour(uint64_t index) {
    static const colour palette[PALETTE_SIZE] = {0x3f83c9, 0xee8a2e, 0x45a862, 0xd9524b,
                                                 0x9470c4, 0x35b1b8, 0xd8b52f, 0xd877ab};
    return palette[index % PALETTE_SIZE];
}

colour colour_dimmed(colour full, float brightness) {
    colour dimmed = 0;
    for (int c = 0; c < 3; c++) {
        float level = (float)channel(full, c) * brightness;
        dimmed = dimmed << 8 | (level < 255 ? (colour)level : 255);
    }
    return dimmed;
}
