/* Interpolating another engine's poses: layouts, tails, back ends, indices, origin and bounds. */
#include <stdlib.h>

#include "draw/poses.h"

#define POSITION_TOLERANCE 4e-6

static void draw(const poses *bodies, canvas *sheet) {
    assert_ok(PILA(interpolate)(&bodies->job, &sheet->buffer));
    assert_count(sheet->buffer.count, bodies->job.count);
    assert_guards_hold(sheet, bodies->job.count);
}

/* Every back end must give the bits that the scalar one gives in a plain buffer. */
static void assert_drawn_alike(poses *bodies, canvas *sheet) {
    canvas plain = plain_canvas_like(sheet);
    bodies->job.backend = PILA_BACKEND_SCALAR;
    draw(bodies, &plain);
    for (; bodies->job.backend; bodies->job.backend = next_backend(bodies->job.backend)) {
        blank_canvas(sheet);
        draw(bodies, sheet);
        assert_same_instances(sheet, &plain);
        assert_same_bounds(sheet, &plain);
    }
    end_canvas(&plain);
}

TEST(every_count_layout_stride_and_alignment_is_drawn_alike_on_every_back_end) {
    for (int trial = 0; trial < 150 * LAYOUTS; trial++) {
        rng random = begin_trial(trial);
        size_t count = (size_t)(trial / LAYOUTS);
        poses bodies =
            random_poses(&random, count, (arrangement)random_below(&random, ARRANGEMENTS));
        if (random_chance(&random, 0.3)) drop_scales(&bodies);
        int gap = random_chance(&random, 0.6) ? 0 : random_below(&random, 9);
        canvas sheet =
            new_canvas(count + 3, (pila_layout)(trial % LAYOUTS), gap, random_below(&random, 16));
        sheet.buffer.mesh_radius = 0.5f;
        sheet.buffer.origin[random_below(&random, 3)] = trial % 5 ? 0 : 0.1;
        assert_drawn_alike(&bodies, &sheet);
        assert_count(sheet.buffer.written, count);
        for (size_t i = 0; i < count; i++)
            assert_placed(&sheet, i, expected_at(&bodies, i), POSITION_TOLERANCE);
        end_canvas(&sheet);
        end_poses(&bodies);
    }
}

/* Large enough for streaming stores in every layout. Indexed writes never stream, so they check
 * it. */
TEST(a_streamed_write_equals_an_ordinary_one) {
    enum { COUNT = 132000 };
    rng random = begin_trial(0);
    poses bodies = random_poses(&random, COUNT, COLUMNS);
    uint32_t *indices = malloc(COUNT * sizeof *indices);
    assert_that(indices);
    for (uint32_t i = 0; i < COUNT; i++) indices[i] = i;
    for (int layout = 0; layout < LAYOUTS; layout++) {
        describe_case("layout %d", layout);
        bodies.job.count -= 13;
        canvas sheet = new_canvas(COUNT, (pila_layout)layout, 0, 3 * layout);
        assert_drawn_alike(&bodies, &sheet);
        canvas ordinary = plain_canvas_like(&sheet);
        poses listed = bodies;
        listed.job.indices = indices;
        listed.job.index_count = bodies.job.count;
        draw(&listed, &ordinary);
        assert_same_instances(&sheet, &ordinary);
        end_canvas(&ordinary);
        end_canvas(&sheet);
    }
    free(indices);
    end_poses(&bodies);
}

TEST(the_ends_of_the_path_are_exact) {
    rng random = begin_trial(0);
    poses bodies = random_poses(&random, 200, STRUCTS);
    canvas sheet = new_canvas(200, PILA_LAYOUT_MAT4_COLUMNS, 0, 0);
    for (int alpha = 0; alpha < 2; alpha++) {
        bodies.job.alpha = (float)alpha;
        draw(&bodies, &sheet);
        for (size_t i = 0; i < 200; i++) {
            vec end = (alpha ? bodies.current : bodies.previous)[i].position;
            for (int axis = 0; axis < 3; axis++)
                assert_that(instance_at(&sheet, i)[12 + axis] == (float)end.at[axis]);
        }
    }
    end_canvas(&sheet);
    end_poses(&bodies);
}

