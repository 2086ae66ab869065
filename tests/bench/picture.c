/* The renderer finds each shape where its matrix puts it. */
#include "picture/render.h"
#include "picture/solid.h"
#include "scenes/random.h"
#include "support/check.h"

#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>

/* How far a point lies outside the shape, by its definition: negative inside. */
static float distance_outside(const solid *solid, vec3 point) {
    vec3 offset = minus(point, solid->centre);
    if (solid->shape == SCENE_BOX) {
        float distance = -INFINITY;
        for (int i = 0; i < 3; i++)
            distance = fmaxf(distance, fabsf(dot(offset, solid->axes[i])) - solid->half[i]);
        return distance;
    }
    if (solid->shape == SCENE_CYLINDER)
        return fmaxf(fabsf(dot(offset, solid->axes[1])) - solid->half[1],
                     length_of(cross(offset, solid->axes[1])) - solid->half[0]);
    if (solid->shape == SCENE_HULL) { /* the octahedron below */
        float sum = fabsf(dot(offset, solid->axes[0]) - 0.25f * solid->half[0]) +
                    fabsf(dot(offset, solid->axes[1])) + fabsf(dot(offset, solid->axes[2]));
        return (sum - 1.5f * solid->half[0]) / sqrtf(3);
    }
    float segment = solid->half[1] - solid->half[0];
    float along = fmaxf(-segment, fminf(dot(offset, solid->axes[1]), segment));
    return length_of(minus(offset, times(solid->axes[1], along))) - solid->half[0];
}

static vec3 random_vector(generator *random) {
    pila_quat q = random_rotation(random);
    return (vec3){q.x, q.y, q.z};
}

/* Where a march in small steps first comes within `margin` of the shape, or infinity. */
static float march(const solid *solid, vec3 point, vec3 direction, float margin) {
    for (int step = -1500; step < 1500; step++) {
        float depth = 0.002f * (float)step;
        if (distance_outside(solid, plus(point, times(direction, depth))) < margin) return depth;
    }
    return INFINITY;
}

TEST(a_line_enters_each_shape_where_marching_finds_it) {
    generator random = {1};
    const vec3 octahedron[] = {{1.75f, 0, 0},     {-1.25f, 0, 0},   {0.25f, 1.5f, 0},
                               {0.25f, -1.5f, 0}, {0.25f, 0, 1.5f}, {0.25f, 0, -1.5f}};
    scene scene = scene_empty(3);
    facets facets;
    facets_of_hull(&facets, scene_add_hull(&scene, octahedron, 6));
    int hits = 0;
    for (int i = 0; i < 1000; i++) {
        scene_shape shape = (scene_shape)(i % SCENE_COMPOUND);
        float length = shape == SCENE_SPHERE || shape == SCENE_HULL ? 0.5f : 1;
        const float matrix[16] = {
            0.3f, 0.4f, 0, 0, -0.8f * length, 0.6f * length, 0, 0, 0, 0, 0.5f, 0, 3, 4, 5, 1};
        solid solid = solid_from_matrix(shape, matrix, 3);
        solid.facets = &facets;
        vec3 point = plus(solid.centre, random_vector(&random));
        vec3 direction = i % 11 == 0 ? solid.axes[1] : unit(random_vector(&random));
        surface surface = {.depth = INFINITY};
        describe_case("line %d", i);
        hits += solid_trace(&solid, point, direction, &surface);
        assert_that(surface.depth >= march(&solid, point, direction, 0.003f) - 0.003f);
        assert_that(surface.depth <= march(&solid, point, direction, -0.003f));
    }
    assert_between(hits, 330, 920);
    scene_free(&scene);
}

/* Dynamic bodies have colours, and all else is grey. */
static int count_coloured_pixels(const char *path, int *height) {
    int width, channels, count = 0;
    unsigned char *pixels = stbi_load(path, &width, height, &channels, 3);
    assert_that(pixels);
    for (const unsigned char *p = pixels; p < pixels + 3 * width * *height; p += 3)
        count += abs(p[0] - p[1]) + abs(p[1] - p[2]) > 20;
    stbi_image_free(pixels);
    return count;
}

TEST(a_ball_fills_its_disc_of_the_picture_though_a_wall_stands_before_it) {
    float ball[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 30, 40, 0, 1};
    float wall[16] = {1, 0, 0, 0, 0, 9, 0, 0, 0, 0, 9, 0, 33, 40, 0, 1};
    instances instances = {0};
    instances.groups[sim_group(SCENE_SPHERE, true)] =
        (pila_instance_buffer){.data = ball, .count = 1};
    instances.groups[sim_group(SCENE_BOX, false)] =
        (pila_instance_buffer){.data = wall, .count = 1};
    for (int dimension = 2; dimension <= 3; dimension++) {
        scene scene = scene_empty(dimension);
        render_picture(&instances, &scene, "ball.png");
        int height, count = count_coloured_pixels("ball.png", &height);
        assert_between(2 * sqrt(count / 3.14159) / height, 0.85, 0.95);
        remove("ball.png");
    }
}

/* Squares of side 2, at the two ends of a strip 6 high, one a hull and one a box. */
TEST(a_compound_is_drawn_as_its_parts_at_its_scale) {
    scene scene = scene_empty(2);
    const vec3 square[] = {{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}};
    scene_body parts[] = {scene_body_default(), scene_body_default()};
    scene_body_set_geometry(&parts[0], scene_add_hull(&scene, square, 4), 0.5f);
    parts[1].motion.position = (vec3){0.5f, 2.5f, 0};
    size_t mesh = SCENE_HULL + scene_add_compound(&scene, parts, 2)->index;
    float matrix[16] = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 30, 40, 0, 1};
    instances instances = {0};
    instances.groups[sim_group(mesh, true)] = (pila_instance_buffer){.data = matrix, .count = 1};
    render_picture(&instances, &scene, "parts.png");
    int height, count = count_coloured_pixels("parts.png", &height);
    assert_between(3 * sqrt(count / 2.0) / height, 0.87, 0.92);
    remove("parts.png");
    scene_free(&scene);
}
