/* A live body can be changed, and behaves from then on as if it had been made so. */
#include "support/scene.h"

static PILA(body_state) state_of(const any_world *world, pila_body body) {
    PILA(body_state) state;
    assert_ok(PILA(body_get_state)(world, body, &state));
    return state;
}

static body_def unusual_def(rng *random) {
    body_def def = dynamic_at(capsule(0.3, 0.2), along_y(1));
    def.linear_velocity = to_vec(xyz(0, -1, 1));
    def.angular_velocity = to_spin(random_spin(random, 2));
    def.friction = 0.25f;
    def.restitution = 0.5f;
    def.mass = 7;
    def.inertia = pack_spin(xyz(1, 1.5, 2));
    def.linear_damping = 0.125f;
    def.angular_damping = 0.375f;
    def.gravity_scale = 1.5f;
    def.group = 12;
    def.scale = pack_vec(xyz(2, 3, 4));
    def.user = UINT64_MAX - 1;
    def.filter = (pila_filter){5, 7};
    def.locks = PILA_LOCK_X;
    def.reports = PILA_REPORT_HIT;
    def.can_sleep = false;
    return def;
}

static pila_body add_and_change_into(any_world *world, body_def def) {
    pila_body body = add(world, static_at(cube(2), along_y(40)));
    assert_ok(PILA(body_set_type)(world, body, def.type));
    assert_ok(PILA(body_set_shape)(world, body, def.shape));
    assert_ok(PILA(body_teleport)(world, body, def.position, def.rotation));
    assert_ok(PILA(body_set_velocity)(world, body, def.linear_velocity, def.angular_velocity));
    assert_ok(PILA(body_set_material)(world, body, def.friction, def.restitution));
    assert_ok(PILA(body_set_mass)(world, body, def.mass, def.inertia));
    assert_ok(PILA(body_set_damping)(world, body, def.linear_damping, def.angular_damping));
    assert_ok(PILA(body_set_gravity_scale)(world, body, def.gravity_scale));
    assert_ok(PILA(body_set_group)(world, body, def.group));
    assert_ok(PILA(body_set_scale)(world, body, def.scale));
    assert_ok(PILA(body_set_user)(world, body, def.user));
    assert_ok(PILA(body_set_filter)(world, body, def.filter));
    assert_ok(PILA(body_set_locks)(world, body, def.locks));
    assert_ok(PILA(body_set_reports)(world, body, def.reports));
    assert_ok(PILA(body_set_can_sleep)(world, body, def.can_sleep));
    return body;
}

static void assert_same_def(body_def got, body_def given) {
    assert_memory_equal(&got.shape, &given.shape, sizeof got.shape);
    assert_that(got.type == given.type && got.friction == given.friction &&
                got.restitution == given.restitution);
    assert_that(got.mass == given.mass && got.gravity_scale == given.gravity_scale);
    assert_that(got.linear_damping == given.linear_damping &&
                got.angular_damping == given.angular_damping);
    assert_that(got.group == given.group && got.user == given.user && got.locks == given.locks);
    assert_that(got.filter.category == given.filter.category &&
                got.filter.mask == given.filter.mask);
    assert_that(got.reports == given.reports && got.can_sleep == given.can_sleep && got.enabled);
    assert_vec_near(unpack_vec(got.scale), unpack_vec(given.scale), 0);
    assert_vec_near(unpack_spin(got.inertia), unpack_spin(given.inertia), 0);
}

TEST(a_body_made_changed_or_copied_to_one_definition_is_the_same_body) {
    rng random = begin_trial(0);
    body_def def = unusual_def(&random);
    any_world *worlds[] = {new_world(), new_world(), new_world()};
    for (int i = 0; i < 3; i++) add_ground(worlds[i]);
    pila_body bodies[3] = {add(worlds[0], def), add_and_change_into(worlds[1], def)};
    bodies[2] = add(worlds[2], def_of(worlds[1], bodies[1]));
    for (int i = 0; i < 3; i++) {
        describe_case("world %d", i);
        assert_same_def(def_of(worlds[i], bodies[i]), def);
        run_seconds(worlds[i], 1);
        assert_vec_near(position_of(worlds[i], bodies[i]), position_of(worlds[0], bodies[0]), 1e-4);
    }
    for (int i = 0; i < 3; i++) end_world(worlds[i]);
}

