/* The jumble, the wall and the village bring their own ground. */
#include "support/large_scenes.h"

static void add_wide_ground(any_world *world) {
    add(world, static_at(box(10000, 1, 10000), along_y(-1)));
}

void add_jumble(any_world *world, int count, uint64_t seed) {
    enum { SIDE = DIMENSIONS == 3 ? 10 : 100, LAYER = 100 };
    rng random = {seed};
    if (count > 0) add_wide_ground(world);
    for (int i = 1; i < count; i++) {
        int x = i % SIDE, y = i / LAYER, z = i % LAYER / SIDE;
        body_def def = dynamic_at(random_form(&random, 0.2, 0.5), xyz(x, y + 0.6, z));
        def.rotation = to_rotation(random_rotation(&random));
        def.linear_velocity = to_vec(random_vec(&random, i % 29 ? 3 : 60));
        def.angular_velocity = to_spin(random_spin(&random, 3));
        def.restitution = i % 5 ? 0 : 0.5f;
        def.density *= i % 97 ? 1.0f : 300.0f;
        def.reports = PILA_REPORT_TOUCH | PILA_REPORT_HIT | PILA_REPORT_SLEEP;
        def.user = (uint64_t)i;
        add(world, def);
    }
}

void add_wall(any_world *world, int width, int height) {
    add_wide_ground(world);
    for (int row = 0; row < height; row++)
        for (int i = 0; i < width - row; i++) add_cube(world, xyz(i + 0.5 * row, row + 0.5, 0));
}

void add_village(any_world *world, int columns) {
    add_wide_ground(world);
    for (int i = 0; i < columns; i++) {
        vec foot = along_x(2 * i - columns);
        add_column(world, foot, 3, NULL);
        add(world, dynamic_at(ball(0.4), plus(foot, xyz(0.1, 3.4 + 0.01 * (i % 16), 0))));
    }
}

static int grid_columns(int side) { return DIMENSIONS == 3 ? side : side * side; }

vec grid_point(int index, int side, double pitch, double y) {
    int columns = grid_columns(side), row = index / columns;
    return in_space(
        xyz(pitch * (index % columns - 0.5 * (columns - 1)), y, pitch * (row - 0.5 * (side - 1))));
}

double grid_half_width(int side, double pitch) { return 0.5 * pitch * grid_columns(side); }

void add_tiles(any_world *world, int side, pila_body *tiles) {
    for (int i = 0; i < side * side; i++) {
        pila_body tile = add(world, static_at(cube(0.25), grid_point(i, side, 0.5, -0.25)));
        if (tiles) tiles[i] = tile;
    }
}

void add_crates(any_world *world, int side, double height, pila_body *crates) {
    for (int i = 0; i < side * side; i++) {
        vec centre = grid_point(i, side, 0.75, height + 0.25);
        pila_body crate = add(world, dynamic_at(cube(0.25), centre));
        if (crates) crates[i] = crate;
    }
}

body_def slab_def(double half_width) {
    return dynamic_at(box(half_width, 0.25, half_width), along_y(0.25));
}

/* A step succeeds if all that it was refused was a smaller block. */
void step_through_failures(any_world *world, test_heap *heap) {
    uint64_t hash = hash_of(world);
    for (int tries = 0;; tries++) {
        assert_below(tries, 500);
        heap->fail_at = heap->requests + (tries ? 2 : 1);
        pila_status status = PILA(world_step)(world);
        if (status == PILA_OK) break;
        assert_refused(status, PILA_ERROR_MEMORY, "memory");
        assert_that(hash_of(world) == hash);
        assert_valid(world);
    }
    heap->fail_at = 0;
}

void assert_step_alike(any_world *a, any_world *b, int steps) {
    for (int step = 1; step <= steps; step++) {
        run_steps(a, 1);
        run_steps(b, 1);
        if (hash_of(a) != hash_of(b)) fail_at(__FILE__, __LINE__, "hashes differ at step %d", step);
    }
}
