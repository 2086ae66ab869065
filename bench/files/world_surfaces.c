/* Reads a loaded surface's triangles. No call lists them, so the surface is put alone in a world,
 * whose debug lines go round each triangle in turn, or in 2D along each segment. */
#include "files/world_file.h"

#include "cli/fail.h"
#include "scenes/sim_convert.h"
#include "scenes/vector.h"

#include <stdlib.h>

typedef struct corner {
    vec3 point;
    size_t place; /* in the geometry's `indices` */
} corner;

typedef struct soup {
    corner *corners;
    size_t count, capacity;
} soup;

static void add_corner(soup *soup, vec3 point, size_t place) {
    soup->corners = grow(soup->corners, soup->count, &soup->capacity, sizeof(corner));
    soup->corners[soup->count++] = (corner){point, place};
}

static void add_edge(void *context, pila_vec3 from, pila_vec3 to, uint32_t colour) {
    (void)to, (void)colour;
    add_corner(context, from, ((soup *)context)->count);
}

static void add_segment(void *context, pila_vec2 from, pila_vec2 to, uint32_t colour) {
    (void)colour;
    size_t first = 2 * ((soup *)context)->count;
    add_corner(context, add_z(from), first + 1);
    add_corner(context, add_z(to), first + 2);
}

/* Whether a short ray from behind hits the largest triangle. */
static bool is_two_sided(const sim *sim, const soup *soup) {
    size_t size = sim->flat ? 2 : 3;
    vec3 middle = {0}, front = {0};
    for (size_t first = 0; first < soup->count; first += size) {
        const corner *at = &soup->corners[first];
        vec3 side = minus(at[1].point, at[0].point), sum = plus(at[0].point, at[1].point);
        vec3 area =
            sim->flat ? (vec3){-side.y, side.x, 0} : cross(side, minus(at[2].point, at[0].point));
        if (dot(area, area) <= dot(front, front)) continue;
        front = area;
        middle = sim->flat ? times(sum, 0.5f) : times(plus(sum, at[2].point), 1.0f / 3);
    }
    if (dot(front, front) == 0) return false;
    vec3 reach = times(unit(front), 1e-3f * sim->units_per_metre + 1e-5f * length_of(middle));
    pila3_ray ray = {minus(middle, reach), times(reach, 2)};
    float fraction;
    must(sim_cast_rays(sim, &ray, 1, &fraction));
    return fraction < 1;
}

static int by_point(const void *first, const void *second) {
    vec3 a = ((const corner *)first)->point, b = ((const corner *)second)->point;
    if (a.x != b.x) return a.x < b.x ? -1 : 1;
    if (a.y != b.y) return a.y < b.y ? -1 : 1;
    return (a.z > b.z) - (a.z < b.z);
}

/* Equal points become one corner, by which peers find a triangle's neighbours. */
static void weld(scene_geometry *surface, soup *soup, float scale) {
    surface->triangle_count = soup->count / (surface->flat ? 2 : 3);
    surface->corners = allocate(soup->count, sizeof(vec3));
    surface->indices =
        allocate(surface->triangle_count, (surface->flat ? 4 : 3) * sizeof(uint32_t));
    if (soup->count > 0) qsort(soup->corners, soup->count, sizeof(corner), by_point);
    for (size_t i = 0; i < soup->count; i++) {
        const corner *at = &soup->corners[i];
        if (i == 0 || by_point(at - 1, at) != 0)
            surface->corners[surface->count++] = times(at->point, 1 / scale);
        surface->indices[at->place] = (uint32_t)surface->count - 1;
    }
}

static void link_segments(scene_geometry *chain) {
    uint32_t *before = allocate(2 * chain->count, sizeof(uint32_t)), *after = before + chain->count;
    const uint32_t *end = chain->indices + 4 * chain->triangle_count;
    for (uint32_t i = 0; i < chain->count; i++) before[i] = after[i] = i;
    for (const uint32_t *segment = chain->indices; segment < end; segment += 4) {
        after[segment[1]] = segment[2];
        before[segment[2]] = segment[1];
    }
    for (uint32_t *segment = chain->indices; segment < end; segment += 4) {
        segment[0] = before[segment[1]];
        segment[3] = after[segment[2]];
    }
    free(before);
}

/* `scale` is one at which a world accepts it. */
static void read_surface(const scene *whole, scene_geometry *surface, float scale) {
    scene_body body = scene_body_default();
    body.type = PILA_BODY_STATIC;
    scene_body_set_geometry(&body, surface, scale);
    scene alone = scene_empty(whole->dimension);
    alone.units_per_metre = whole->units_per_metre;
    alone.bodies = &body;
    alone.count = 1;
    pila_settings settings = sim_settings_default();
    sim sim;
    soup soup = {0};
    must(sim_create(&sim, &alone, &settings));
    must(sim.flat ? pila2_world_draw_lines(sim.flat, PILA_DEBUG_SHAPES, add_segment, &soup)
                  : pila3_world_draw_lines(sim.solid, PILA_DEBUG_SHAPES, add_edge, &soup));
    surface->is_two_sided = is_two_sided(&sim, &soup);
    sim_destroy(&sim);
    weld(surface, &soup, scale);
    if (surface->flat) link_segments(surface);
    free(soup.corners);
}

void world_file_read_surfaces(scene *scene) {
    for (size_t i = 0; i < scene->count; i++) {
        const scene_body *body = &scene->bodies[i];
        if (body->shape == SCENE_SURFACE && !body->geometry->corners)
            read_surface(scene, scene->geometries[body->geometry->index], body->scale);
    }
}
