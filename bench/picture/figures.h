/* A drawing taken apart into the solids that the renderer traces. */
#ifndef BENCH_PICTURE_FIGURES_H
#define BENCH_PICTURE_FIGURES_H

#include "picture/canvas.h"
#include "picture/drawing.h"
#include "picture/solid.h"

typedef struct figure {
    solid solid;
    colour colour;
    bool is_dynamic;
    float lift; /* a joint's mark is seen through this much of what is in front of it */
} figure;

typedef struct figures {
    figure *items;
    size_t count, capacity;
    bool has_dynamic;
    facets *facets; /* of each of the scene's geometries that is a hull */
    size_t facets_count;
} figures;

enum { JOINT_COLOUR = 0x202020 };

/* A compound gives a figure for each part, and a surface for each triangle. A joint gives a dot at
 * each end, a rod between the two, and a rod from each to the centre of its dynamic body. Sensors
 * give none. */
figures figures_of_drawing(const drawing *drawing);
void figures_free(figures *figures);

#endif
