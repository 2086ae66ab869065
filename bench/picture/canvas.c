/* Pixels, and the PNG that they become. */
#include "picture/canvas.h"

#include "cli/fail.h"
#include "files/output.h"

#include <stb_image_write.h>
#include <stdlib.h>

canvas canvas_create(int width, int height, colour background) {
    size_t count = (size_t)width * (size_t)height;
    canvas canvas = {width, height, allocate(count, sizeof(colour))};
    for (size_t i = 0; i < count; i++) canvas.pixels[i] = background;
    return canvas;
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