TEST(alpha_changes_no_bit_of_what_did_not_move) {
    rng random = begin_trial(0);
    poses bodies = random_poses(&random, 100, COLUMNS);
    bodies.current[0].position = xyz(-0.0, -0.0, -0.0);
    for (size_t i = 0; i < 100; i++) set_poses(&bodies, i, bodies.current[i], bodies.current[i]);
    canvas first = new_canvas(100, PILA_LAYOUT_MAT4_ROWS, 0, 0), later = plain_canvas_like(&first);
    draw(&bodies, &first);
    for (int tenths = 0; tenths <= 10; tenths++) {
        bodies.job.alpha = (float)tenths / 10;
        draw(&bodies, &later);
        assert_same_instances(&first, &later);
    }
    end_canvas(&first);
    end_canvas(&later);
    end_poses(&bodies);
}

TEST(a_bad_pose_spoils_only_its_own_instance) {
    rng random = begin_trial(0);
    poses bodies = random_poses(&random, 70, COLUMNS);
    set_poses(&bodies, 20, bodies.previous[20], (transform){xyz(NAN, NAN, NAN), {ZERO, NAN}, ZERO});
    canvas sheet = new_canvas(70, PILA_LAYOUT_MAT4_COLUMNS, 0, 0);
    sheet.buffer.mesh_radius = 1;
    draw(&bodies, &sheet);
    for (size_t i = 0; i < 70; i++)
        if (i != 20) assert_placed(&sheet, i, expected_at(&bodies, i), POSITION_TOLERANCE);
    assert_between(sheet.buffer.upper.x, 0, 14);
    end_canvas(&sheet);
    end_poses(&bodies);
}

static int widest_first(const void *a, const void *b) { return *(const int *)b - *(const int *)a; }

/* The fewest slots that so many ranges can cover rising indices with. */
static size_t least_cover(const uint32_t *indices, size_t count, size_t ranges) {
    int gaps[300], cover = count ? (int)(indices[count - 1] - indices[0]) + 1 : 0;
    for (size_t i = 0; i < count; i++) gaps[i] = i ? (int)(indices[i] - indices[i - 1]) - 1 : 0;
    qsort(gaps, count, sizeof *gaps, widest_first);
    for (size_t i = 0; i + 1 < ranges && i < count; i++) cover -= gaps[i];
    return (size_t)cover;
}

TEST(indices_write_their_own_instances_and_report_the_tightest_ranges) {
    for (int trial = 0; trial < 200; trial++) {
        rng random = begin_trial(trial);
        poses bodies = random_poses(&random, 300, (arrangement)(trial % ARRANGEMENTS));
        uint32_t indices[300];
        bool listed[300];
        double share = random_magnitude(&random, 0.003, 1);
        for (uint32_t i = 0; i < 300; i++)
            if ((listed[i] = random_chance(&random, share))) indices[bodies.job.index_count++] = i;
        bodies.job.indices = indices;
        pila_range ranges[MAX_RANGES];
        canvas sheet = random_canvas(&random, 300);
        sheet.buffer.ranges = ranges;
        sheet.buffer.range_capacity = (size_t)random_magnitude(&random, 1, MAX_RANGES);
        assert_drawn_alike(&bodies, &sheet);
        assert_count(sheet.buffer.written, bodies.job.index_count);
        size_t covered = 0;
        for (size_t i = 0; i < 300; i++) {
            covered += ranges_cover(&sheet.buffer, i);
            assert_that(listed[i] ? ranges_cover(&sheet.buffer, i) : is_blank(&sheet, i));
            if (listed[i]) assert_placed(&sheet, i, expected_at(&bodies, i), POSITION_TOLERANCE);
        }
        assert_count(covered,
                     least_cover(indices, bodies.job.index_count, sheet.buffer.range_capacity));
        end_canvas(&sheet);
        end_poses(&bodies);
    }
}

