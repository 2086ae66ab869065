/* The figures of bodies and of joints. */
#include "picture/figures.h"

#include "cli/fail.h"
#include "scenes/random.h"
#include "scenes/turning.h"

#include <stdlib.h>

enum { SCENERY_COLOUR = 0xb9b7b0 };

static void add_figure(figures *figures, figure figure) {
    figures->items = grow(figures->items, figures->count, &figures->capacity, sizeof figure);
    figures->items[figures->count++] = figure;
    figures->has_dynamic |= figure.is_dynamic;
}

static void add_surface(figures *figures, const scene *scene, const scene_geometry *ground,
                        const float *matrix, figure figure) {
    for (size_t i = 0; i < solid_count_triangles(ground); i++) {
        figure.solid = solid_from_triangle(ground, i, matrix, 0.5f * scene->units_per_metre);
        add_figure(figures, figure);
    }
}

static void add_body(figures *figures, const scene *scene, const scene_body *body,
                     const float *matrix, figure figure) {
    if (body->shape == SCENE_SURFACE) {
        add_surface(figures, scene, body->geometry, matrix, figure);
        return;
    }
    scene_body unscaled = *body; /* the matrix has the scale */
    unscaled.scale = 1;
    for (size_t i = 0; i < scene_body_count_parts(body); i++) {
        scene_body part = scene_body_part(&unscaled, i);
        figure.solid = body->geometry ? solid_from_part(&part, matrix, scene->dimension)
                                      : solid_from_matrix(body->shape, matrix, scene->dimension);
        if (part.geometry) figure.solid.facets = &figures->facets[part.geometry->index];
        add_figure(figures, figure);
    }
}

/* ---- Joints ---- */

/* Where a point that moves with a body is drawn. It is given in the world, as the scene starts. */
static vec3 follow_point(const drawing *drawing, size_t index, vec3 point) {
    if (index == SCENE_WORLD) return turned(drawing->upright, point);
    const scene_body *body = &drawing->scene->bodies[index];
    vec3 own = motion_relative(&body->motion, &(scene_motion){.position = point}).position;
    solid placed =
        solid_from_matrix(body->shape, drawing->matrices[index], drawing->scene->dimension);
    return solid_place_point(&placed, own);
}

/* A dynamic body's least half size, or else NaN, which fminf and fmaxf pass over. */
static float thickness_of(const scene *scene, size_t index) {
    if (index == SCENE_WORLD || scene->bodies[index].type != PILA_BODY_DYNAMIC) return NAN;
    vec3 half = scene_body_extent(&scene->bodies[index]);
    return fminf(fminf(half.x, half.y), scene->dimension == 2 ? INFINITY : half.z);
}

static void add_joint(figures *figures, const drawing *drawing, const scene_joint *joint) {
    const scene *scene = drawing->scene;
    const size_t bodies[2] = {joint->a, joint->b};
    const float thickness[2] = {thickness_of(scene, joint->a), thickness_of(scene, joint->b)};
    float size = fminf(fminf(thickness[0], thickness[1]), 0.5f * scene->units_per_metre);
    figure mark = {.colour = JOINT_COLOUR,
                   .is_dynamic = true,
                   .lift = 1.5f * fmaxf(fmaxf(thickness[0], thickness[1]), size)};
    vec3 ends[2];
    for (int side = 0; side < 2; side++) {
        ends[side] = follow_point(drawing, bodies[side], joint->frames[side].position);
        mark.solid = solid_rod(ends[side], ends[side], 0.4f * size);
        add_figure(figures, mark);
        if (isnan(thickness[side])) continue;
        vec3 centre = scene_body_centre(&scene->bodies[bodies[side]]);
        mark.solid =
            solid_rod(ends[side], follow_point(drawing, bodies[side], centre), 0.12f * size);
        add_figure(figures, mark);
    }
    mark.solid = solid_rod(ends[0], ends[1], 0.12f * size);
    add_figure(figures, mark);
}

figures figures_of_drawing(const drawing *drawing) {
    const scene *scene = drawing->scene;
    figures figures = {.facets = allocate(scene->geometry_count, sizeof(facets)),
                       .facets_count = scene->geometry_count};
    for (size_t i = 0; i < scene->geometry_count; i++)
        if (scene->geometries[i]->shape == SCENE_HULL)
            facets_of_hull(&figures.facets[i], scene->geometries[i]);
    generator random = {1};
    for (int is_dynamic = 1; is_dynamic >= 0; is_dynamic--)
        for (size_t i = 0; i < scene->count; i++) {
            const scene_body *body = &scene->bodies[i];
            if ((body->type == PILA_BODY_DYNAMIC) != is_dynamic || body->is_sensor ||
                drawing->matrices[i][15] == 0)
                continue;
            colour colour = is_dynamic ? palette_colour(random_bits(&random)) : SCENERY_COLOUR;
            add_body(&figures, scene, body, drawing->matrices[i],
                     (figure){.colour = colour, .is_dynamic = is_dynamic});
        }
    for (size_t i = 0; i < scene->joint_count; i++)
        if (drawing->has_joint[i]) add_joint(&figures, drawing, &scene->joints[i]);
    return figures;
}

void figures_free(figures *figures) {
    for (size_t i = 0; i < figures->facets_count; i++) facets_free(&figures->facets[i]);
    free(figures->facets);
    free(figures->items);
}
