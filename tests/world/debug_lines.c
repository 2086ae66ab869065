/* Debug lines lie on what they show. */
#include "support/joints.h"

enum { MAX_LINES = 1024 };

typedef struct drawing {
    vec ends[MAX_LINES][2];
    int count;
} drawing;

static void keep_line(void *context, api_vec from, api_vec to, uint32_t colour) {
    drawing *lines = context;
    assert_that(lines->count < MAX_LINES && colour <= 0xffffff);
    lines->ends[lines->count][0] = from_vec(from);
    lines->ends[lines->count++][1] = from_vec(to);
}

static const drawing *draw(const any_world *world, uint32_t what) {
    static drawing lines;
    lines.count = 0;
    assert_ok(PILA(world_draw_lines)(world, what, keep_line, &lines));
    return &lines;
}

static double reach_of_lines(const drawing *lines, vec centre, vec direction) {
    double reach = -INFINITY;
    for (int i = 0; i < 2 * lines->count; i++)
        reach = fmax(reach, dot(minus(lines->ends[i / 2][i % 2], centre), direction));
    return reach;
}

TEST_IN_ALL_UNITS(a_wireframe_spans_its_shape_and_bounds_enclose_it) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        solid body = {.form = random_form_of(&random, (form_kind)(trial % FORM_KINDS), 0.2, 2)};
        body.position = random_vec(&random, 9);
        body.rotation = random_rotation(&random);
        any_world *world = new_world();
        add(world, def_of_solid(trial % 2 ? PILA_BODY_STATIC : PILA_BODY_DYNAMIC, body));

        const drawing *lines = draw(world, PILA_DEBUG_SHAPES);
        for (int i = 0; i < 2 * lines->count; i++)
            assert_below(distance_to_point(body, lines->ends[i / 2][i % 2]), 1e-4);
        for (int side = 0; side < 2 * DIMENSIONS; side++) {
            vec axis = ZERO;
            axis.at[side / 2] = side % 2 ? 1 : -1;
            vec own_axis = rotate(body.rotation, axis);
            assert_near(reach_of_lines(draw(world, PILA_DEBUG_SHAPES), body.position, own_axis),
                        reach_along(body, own_axis), 0.05 * body.form.radius + 1e-4);
            double padding = reach_of_lines(draw(world, PILA_DEBUG_BOUNDS), body.position, axis) -
                             reach_along(body, axis);
            assert_between(padding, -1e-4, 0.5 + bounding_radius(body.form));
        }
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(each_contact_point_gets_a_short_line_along_its_normal) {
    any_world *world = new_world();
    add_ground(world);
    add_cube(world, xyz(4, 0.5, 0));
    run_steps(world, 5);
    const drawing *lines = draw(world, PILA_DEBUG_CONTACTS);
    assert_count(lines->count, DIMENSIONS == 3 ? 4 : 2);
    for (int i = 0; i < lines->count; i++) {
        vec along = minus(lines->ends[i][1], lines->ends[i][0]);
        assert_near(distance(lines->ends[i][0], along_x(4)), 0.5 * sqrt(DIMENSIONS - 1), 0.01);
        assert_between(fabs(along.y), 0.01, 0.5);
        assert_near(hypot(along.x, along.z), 0, 1e-3);
    }
    end_world(world);
}

TEST(only_what_is_asked_for_and_in_the_world_is_drawn) {
    any_world *world = new_world();
    pila_body body = add_cube(world, ZERO);
    assert_count(draw(world, 0)->count, 0);
    assert_count(draw(world, PILA_DEBUG_SHAPES)->count, DIMENSIONS == 3 ? 12 : 4);
    assert_ok(PILA(body_destroy)(world, body));
    assert_count(draw(world, PILA_DEBUG_SHAPES | PILA_DEBUG_CONTACTS | PILA_DEBUG_BOUNDS)->count,
                 0);
    end_world(world);
}

TEST_IN_ALL_UNITS(a_joint_is_drawn_from_each_body_to_its_frame_and_between_the_frames) {
    any_world *world = new_world();
    vec path[] = {ZERO, along_y(1), xyz(3, 2, 0), along_x(3)};
    pila_joint joint = join(
        world, rod_between(add_cube(world, path[0]), add_cube(world, path[3]), path[1], path[2]));
    const drawing *lines = draw(world, PILA_DEBUG_JOINTS);
    for (int leg = 0; leg < 3; leg++) {
        int found = 0;
        for (int i = 0; i < 2 * lines->count; i++)
            found += distance(lines->ends[i / 2][i % 2], path[leg]) < 1e-4 &&
                     distance(lines->ends[i / 2][1 - i % 2], path[leg + 1]) < 1e-4;
        assert_count(found, 1);
    }
    assert_ok(PILA(joint_destroy)(world, joint));
    assert_count(draw(world, PILA_DEBUG_JOINTS)->count, 0);
    end_world(world);
}