TEST(a_body_in_a_stack_takes_each_type_in_turn) {
    any_world *world = new_world();
    pila_body ground = add_ground(world), cubes[3];
    add_column(world, ZERO, 3, cubes);
    run_steps(world, 30);
    assert_ok(PILA(body_set_type)(world, cubes[0], PILA_BODY_KINEMATIC));
    set_velocity(world, cubes[0], along_y(1), ZERO);
    run_seconds(world, 1);
    assert_near(position_of(world, cubes[2]).y, 3.5, 0.01);

    assert_ok(PILA(body_set_type)(world, cubes[0], PILA_BODY_STATIC));
    assert_vec_near(velocity_of(world, cubes[0]), ZERO, 0);
    run_seconds(world, 1);
    assert_that(!is_awake(world, cubes[0]));
    assert_near(position_of(world, cubes[2]).y, 3.5, 0.01);

    assert_ok(PILA(body_set_type)(world, cubes[0], PILA_BODY_DYNAMIC));
    run_seconds(world, 2);
    assert_near(position_of(world, cubes[2]).y, 2.5, 0.01);
    assert_that(find_contact(world, cubes[0], ground, NULL));
    end_world(world);
}

TEST(a_resting_body_settles_to_each_new_shape) {
    const form shapes[] = {ball(0.9), capsule(0, 0.3), cube(1.2), ball(0.2)};
    any_world *world = new_sleepy_world();
    add_ground(world);
    pila_body body = add_cube(world, along_y(0.5));
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        describe_case("shape %d", i);
        assert_ok(PILA(body_set_shape)(world, body, to_shape(shapes[i])));
        run_seconds(world, 2);
        assert_near(position_of(world, body).y, shapes[i].half.y + shapes[i].radius, 0.002);
        assert_below(length(velocity_of(world, body)), 0.01);
    }
    end_world(world);
}

