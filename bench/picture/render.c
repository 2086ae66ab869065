/* Draws figures into a depth buffer twice: from the sun, for shadows, and then from the eye. */
#include "picture/render.h"

#include "cli/fail.h"
#include "picture/figures.h"

#include <stdlib.h>

enum { WIDTH = 2560, HEIGHT = 1440, SHADOW_SIDE = 2048 };

/* A parallel projection, and the depth of the nearest surface at each of its pixels. */
typedef struct view {
    vec3 right, down, forward;
    vec3 corner; /* of the first pixel */
    float pixel; /* its side, in metres */
    int width, height;
    float *depths;
} view;

typedef struct stage {
    figures figures;
    view eye, sun; /* 2D has no shadows, and the sun no depths */
    canvas canvas;
} stage;

static float reach_behind(const solid *solid, vec3 direction) {
    return solid_reach(solid, times(direction, -1));
}

/* The box around the dynamic figures, or else around all, along three axes. */
static bounds subject_bounds(const stage *stage, vec3 x, vec3 y, vec3 z) {
    bounds box = bounds_empty();
    for (size_t i = 0; i < stage->figures.count; i++) {
        const solid *solid = &stage->figures.items[i].solid;
        if (stage->figures.has_dynamic && !stage->figures.items[i].is_dynamic) continue;
        vec3 centre = {dot(solid->centre, x), dot(solid->centre, y), dot(solid->centre, z)};
        vec3 reach = {solid_reach(solid, x), solid_reach(solid, y), solid_reach(solid, z)};
        vec3 behind = {reach_behind(solid, x), reach_behind(solid, y), reach_behind(solid, z)};
        box = bounds_with(bounds_with(box, minus(centre, behind)), plus(centre, reach));
    }
    return bounds_is_empty(box) ? (bounds){{-1, -1, -1}, {1, 1, 1}} : box;
}

static view frame_subject(const stage *stage, vec3 forward, int width, int height) {
    view view = {.forward = unit(forward), .width = width, .height = height};
    view.right = unit(cross(view.forward, (vec3){0, 1, 0}));
    view.down = cross(view.forward, view.right);
    bounds box = subject_bounds(stage, view.right, view.down, view.forward);
    vec3 size = minus(box.upper, box.lower), middle = times(plus(box.lower, box.upper), 0.5f);
    view.pixel = 1.12f * fmaxf(size.x / (float)width, size.y / (float)height);
    view.corner = plus(times(view.right, middle.x - 0.5f * view.pixel * (float)width),
                       times(view.down, middle.y - 0.5f * view.pixel * (float)height));
    view.corner = plus(view.corner, times(view.forward, middle.z));
    view.depths = allocate((size_t)width * (size_t)height, sizeof(float));
    for (int i = 0; i < width * height; i++) view.depths[i] = INFINITY;
    return view;
}

/* Leaves out the scenery that is on the eye's side of the subject and rises above all of it. */
static void cut_away(stage *stage, vec3 forward) {
    const vec3 up = {0, 1, 0};
    bounds box = subject_bounds(stage, (vec3){1, 0, 0}, up, (vec3){0, 0, 1});
    vec3 middle = times(plus(box.lower, box.upper), 0.5f), level = {forward.x, 0, forward.z};
    size_t kept = 0;
    for (size_t i = 0; i < stage->figures.count; i++) {
        const solid *solid = &stage->figures.items[i].solid;
        bool hides = solid->shape != SCENE_SURFACE &&
                     dot(minus(solid->centre, middle), level) < 0 &&
                     solid->centre.y + solid_reach(solid, up) > box.upper.y;
        if (stage->figures.items[i].is_dynamic || !hides)
            stage->figures.items[kept++] = stage->figures.items[i];
    }
    stage->figures.count = kept;
}

/* The pixel that holds a distance from the corner, kept within [-1, count]. */
static int pixel_at(const view *view, float distance, int count) {
    return (int)floorf(fmaxf(-1, fminf(distance / view->pixel, (float)count)));
}

