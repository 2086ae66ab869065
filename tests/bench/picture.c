/* The renderer finds each shape where its matrix puts it. */
#include "picture/solid.h"
#include "scenes/random.h"
#include "support/check.h"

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
        scene_shape shape = (scene_shape)(i % SCENE_SHAPE_COUNT);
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
