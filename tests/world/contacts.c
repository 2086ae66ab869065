/* A body's contacts, and the forces in them. */
#include "support/scene.h"

static pila_body add_weight(any_world *world, vec position, float mass) {
    body_def def = dynamic_at(cube(0.5), position);
    def.mass = mass;
    return add(world, def);
}

static any_contact contact_between(const any_world *world, pila_body body, pila_body other) {
    any_contact contact;
    assert_that(find_contact(world, body, other, &contact));
    return contact;
}

static double force_between(const any_world *world, pila_body body, pila_body other) {
    any_contact contact = contact_between(world, body, other);
    double sum = 0;
    for (int i = 0; i < contact.point_count; i++) sum += contact.points[i].normal_force;
    assert_near(sum, contact.normal_force, 1e-4 * sum);
    return contact.normal_force / test_units();
}

TEST_IN_ALL_UNITS(a_kilogram_weighs_ten_newtons_with_any_substeps_and_iterations) {
    const int substeps[] = {1, 2, 4, 9}, iterations[] = {1, 2, 7};
    for (int trial = 0; trial < 12; trial++) {
        world_def def = test_world_def();
        def.settings.substeps = substeps[trial % 4];
        def.settings.iterations = iterations[trial / 4];
        describe_case("%d substeps, %d iterations", def.settings.substeps, def.settings.iterations);
        any_world *world = make_world(def);
        pila_body ground = add_ground(world), body = add_weight(world, along_y(0.5), 1);
        run_seconds(world, 3);
        assert_near(force_between(world, body, ground), 10, 0.1);
        assert_vec_near(from_direction(contact_between(world, body, ground).normal), along_y(1),
                        1e-5);
        end_world(world);
    }
}

TEST(the_plain_solver_reports_weight_too) {
    world_def def = test_world_def();
    def.settings.solver = PILA_SOLVER_PLAIN;
    def.settings.iterations = 20;
    any_world *world = make_world(def);
    pila_body ground = add_ground(world), body = add_weight(world, along_y(0.5), 1);
    run_steps(world, 10);
    assert_near(force_between(world, body, ground), 10, 0.1);
    end_world(world);
}

TEST(each_contact_of_a_stack_bears_all_above_it_awake_or_asleep) {
    for (int trial = 0; trial < 4; trial++) {
        describe_case("trial %d", trial);
        any_world *world = trial % 2 ? new_sleepy_world() : new_world();
        float top_mass = trial < 2 ? 3 : 300;
        pila_body ground = add_ground(world), lower = add_weight(world, along_y(0.5), 2);
        pila_body upper = add_weight(world, along_y(1.5), top_mass);
        run_seconds(world, 4);
        assert_that(is_awake(world, upper) == (trial % 2 == 0));
        assert_near(force_between(world, lower, upper), GRAVITY * top_mass, 0.1 * top_mass);
        assert_near(force_between(world, ground, lower), GRAVITY * (top_mass + 2),
                    0.1 * (top_mass + 2));
        assert_vec_near(from_direction(contact_between(world, lower, upper).normal), along_y(-1),
                        1e-3);
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(static_friction_balances_a_force_up_to_its_limit) {
    for (int trial = 0; trial < 6; trial++) {
        rng random = begin_trial(trial);
        vec heading = random_heading(&random);
        double push = trial % 2 ? 9 : 3;
        any_world *world = new_world();
        pila_body ground = add_ground(world), body = add_weight(world, along_y(0.5), 1);
        assert_ok(PILA(body_set_force)(world, body, to_vec(times(heading, push)), to_spin(ZERO)));
        run_seconds(world, 1);
        vec expected = times(heading, -fmin(push, 0.6 * GRAVITY));
        assert_vec_near(from_vec(contact_between(world, body, ground).friction_force), expected,
                        0.1);
        assert_vec_near(from_vec(contact_between(world, ground, body).friction_force),
                        times(expected, -1), 0.1);
        end_world(world);
    }
}

TEST(too_little_room_for_contacts_says_how_many_there_are) {
    any_world *world = new_world();
    pila_body ground = add_ground(world);
    for (int i = 0; i < 5; i++) add_cube(world, xyz(2 * i, 0.5, 0));
    run_steps(world, 2);
    any_contact contacts[5] = {[4].point_count = -1};
    size_t count = 0;
    assert_refused(PILA(body_get_contacts)(world, ground, contacts, 4, &count), PILA_ERROR_CAPACITY,
                   "capacity");
    assert_count(count, 5);
    assert_count(contacts[4].point_count, -1);
    assert_ok(PILA(body_get_contacts)(world, ground, contacts, 5, &count));
    end_world(world);
}

static double sag_at(float contact_hertz) {
    any_world *world = new_world();
    add_ground(world);
    pila_body cubes[2];
    add_column(world, ZERO, 2, cubes);
    run_steps(world, 5);
    pila_settings settings = settings_of(world);
    settings.contact_hertz = contact_hertz;
    assert_ok(PILA(world_set_settings)(world, &settings));
    run_seconds(world, 5);
    double sag = 1.5 - position_of(world, cubes[1]).y;
    end_world(world);
    return sag;
}

TEST(half_the_stiffness_in_hertz_gives_four_times_the_sag) {
    assert_near(sag_at(10) / sag_at(20), 4, 0.2);
}

TEST(the_stiffness_in_force_is_capped_by_the_substep_rate) {
    pila_settings settings = pila_settings_default();
    assert_near(pila_settings_contact_hertz(&settings), 30, 1e-4);
    settings.substeps = 1;
    assert_near(pila_settings_contact_hertz(&settings), 7.5, 1e-4);
    settings.solver = PILA_SOLVER_PLAIN;
    assert_near(pila_settings_contact_hertz(&settings), 0, 0);
}