static bool is_in_shadow(const view *sun, vec3 point, vec3 normal) {
    if (!sun->depths) return false;
    /* The lift keeps a surface from shading itself between two of the sun's pixels. */
    vec3 offset = minus(plus(point, times(normal, 2 * sun->pixel)), sun->corner);
    int x = pixel_at(sun, dot(offset, sun->right), sun->width);
    int y = pixel_at(sun, dot(offset, sun->down), sun->height);
    return x >= 0 && x < sun->width && y >= 0 && y < sun->height &&
           sun->depths[y * sun->width + x] < dot(offset, sun->forward);
}

static colour shade(const stage *stage, const figure *figure, vec3 point, const surface *surface) {
    float sunlight = fmaxf(0, -dot(surface->normal, stage->sun.forward));
    if (is_in_shadow(&stage->sun, point, surface->normal)) sunlight = 0;
    float skylight = 0.5f + 0.1f * surface->normal.y + 0.06f * surface->normal.z;
    float line_width = fminf(1.5f * stage->eye.pixel, 0.12f * figure->solid.half[0]);
    float ink = surface->edge_distance < line_width ? 0.6f : 1;
    return colour_dimmed(figure->colour, ink * (skylight + 0.62f * sunlight));
}

typedef struct span {
    int first, last;
} span;

static span covered_pixels(const view *view, const solid *solid, vec3 axis, int count) {
    float centre = dot(minus(solid->centre, view->corner), axis);
    int first = pixel_at(view, centre - reach_behind(solid, axis), count);
    int last = pixel_at(view, centre + solid_reach(solid, axis), count);
    return (span){first < 0 ? 0 : first, last < count ? last : count - 1};
}

/* `pixels` is NULL if only depths are wanted. */
static void draw_figure(const stage *stage, const figure *figure, view *view, colour *pixels) {
    const solid *solid = &figure->solid;
    span columns = covered_pixels(view, solid, view->right, view->width);
    span rows = covered_pixels(view, solid, view->down, view->height);
    float lift = pixels ? figure->lift : 0;
    float nearest = dot(minus(solid->centre, view->corner), view->forward) -
                    reach_behind(solid, view->forward) - lift;
    for (int y = rows.first; y <= rows.last; y++) {
        vec3 row = plus(view->corner, times(view->down, ((float)y + 0.5f) * view->pixel));
        for (int x = columns.first; x <= columns.last; x++) {
            float *depth = &view->depths[y * view->width + x];
            if (*depth < nearest) continue;
            vec3 point = plus(row, times(view->right, ((float)x + 0.5f) * view->pixel));
            surface surface;
            if (!solid_trace(solid, point, view->forward, &surface) ||
                surface.depth - lift >= *depth)
                continue;
            *depth = surface.depth - lift;
            point = plus(point, times(view->forward, surface.depth));
            if (pixels) pixels[y * view->width + x] = shade(stage, figure, point, &surface);
        }
    }
}

void render_picture(const drawing *drawing, const char *path) {
    int dimension = drawing->scene->dimension;
    const vec3 sunward = unit((vec3){0.45f, -0.75f, -0.55f});
    const vec3 forward = dimension == 2 ? (vec3){0, 0, -1} : (vec3){-0.42f, -0.5f, -0.85f};
    stage stage = {.sun.forward = sunward, .canvas = canvas_create(WIDTH, HEIGHT, 0xeef1f5)};
    stage.figures = figures_of_drawing(drawing);
    if (dimension == 3) {
        cut_away(&stage, forward);
        stage.sun = frame_subject(&stage, sunward, SHADOW_SIDE, SHADOW_SIDE);
        for (size_t i = 0; i < stage.figures.count; i++)
            if (stage.figures.items[i].is_dynamic)
                draw_figure(&stage, &stage.figures.items[i], &stage.sun, NULL);
    }
    stage.eye = frame_subject(&stage, forward, WIDTH, HEIGHT);
    for (size_t i = 0; i < stage.figures.count; i++)
        draw_figure(&stage, &stage.figures.items[i], &stage.eye, stage.canvas.pixels);
    canvas_save(&stage.canvas, path);
    free(stage.eye.depths);
    free(stage.sun.depths);
    figures_free(&stage.figures);
}
