/* A height map on which boxes are stacked, each on the highest cell that it covers. */
#include "scenes/skyline.h"

enum { TRIES = 8 };

typedef struct span {
    int first, last;
} span;

typedef struct place {
    pila_vec3 foot;
    span columns, rows;
} place;

static span cells_under(const skyline *skyline, float centre, float half, int cells) {
    float scale = (float)cells / (2 * skyline->half_width);
    int first = (int)((centre - half + skyline->half_width) * scale);
    int last = (int)((centre + half + skyline->half_width) * scale);
    return (span){first > 0 ? first : 0, last < cells ? last : cells - 1};
}

/* In 2D all the cells are one row. */
static place random_place(const skyline *skyline, pila_vec3 half, generator *random) {
    bool flat = skyline->dimension == 2;
    place place = {0};
    place.foot.x = (skyline->half_width - half.x) * random_between(random, -1, 1);
    place.columns = cells_under(skyline, place.foot.x, half.x, flat ? SKYLINE_CELLS : SKYLINE_SIDE);
    if (!flat) {
        place.foot.z = (skyline->half_width - half.z) * random_between(random, -1, 1);
        place.rows = cells_under(skyline, place.foot.z, half.z, SKYLINE_SIDE);
    }
    for (int row = place.rows.first; row <= place.rows.last; row++)
        for (int column = place.columns.first; column <= place.columns.last; column++) {
            float height = skyline->heights[row * SKYLINE_SIDE + column];
            if (height > place.foot.y) place.foot.y = height;
        }
    return place;
}

pila_vec3 skyline_place(skyline *skyline, pila_vec3 half, generator *random) {
    place lowest = random_place(skyline, half, random);
    for (int i = 1; i < TRIES; i++) {
        place other = random_place(skyline, half, random);
        if (other.foot.y < lowest.foot.y) lowest = other;
    }
    for (int row = lowest.rows.first; row <= lowest.rows.last; row++)
        for (int column = lowest.columns.first; column <= lowest.columns.last; column++)
            skyline->heights[row * SKYLINE_SIDE + column] = lowest.foot.y + 2 * half.y;
    return (pila_vec3){lowest.foot.x, lowest.foot.y + half.y, lowest.foot.z};
}

float skyline_level(skyline *skyline, float gap) {
    float highest = 0;
    for (int i = 0; i < SKYLINE_CELLS; i++)
        if (skyline->heights[i] > highest) highest = skyline->heights[i];
    for (int i = 0; i < SKYLINE_CELLS; i++) skyline->heights[i] = highest + gap;
    return highest + gap;
}