TEST(indices_may_repeat_and_come_in_any_order) {
    rng random = begin_trial(0);
    poses bodies = random_poses(&random, 50, STRUCTS);
    const uint32_t indices[] = {30, 49, 7, 30, 12};
    bodies.job.indices = indices;
    bodies.job.index_count = COUNT_OF(indices);
    pila_range ranges[4];
    canvas sheet = random_canvas(&random, 50);
    sheet.buffer.ranges = ranges;
    sheet.buffer.range_capacity = COUNT_OF(ranges);
    assert_drawn_alike(&bodies, &sheet);
    for (int i = 0; i < COUNT_OF(indices); i++) {
        assert_placed(&sheet, indices[i], expected_at(&bodies, indices[i]), POSITION_TOLERANCE);
        assert_that(ranges_cover(&sheet.buffer, indices[i]));
    }
    end_canvas(&sheet);
    end_poses(&bodies);
}

TEST(an_origin_keeps_far_motion_smooth) {
    poses bodies = new_poses(1, COLUMNS, true);
    transform from = {along_x(1e6), UNTURNED, xyz(1, 1, 1)}, to = from;
    to.position.x += 0.0625; /* the next float */
    set_poses(&bodies, 0, from, to);
    canvas sheet = new_canvas(1, PILA_LAYOUT_MAT3X4_ROWS, 0, 0);
    sheet.buffer.origin[0] = 1e6 + 0.0123;
    for (int i = 0; i <= 20; i++) {
        bodies.job.alpha = (float)i / 20;
        draw(&bodies, &sheet);
        assert_placed(&sheet, 0, expected_at(&bodies, 0), 1e-8);
    }
    end_canvas(&sheet);
    end_poses(&bodies);
}

static void assert_bounds(const canvas *sheet, vec lower, vec upper) {
    pila_vec3 low = sheet->buffer.lower, high = sheet->buffer.upper;
    assert_vec_near(xyz(low.x, low.y, low.z), lower, 1e-6);
    assert_vec_near(xyz(high.x, high.y, high.z), upper, 1e-6);
}

TEST(bounds_grow_in_a_partial_write_and_tighten_in_a_full_one) {
    poses bodies = new_poses(2, STRUCTS, true);
    transform small = {xyz(5, 5, 0), UNTURNED, xyz(1, 1, 1)}, tall = small;
    tall.scale.y = -3;
    tall.position.x = 20;
    set_poses(&bodies, 0, small, small);
    set_poses(&bodies, 1, tall, tall);
    double depth = DIMENSIONS == 3 ? 6 : 2;
    canvas sheet = new_canvas(2, PILA_LAYOUT_TRS, 0, 0);
    sheet.buffer.mesh_radius = 2;
    draw(&bodies, &sheet);
    assert_bounds(&sheet, xyz(3, -1, -depth), xyz(26, 11, depth));

    small.position.x = -5;
    set_poses(&bodies, 1, small, small);
    bodies.job.indices = (const uint32_t[]){1};
    bodies.job.index_count = 1;
    draw(&bodies, &sheet);
    assert_bounds(&sheet, xyz(-7, -1, -depth), xyz(26, 11, depth));

    bodies.job.indices = NULL;
    bodies.job.index_count = 0;
    draw(&bodies, &sheet);
    assert_bounds(&sheet, xyz(-7, 3, -2), xyz(7, 7, 2));

    bodies.job.count = 0;
    assert_ok(PILA(interpolate)(&bodies.job, &sheet.buffer));
    assert_bounds(&sheet, ZERO, ZERO);
    end_canvas(&sheet);
    end_poses(&bodies);
}
