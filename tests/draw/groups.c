/* Drawing a world's groups: what is written, when, and from how many threads. */
#include "draw/poses.h"
#include "support/scene.h"

static size_t draw(const any_world *world, float alpha, canvas *sheet) {
    assert_ok(PILA(world_write_instances)(world, 0, alpha, &sheet->buffer));
    assert_guards_hold(sheet, sheet->buffer.capacity);
    return sheet->buffer.written;
}

static canvas kept_canvas(size_t capacity) {
    canvas sheet = new_canvas(capacity, PILA_LAYOUT_MAT4_COLUMNS, 0, 0);
    sheet.buffer.keeps_contents = true;
    return sheet;
}

/* Cubes that do not touch, and are at rest, with nothing to make them fall. */
static any_world *new_row(int count, pila_body *cubes) {
    world_def def = test_world_def();
    def.gravity = pack_vec(ZERO);
    def.settings.sleep = true;
    any_world *world = make_world(def);
    for (int i = 0; i < count; i++) cubes[i] = add_cube(world, along_x(3 * i));
    run_seconds(world, 1);
    return world;
}

TEST(only_the_blocks_that_move_are_written_again) {
    pila_body cubes[200];
    any_world *world = new_row(200, cubes);
    pila_range ranges[8];
    canvas sheet = kept_canvas(200);
    sheet.buffer.ranges = ranges;
    sheet.buffer.range_capacity = COUNT_OF(ranges);
    assert_count(draw(world, 0.5f, &sheet), 200);
    assert_count(draw(world, 0.7f, &sheet), 0);
    assert_count(sheet.buffer.range_count, 0);

    const int movers[] = {3, 40, 199};
    for (int i = 0; i < 3; i++) set_velocity(world, cubes[movers[i]], along_y(1), ZERO);
    run_steps(world, 1);
    blank_canvas(&sheet);
    assert_count(draw(world, 0.1f, &sheet), 16 + 16 + 8);
    assert_count(sheet.buffer.range_count, 3);
    for (size_t slot = 0; slot < 200; slot++)
        assert_that(ranges_cover(&sheet.buffer, slot) != is_blank(&sheet, slot));

    /* A new alpha moves them even in a frame with no step. The narrower gap is the one that is
     * merged. */
    sheet.buffer.range_capacity = 2;
    assert_count(draw(world, 0.6f, &sheet), 40);
    assert_near(translation_at(&sheet, 40).y, 0.6 * STEP_SECONDS, 1e-7);
    assert_that(ranges[0].count == 48 && ranges[1].first == 192);

    for (int i = 0; i < 3; i++) set_velocity(world, cubes[movers[i]], ZERO, ZERO);
    run_seconds(world, 1);
    assert_count(draw(world, 0.6f, &sheet), 40);
    run_steps(world, 1);
    assert_count(draw(world, 0.2f, &sheet), 0);
    end_canvas(&sheet);
    end_world(world);
}

/* Two groups of thousands, which take and give back blocks in turn. */
TEST(a_lone_change_is_found_anywhere_in_a_large_group) {
    enum { COUNT = 4400 };
    static pila_body bodies[COUNT];
    rng random = begin_trial(0);
    any_world *world = new_weightless_world();
    for (int i = 0; i < COUNT; i++) {
        body_def def = kinematic_at(ball(0.3), along_x(i));
        def.group = i % 17 == 0 || i > 4300;
        bodies[i] = add(world, def);
    }
    pila_snapshot *start = NULL;
    assert_ok(PILA(world_capture)(world, &start));
    canvas sheet = kept_canvas(COUNT), full = plain_canvas_like(&sheet);
    for (int round = 0; round < 120; round++) {
        describe_case("round %d", round);
        pila_body body = bodies[random_below(&random, COUNT)];
        set_velocity(world, body, along_y(round % 2), ZERO);
        if (round % 4) run_steps(world, 1);
        if (round % 3 == 0) teleport(world, body, random_vec(&random, 9), UNTURNED);
        if (round % 40 == 39) assert_ok(PILA(world_restore)(world, start));
        for (int i = 0; round % 10 == 9 && i < 1100; i++)
            assert_ok(PILA(body_set_group)(world, bodies[COUNT - 1 - i], round % 20 == 9));
        float alpha = (float)random_between(&random, 0, 1);
        draw(world, alpha, &sheet);
        draw(world, alpha, &full);
        assert_same_instances(&sheet, &full);
        set_velocity(world, body, ZERO, ZERO);
    }
    end_canvas(&sheet);
    end_canvas(&full);
    pila_snapshot_destroy(start);
    end_world(world);
}

static void assert_written_in_full_once(const any_world *world, uint32_t group,
                                        pila_instance_buffer *buffer) {
    assert_ok(PILA(world_write_instances)(world, group, 0.5f, buffer));
    assert_count(buffer->written, 20);
    assert_ok(PILA(world_write_instances)(world, group, 0.5f, buffer));
    assert_count(buffer->written, 0);
}