TEST(a_new_material_holds_in_contacts_that_are_already_there) {
    for (int of_ground = 0; of_ground < 2; of_ground++) {
        any_world *world = new_world();
        pila_body ground = add_ground(world), body = add_cube(world, along_y(0.5));
        run_steps(world, 30);
        assert_ok(PILA(body_set_material)(world, of_ground ? ground : body, 0, 0));
        set_velocity(world, body, along_x(0.1), ZERO);
        run_seconds(world, 1);
        assert_near(velocity_of(world, body).x, 0.1, 1e-3);
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(nothing_moves_a_body_along_or_about_a_locked_axis) {
    for (uint32_t locks = 1; locks <= ALL_LOCKS; locks++) {
        if (locks & ~(uint32_t)ALL_LOCKS) continue;
        rng random = begin_trial((int)locks);
        any_world *world = new_world();
        solid slope = {box(9, 1, 9), along_y(-1),
                       turn_about(unit(spin_in_space(xyz(1, 0, 1))), 0.3)};
        add(world, def_of_solid(PILA_BODY_STATIC, slope));
        solid start = {box(0.3, 0.5, 0.4), along_y(1), random_rotation(&random)};
        pila_body body = add(world, def_of_solid(PILA_BODY_DYNAMIC, start));
        set_velocity(world, body, random_vec(&random, 1), random_spin(&random, 1));
        assert_ok(PILA(body_set_locks)(world, body, locks));
        assert_ok(PILA(body_set_force)(world, body, to_vec(random_vec(&random, 500)),
                                       to_spin(random_spin(&random, 50))));
        for (int step = 0; step < 40; step++) {
            if (step == 5)
                assert_ok(PILA(body_apply_impulse_at)(world, body, to_vec(random_vec(&random, 300)),
                                                      to_vec(xyz(1, 1, 1))));
            motion now = motion_of(world, body);
            for (int axis = 0; axis < 3; axis++) {
                if (locks & (uint32_t)PILA_LOCK_X << axis)
                    assert_near(now.position.at[axis], start.position.at[axis], 1e-6);
                if (locks & (uint32_t)PILA_LOCK_TURN_X << axis)
                    assert_near(now.spin.at[axis], 0, 1e-6);
            }
            run_steps(world, 1);
        }
        if (!(locks & PILA_LOCK_Y)) assert_above(fabs(position_of(world, body).y - 1), 0.01);
        end_world(world);
    }
}

TEST(a_locked_capsule_walks_upright_and_falls_over_once_freed) {
    any_world *world = new_world();
    add_ground(world);
    body_def def = dynamic_at(capsule(0.6, 0.3), along_y(0.9));
    def.locks = ALL_TURN_LOCKS;
    def.linear_velocity = to_vec(along_x(5));
    pila_body body = add(world, def);
    run_seconds(world, 1.5);
    assert_vec_near(position_of(world, body), xyz(2.08, 0.9, 0), 0.04);
    assert_ok(PILA(body_set_locks)(world, body, 0));
    set_velocity(world, body, along_x(1), along_z(-2));
    run_seconds(world, 3);
    assert_near(position_of(world, body).y, 0.3, 0.01);
    end_world(world);
}

TEST_IN_ALL_UNITS(a_kinematic_body_reaches_its_target_in_one_step_and_stops) {
    rng random = begin_trial(0);
    any_world *world = new_sleepy_world();
    pila_body body = add(world, kinematic_at(cube(0.5), ZERO));
    for (int trial = 0; trial < 20; trial++) {
        describe_case("target %d", trial);
        vec position = random_vec(&random, 3);
        quat rotation = random_rotation(&random);
        assert_ok(PILA(body_set_target)(world, body, to_vec(position), to_rotation(rotation)));
        for (int step = 0; step <= trial % 3; step++) {
            run_steps(world, 1);
            assert_vec_near(position_of(world, body), position, 1e-4);
            assert_below(angle_between(motion_of(world, body).rotation, rotation), 1e-3);
        }
    }
    assert_that(!is_awake(world, body));
    end_world(world);
}

TEST(a_platform_led_by_targets_carries_its_load) {
    any_world *world = new_sleepy_world();
    pila_body platform = add(world, kinematic_at(box(2, 0.25, 2), along_y(-0.25)));
    pila_body load = add_cube(world, along_y(0.5));
    for (int step = 1; step <= 120; step++) {
        double x = 1 - cos(step * STEP_SECONDS);
        assert_ok(PILA(body_set_target)(world, platform, to_vec(xyz(x, -0.25, 0)),
                                        to_rotation(UNTURNED)));
        run_steps(world, 1);
        assert_vec_near(position_of(world, load), xyz(x, 0.5, 0), 0.01);
    }
    end_world(world);
}

TEST(a_disabled_body_is_out_of_the_world_and_comes_back_as_it_left) {
    any_world *world = new_weightless_world();
    pila_body body = add_cube(world, ZERO), passer = add_cube(world, along_y(3));
    set_velocity(world, body, along_x(1), along_z(2));
    set_velocity(world, passer, along_y(-6), ZERO);
    assert_ok(PILA(body_set_enabled)(world, body, false));
    assert_that(state_of(world, body).slot == PILA_SLOT_NONE && state_of(world, passer).slot == 0);
    run_seconds(world, 1);
    assert_vec_near(position_of(world, passer), along_y(-3), 1e-4);
    assert_vec_near(position_of(world, body), ZERO, 0);
    assert_that(!body_on_ray(world, along_x(-5), along_x(5)).id);

    assert_ok(PILA(body_set_enabled)(world, body, true));
    assert_count(state_of(world, body).slot, 1);
    assert_that(body_on_ray(world, along_x(-5), along_x(5)).id == body.id);
    run_seconds(world, 1);
    assert_vec_near(position_of(world, body), along_x(1), 1e-4);
    assert_vec_near(motion_of(world, body).spin, along_z(2), 1e-4);
    end_world(world);
}

TEST(a_body_that_changes_group_takes_its_last_slot) {
    any_world *world = new_world();
    pila_body cubes[3];
    add_column(world, ZERO, 3, cubes);
    assert_ok(PILA(body_set_group)(world, cubes[0], PILA_MAX_GROUP));
    assert_count(state_of(world, cubes[2]).slot, 0);
    assert_ok(PILA(body_set_group)(world, cubes[1], PILA_MAX_GROUP));
    assert_that(state_of(world, cubes[1]).group == PILA_MAX_GROUP &&
                state_of(world, cubes[1]).slot == 1);
    assert_ok(PILA(body_set_group)(world, cubes[1], PILA_GROUP_NONE));
    assert_that(state_of(world, cubes[1]).slot == PILA_SLOT_NONE);
    end_world(world);
}
