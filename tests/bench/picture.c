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
    int hits = 0;
    for (int i = 0; i < 600; i++) {
        scene_shape shape = (scene_shape)(i % SCENE_CYLINDER);
        float length = shape == SCENE_SPHERE ? 0.5f : 1;
        const float matrix[16] = {
            0.3f, 0.4f, 0, 0, -0.8f * length, 0.6f * length, 0, 0, 0, 0, 0.5f, 0, 3, 4, 5, 1};
        solid solid = solid_from_matrix(shape, matrix, 3);
        vec3 point = plus(solid.centre, random_vector(&random));
        vec3 direction = i % 10 == 0 ? solid.axes[1] : unit(random_vector(&random));
        surface surface = {.depth = INFINITY};
        describe_case("line %d", i);
        hits += solid_trace(&solid, point, direction, &surface);
        assert_that(surface.depth >= march(&solid, point, direction, 0.003f) - 0.003f);
        assert_that(surface.depth <= march(&solid, point, direction, -0.003f));
    }
    assert_between(hits, 200, 550);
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