TEST(a_buffer_that_changes_in_any_way_is_written_in_full) {
    any_world *worlds[2] = {new_world(), new_world()};
    for (int i = 0; i < 80; i++) {
        body_def def = static_at(cube(0.5), along_x(i));
        def.group = (uint32_t)i / 2 % 2;
        add(worlds[i % 2], def);
    }
    canvas sheet = kept_canvas(40);
    pila_instance_buffer *buffer = &sheet.buffer;
    assert_written_in_full_once(worlds[1], 1, buffer);
    assert_written_in_full_once(worlds[1], 0, buffer);
    assert_written_in_full_once(worlds[0], 0, buffer);
    for (int change = 0; change < 8; change++) {
        describe_case("change %d", change);
        switch (change) {
        case 0: buffer->capacity = 20; break;
        case 1: buffer->data = (float *)buffer->data + 1; break;
        case 2: buffer->stride = 80; break;
        case 3: buffer->layout = PILA_LAYOUT_MAT4_ROWS; break;
        case 4: buffer->origin[1] = 1e-3; break;
        case 5: buffer->mesh_radius = 1; break;
        case 6: pila_instance_buffer_invalidate(buffer); break;
        default: {
            any_job nothing = PILA(interpolation_default)();
            assert_ok(PILA(interpolate)(&nothing, buffer));
        }
        }
        assert_written_in_full_once(worlds[0], 0, buffer);
    }
    buffer->keeps_contents = false;
    assert_ok(PILA(world_write_instances)(worlds[0], 0, 0.5f, buffer));
    assert_count(buffer->written, 20);
    end_canvas(&sheet);
    end_world(worlds[0]);
    end_world(worlds[1]);
}

TEST(slow_motion_far_from_zero_is_smooth_about_an_origin) {
    any_world *world = new_weightless_world();
    vec start = in_space(xyz(1e5, -1e5, 1e5)), velocity = in_space(xyz(0.05, 0.03, -0.02));
    set_velocity(world, add_cube(world, start), velocity, ZERO);
    canvas sheet = kept_canvas(1);
    for (int axis = 0; axis < 3; axis++) sheet.buffer.origin[axis] = start.at[axis] + 0.123;
    for (int step = 0; step < 60; step++) {
        run_steps(world, 1);
        for (int quarter = 0; quarter <= 4; quarter++) {
            draw(world, (float)quarter / 4, &sheet);
            vec expected = moved(start, velocity, (step + quarter / 4.0) * STEP_SECONDS);
            /* Floats there are 8 mm apart. */
            assert_placed(&sheet, 0, (transform){expected, UNTURNED, xyz(1, 1, 1)}, 1e-6);
        }
    }
    end_canvas(&sheet);
    end_world(world);
}

static void use(any_world *world, pila_backend backend, int threads) {
    pila_settings settings = settings_of(world);
    settings.backend = backend;
    settings.threads = threads;
    assert_ok(PILA(world_set_settings)(world, &settings));
}

TEST(a_large_group_has_the_same_bits_on_any_back_end_and_any_threads) {
    enum { COUNT = 70001 };
    rng random = begin_trial(0);
    any_world *world = new_world();
    for (int i = 0; i < COUNT; i++) {
        body_def def = static_at(ball(0.3), xyz(i % 300, floor(i / 300.0), 0));
        /* Long runs and short ones move, and the rest stay. */
        if (i % 16 == 0 && (i < 50000 || random_chance(&random, 0.5))) def.type = PILA_BODY_DYNAMIC;
        def.rotation = to_rotation(random_rotation(&random));
        def.angular_velocity = to_spin(random_spin(&random, 20));
        add(world, def);
    }
    canvas sheet = new_canvas(COUNT, PILA_LAYOUT_MAT4_COLUMNS, 0, 5);
    sheet.buffer.mesh_radius = 1;
    canvas alone = plain_canvas_like(&sheet);
    int threads = 2;
    for (pila_backend backend = PILA_BACKEND_SCALAR; backend; backend = next_backend(backend)) {
        for (int kept = 0; kept < 2; kept++) {
            run_steps(world, 1);
            use(world, PILA_BACKEND_SCALAR, 1);
            draw(world, 0.3f, &alone);
            use(world, backend, threads);
            sheet.buffer.keeps_contents = kept;
            size_t written = draw(world, 0.3f, &sheet);
            assert_that(kept ? written < COUNT : written == COUNT);
            assert_same_instances(&sheet, &alone);
            if (!kept) assert_same_bounds(&sheet, &alone);
        }
        threads++;
    }
    end_canvas(&sheet);
    end_canvas(&alone);
    end_world(world);
}

TEST(a_bad_write_is_refused_and_leaves_the_buffer_as_it_was) {
    pila_body cubes[5];
    any_world *world = new_row(5, cubes);
    canvas sheet = kept_canvas(4);
    pila_instance_buffer *buffer = &sheet.buffer;
    assert_refused(PILA(world_write_instances)(NULL, 0, 0, buffer), PILA_ERROR_ARGUMENT, "world");
    assert_refused(PILA(world_write_instances)(world, 0, 0, NULL), PILA_ERROR_ARGUMENT, "buffer");
    assert_refused(PILA(world_write_instances)(world, PILA_GROUP_NONE, 0, buffer),
                   PILA_ERROR_ARGUMENT, "group");
    assert_refused(PILA(world_write_instances)(world, PILA_MAX_GROUP + 1, 0, buffer),
                   PILA_ERROR_LIMIT, "group");
    const float alphas[] = {-0.01f, 1.01f, NAN};
    for (int i = 0; i < COUNT_OF(alphas); i++)
        assert_refused(PILA(world_write_instances)(world, 0, alphas[i], buffer),
                       PILA_ERROR_ARGUMENT, "alpha");
    assert_refused(PILA(world_write_instances)(world, 0, 0, buffer), PILA_ERROR_CAPACITY,
                   "capacity");
    assert_count(buffer->count, 5);
    assert_ok(PILA(world_write_instances)(world, PILA_MAX_GROUP, 0, buffer));
    assert_count(buffer->count, 0);
    assert_guards_hold(&sheet, 0);
    end_canvas(&sheet);
    end_world(world);
}
