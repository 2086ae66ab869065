/* The renderer finds each shape where its matrix puts it. */
#include "picture/render.h"
#include "picture/solid.h"
#include "scenes/builders.h"
#include "support/check.h"

#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    facets_free(&facets);
    scene_free(&scene);
}

typedef struct tally {
    int height;
    int coloured, grey, dark; /* pixels of dynamic bodies, of other ones, and of joints */
    double dark_x, dark_y;    /* their mean place from the middle, in heights, with y upward */
} tally;

/* Draws the scene after some steps, and frees it. */
static tally draw(scene *scene, int steps) {
    sim sim;
    pila_settings settings = sim_settings_default();
    assert_ok(sim_create(&sim, scene, &settings));
    for (int step = 0; step < steps; step++) assert_ok(sim_step(&sim));
    instances instances = instances_create(&sim);
    instances_write(&instances, &sim, 1);
    drawing drawing = drawing_of_sim(scene, &sim, &instances);
    render_picture(&drawing, "drawn.png");
    drawing_free(&drawing);
    instances_free(&instances);
    sim_destroy(&sim);
    scene_free(scene);

    tally tally = {0};
    int width, channels;
    unsigned char *pixels = stbi_load("drawn.png", &width, &tally.height, &channels, 3);
    assert_that(pixels);
    for (int i = 0; i < width * tally.height; i++) {
        const unsigned char *p = pixels + 3 * i;
        bool is_coloured = abs(p[0] - p[1]) + abs(p[1] - p[2]) > 20;
        int x = i % width - width / 2, y = tally.height / 2 - i / width;
        tally.coloured += is_coloured;
        tally.grey += !is_coloured && p[0] > 60 && p[0] < 225;
        if (is_coloured || p[0] > 60) continue;
        tally.dark++;
        tally.dark_x += ((double)x / tally.height - tally.dark_x) / tally.dark;
        tally.dark_y += ((double)y / tally.height - tally.dark_y) / tally.dark;
    }
    stbi_image_free(pixels);
    remove("drawn.png");
    return tally;
}

TEST(a_ball_fills_its_disc_of_the_picture_though_a_wall_stands_before_it) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        scene scene = scene_empty(dimension);
        scene_add(&scene, ball_at((vec3){30, 40, 0}, 1));
        scene_add(&scene, box_at(PILA_BODY_STATIC, (vec3){33, 40, 0}, (vec3){1, 9, 9}));
        tally tally = draw(&scene, 0);
        assert_between(2 * sqrt(tally.coloured / 3.14159) / tally.height, 0.85, 0.95);
        assert_count(tally.dark, 0);
    }
}

/* Squares of side 2, at the two ends of a strip 6 high, one a hull and one a box. */
TEST(a_compound_is_drawn_as_its_parts_at_its_scale) {
    scene scene = scene_empty(2);
    const vec3 square[] = {{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}};
    scene_body parts[] = {scene_body_default(), scene_body_default()};
    scene_body_set_geometry(&parts[0], scene_add_hull(&scene, square, 4), 0.5f);
    parts[1].motion.position = (vec3){0.5f, 2.5f, 0};
    scene_body body = ball_at((vec3){30, 40, 0}, 1);
    scene_body_set_geometry(&body, scene_add_compound(&scene, parts, 2), 2);
    scene_add(&scene, body);
    tally tally = draw(&scene, 0);
    assert_between(3 * sqrt(tally.coloured / 2.0) / tally.height, 0.87, 0.92);
}

/* With nothing else to frame, hills 16 m wide span the picture. In 2D they are a band 0.5 m wide.
 */
TEST(a_surface_is_drawn) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        scene scene = scene_empty(dimension);
        scene_body ground = box_at(PILA_BODY_STATIC, (vec3){0, 0, 0}, (vec3){1, 1, 1});
        scene_body_set_geometry(&ground, scene_add_hills(&scene, 32, 0.5f), 1);
        scene_add(&scene, ground);
        tally tally = draw(&scene, 0);
        double metre = tally.height * 16.0 / 9 / (1.12 * 16), area = tally.grey / (metre * metre);
        if (dimension == 2) assert_between(area, 0.5 * 15, 0.5 * 18);
        if (dimension == 3) assert_between(area, 40, 160);
    }
}

/* A ball is pinned to the world halfway to its rim, and swings from level to nearly under the pin.
 */
TEST(a_joint_is_drawn_where_it_holds_its_body_until_it_breaks) {
    for (int trial = 0; trial < 2; trial++) {
        scene scene = scene_empty(trial == 0 ? 3 : 2);
        scene_motion pin = {.position = {30.5f, 40, 0}, .rotation.w = 1};
        scene_joint joint = {SCENE_WORLD,
                             0,
                             {pin, pin},
                             .break_force = trial == 1 ? 1 : INFINITY,
                             .break_torque = INFINITY};
        memcpy(
            joint.axes,
            pila3_hinge_joint((pila_body){0}, (pila_body){0}, pin.position, (vec3){0, 0, 1}).axes,
            sizeof joint.axes);
        scene_add(&scene, ball_at((vec3){30, 40, 0}, 1));
        scene_add_joint(&scene, joint);
        tally tally = draw(&scene, 42);
        describe_case("trial %d", trial);
        if (trial == 1) {
            assert_count(tally.dark, 0);
            continue;
        }
        assert_between((double)tally.dark / tally.coloured, 0.04, 0.07);
        assert_near(tally.dark_x, 0, 0.04);
        assert_between(tally.dark_y, 0.15, 0.23);
    }
}
