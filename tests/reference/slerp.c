/* The kernels and the reference, each against turns whose axis and angle are known. */
#include "draw/poses.h"

static interpolator *const both[] = {PILA(interpolate), PILA(interpolate_reference)};

static transform turned(quat rotation) { return (transform){ZERO, rotation, xyz(1, 1, 1)}; }

static void assert_both_draw_as_expected(const poses *bodies, canvas *sheet) {
    for (int which = 0; which < 2; which++) {
        blank_canvas(sheet);
        assert_ok(both[which](&bodies->job, &sheet->buffer));
        assert_guards_hold(sheet, bodies->job.count);
        for (size_t i = 0; i < bodies->job.count; i++)
            assert_placed(sheet, i, expected_at(bodies, i), 4e-6);
    }
}

TEST(turns_of_every_size_and_either_sign_hold_three_millionths) {
    enum { COUNT = 1500 };
    for (int trial = 0; trial <= 64; trial++) {
        rng random = begin_trial(trial);
        poses bodies = new_poses(COUNT, COLUMNS, trial % 2);
        for (size_t i = 0; i < COUNT; i++) {
            double small = random_magnitude(&random, 1e-9, 1);
            double angles[] = {small, PI - 1e-5 - small, (PI - 1e-5) * (double)i / COUNT};
            quat from = random_rotation(&random);
            quat to = compose(turn_about(unit(random_spin(&random, 1)), angles[i % 3]), from);
            set_poses(&bodies, i, turned(from), turned(i % 2 ? opposite(to) : to));
        }
        bodies.job.alpha = (float)trial / 64;
        canvas sheet = new_canvas(COUNT, (pila_layout)(trial % LAYOUTS), 0, 0);
        assert_both_draw_as_expected(&bodies, &sheet);
        end_canvas(&sheet);
        end_poses(&bodies);
    }
}

TEST(a_rotation_with_itself_its_opposite_or_a_longer_copy_stays_put) {
    rng random = begin_trial(0);
    poses bodies = new_poses(300, STRUCTS, false);
    for (size_t i = 0; i < 300; i++) {
        quat q = random_rotation(&random);
        quat same[] = {q, opposite(q), {times(q.axis, 1 + 2e-7), q.w * (1 + 2e-7)}};
        set_poses(&bodies, i, turned(q), turned(same[i % 3]));
    }
    bodies.job.alpha = 0.4f;
    canvas sheet = new_canvas(300, PILA_LAYOUT_MAT4_COLUMNS, 0, 0);
    assert_both_draw_as_expected(&bodies, &sheet);
    end_canvas(&sheet);
    end_poses(&bodies);
}

TEST(from_179_degrees_to_minus_179_is_the_short_way) {
    for (int trial = 0; trial < 4; trial++) {
        poses bodies = new_poses(1, COLUMNS, trial % 2);
        set_poses(&bodies, 0, turned(turn_z(PI * 179 / 180)), turned(turn_z(-PI * 179 / 180)));
        bodies.job.alpha = 0.75f;
        canvas sheet = new_canvas(1, PILA_LAYOUT_MAT4_ROWS, 0, 0);
        assert_ok(both[trial / 2](&bodies.job, &sheet.buffer));
        assert_placed(&sheet, 0, turned(turn_z(PI * 180.5 / 180)), 0);
        end_canvas(&sheet);
        end_poses(&bodies);
    }
}

TEST(exactly_half_a_turn_is_drawn_one_way_or_the_other) {
    poses bodies = new_poses(1, COLUMNS, false);
    set_poses(&bodies, 0, turned(UNTURNED), turned((quat){along_z(1), 0}));
    bodies.job.alpha = 1.0f / 3;
    canvas sheet = new_canvas(1, PILA_LAYOUT_MAT4_COLUMNS, 0, 0);
    for (int which = 0; which < 2; which++) {
        assert_ok(both[which](&bodies.job, &sheet.buffer));
        assert_placed(&sheet, 0, turned(turn_z(copysign(PI / 3, instance_at(&sheet, 0)[1]))), 0);
    }
    end_canvas(&sheet);
    end_poses(&bodies);
}

TEST(the_reference_agrees_with_the_kernels_float_for_float) {
    for (int trial = 0; trial < 90; trial++) {
        rng random = begin_trial(trial);
        poses bodies = random_poses(&random, 100, (arrangement)(trial % ARRANGEMENTS));
        if (trial % 10 < 2) bodies.job.alpha = (float)(trial % 10);
        if (trial % 4 == 0) drop_scales(&bodies);
        canvas reference = random_canvas(&random, 100);
        reference.buffer.origin[random_below(&random, 3)] = trial % 2 ? 0 : 0.3;
        reference.buffer.mesh_radius = 0.7f;
        canvas kernel = plain_canvas_like(&reference);
        assert_both_draw_as_expected(&bodies, &reference);
        assert_ok(PILA(interpolate)(&bodies.job, &kernel.buffer));
        for (size_t i = 0; i < 100; i++)
            for (size_t at = 0; at < pila_layout_size(kernel.buffer.layout) / sizeof(float); at++)
                assert_near(instance_at(&kernel, i)[at], instance_at(&reference, i)[at], 1e-5);
        assert_near(kernel.buffer.lower.x, reference.buffer.lower.x, 1e-5);
        assert_near(kernel.buffer.upper.y, reference.buffer.upper.y, 1e-5);
        assert_near(kernel.buffer.upper.z, reference.buffer.upper.z, 1e-5);
        end_canvas(&kernel);
        end_canvas(&reference);
        end_poses(&bodies);
    }
}
