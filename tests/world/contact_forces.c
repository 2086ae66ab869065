/* The mean friction force of a contact, and the whole contact force and torque on a body, against
 * weights and changes of momentum. */
#include "support/mechanics.h"
#include "support/refusal.h"

typedef struct wrench {
    vec force, torque;
} wrench;

static wrench contact_force_on(const any_world *world, pila_body body) {
    api_vec force;
    api_spin torque;
    assert_ok(PILA(body_get_contact_force)(world, body, &force, &torque));
    return (wrench){from_vec(force), times(from_spin(torque), 1 / (test_units() * test_units()))};
}

typedef struct force_parts {
    vec normal, friction;
} force_parts;

static force_parts sum_of_contacts(const any_world *world, pila_body body) {
    enum { CAPACITY = 32 };
    any_contact contacts[CAPACITY];
    size_t count = 0;
    assert_ok(PILA(body_get_contacts)(world, body, contacts, CAPACITY, &count));
    force_parts sum = {ZERO, ZERO};
    for (size_t i = 0; i < count; i++) {
        sum.normal = moved(sum.normal, from_direction(contacts[i].normal),
                           contacts[i].normal_force / test_units());
        sum.friction = plus(sum.friction, from_vec(contacts[i].mean_friction_force));
    }
    return sum;
}

/* Balls of 10 kg strike the top of a plate, which then accounts for all the momentum they lost. */
static void assert_plate_takes_impulse(rng *random, body_def plate_def, vec velocity,
                                       float restitution) {
    enum { BALLS = 12 };
    any_world *world = new_weightless_world();
    quat rotation = from_rotation(plate_def.rotation);
    pila_body plate = add(world, plate_def), balls[BALLS];
    velocity = rotate(rotation, velocity);
    for (int i = 0; i < BALLS; i++) {
        vec position = xyz(2 * i - BALLS, random_between(random, 0.8, 1.5), 0);
        body_def def = dynamic_at(ball(0.2), rotate(rotation, position));
        def.mass = 10;
        def.restitution = restitution;
        def.linear_velocity = to_vec(velocity);
        balls[i] = add(world, def);
    }
    vec shear = ZERO, whole = ZERO, lost = times(velocity, 10 * BALLS);
    for (int step = 0; step < 60; step++) {
        run_steps(world, 1);
        shear = moved(shear, sum_of_contacts(world, plate).friction, STEP_SECONDS);
        whole = moved(whole, contact_force_on(world, plate).force, STEP_SECONDS);
    }
    for (int i = 0; i < BALLS; i++) lost = minus(lost, momentum_of(world, balls[i]));
    vec normal = rotate(rotation, along_y(1)), lost_shear = moved(lost, normal, -dot(lost, normal));
    assert_above(length(lost_shear), 10);
    assert_vec_near(shear, lost_shear, 0.02 * length(lost_shear));
    assert_vec_near(whole, lost, 0.02 * length(lost));
    end_world(world);
}

TEST_IN_ALL_UNITS(a_plate_struck_at_45_degrees_reports_the_shear_impulse_that_the_balls_lost) {
    rng random = begin_trial(0);
    assert_plate_takes_impulse(&random, static_at(box(40, 0.5, 40), ZERO), xyz(5, -5, 0), 0);
}

TEST(any_plate_reports_the_impulse_that_struck_it) {
    for (int trial = 0; trial < 24; trial++) {
        rng random = begin_trial(trial);
        solid plate = {box(60, 0.5, 60), ZERO, random_rotation(&random)};
        body_def def = def_of_solid(trial % 2 ? PILA_BODY_STATIC : PILA_BODY_KINEMATIC, plate);
        def.friction = (float)random_between(&random, 0.1, 1);
        vec heading = random_heading(&random);
        vec velocity = times(heading, random_between(&random, 2, 10));
        velocity.y = -random_magnitude(&random, 2, 30);
        float restitution = trial % 3 ? (float)random_between(&random, 0.2, 1) : 0;
        assert_plate_takes_impulse(&random, def, velocity, restitution);
    }
}

/* Three bodies tumble onto the ground and each other. */
TEST_IN_ALL_UNITS(the_contact_force_and_torque_are_what_changes_a_bodys_momenta) {
    enum { BODIES = 3 };
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        add_ground(world);
        pila_body bodies[BODIES];
        for (int i = 0; i < BODIES; i++) {
            solid body = {.form = random_form(&random, 0.3, 0.5)};
            body.position = plus(random_vec(&random, 0.1), along_y(1.2 + 2.2 * i));
            body.rotation = random_rotation(&random);
            body_def def = def_of_solid(PILA_BODY_DYNAMIC, body);
            def.mass = 1;
            def.angular_velocity = to_spin(random_spin(&random, 2));
            def.restitution = trial % 2 ? 0.5f : 0;
            bodies[i] = add(world, def);
        }
        for (int step = 0; step < 120; step++) {
            vec linear[BODIES], angular[BODIES];
            for (int i = 0; i < BODIES; i++) {
                linear[i] = momentum_of(world, bodies[i]);
                angular[i] = angular_momentum_of(world, bodies[i]);
            }
            run_steps(world, 1);
            for (int i = 0; i < BODIES; i++) {
                wrench whole = contact_force_on(world, bodies[i]);
                force_parts parts = sum_of_contacts(world, bodies[i]);
                double scale = length(whole.force) + GRAVITY;
                vec gain = minus(momentum_of(world, bodies[i]), linear[i]);
                vec turn = minus(angular_momentum_of(world, bodies[i]), angular[i]);
                assert_vec_near(whole.force, moved(along_y(GRAVITY), gain, 1 / STEP_SECONDS),
                                0.01 * scale);
                assert_vec_near(plus(parts.normal, parts.friction), whole.force, 0.01 * scale);
                /* The arms may be off by 2 cm, since the body turns during the step. */
                assert_vec_near(whole.torque, times(turn, 1 / STEP_SECONDS), 0.02 * scale);
            }
        }
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(a_support_of_any_type_bears_the_weight_on_it_and_its_moment_awake_or_asleep) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        bool sleeps = trial % 2;
        any_world *world = sleeps ? new_sleepy_world() : new_world();
        vec centre = random_vec(&random, 10);
        body_def def = def_of_solid((pila_body_type)(trial % 3),
                                    (solid){box(5, 0.5, 5), centre, random_yaw(&random)});
        def.locks = ALL_LOCKS;
        pila_body support = add(world, def), bodies[2];
        vec arm = random_vec(&random, 2), weight = ZERO;
        for (int i = 0; i < 2; i++) {
            arm.y = 1 + i;
            def = dynamic_at(cube(0.5), plus(centre, arm));
            def.mass = i ? (float)random_magnitude(&random, 1, 100) : 1;
            weight.y -= def.mass * GRAVITY;
            bodies[i] = add(world, def);
        }
        run_seconds(world, 4);
        assert_that(is_awake(world, bodies[1]) != sleeps);
        /* A stack may fall asleep while it still sways a little. */
        double tolerance = (sleeps ? 0.03 : 0.01) * length(weight);
        wrench borne = contact_force_on(world, support);
        assert_vec_near(borne.force, weight, tolerance);
        assert_vec_near(borne.torque, cross(minus(position_of(world, bodies[1]), centre), weight),
                        3 * tolerance);
        for (int i = 0; i < 2; i++) {
            wrench held = contact_force_on(world, bodies[i]);
            assert_vec_near(held.force, along_y(mass_of(world, bodies[i]) * GRAVITY), tolerance);
            assert_vec_near(held.torque, ZERO, tolerance);
        }
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(the_mean_friction_force_answers_a_push_up_to_its_limit) {
    for (int trial = 0; trial < 6; trial++) {
        rng random = begin_trial(trial);
        vec heading = random_heading(&random);
        double push = trial % 2 ? 9 : 3;
        any_world *world = new_world();
        body_def def = dynamic_at(cube(0.5), along_y(0.5));
        def.mass = 1;
        pila_body ground = add_ground(world), body = add(world, def);
        assert_ok(PILA(body_set_force)(world, body, to_vec(times(heading, push)), to_spin(ZERO)));
        run_seconds(world, 1);
        vec friction = times(heading, -fmin(push, 0.6 * GRAVITY));
        assert_vec_near(sum_of_contacts(world, body).friction, friction, 0.1);
        assert_vec_near(sum_of_contacts(world, ground).friction, times(friction, -1), 0.1);
        assert_vec_near(contact_force_on(world, body).force, plus(friction, along_y(GRAVITY)), 0.1);
        end_world(world);
    }
}

#if DIMENSIONS == 3
TEST_IN_ALL_UNITS(the_contact_torque_holds_the_friction_against_twisting) {
    any_world *world = new_world();
    body_def def = dynamic_at(cube(0.5), along_y(0.5));
    def.mass = 1;
    pila_body ground = add_ground(world), body = add(world, def);
    api_spin twist = to_spin(along_y(test_units() * test_units()));
    assert_ok(PILA(body_set_force)(world, body, to_vec(ZERO), twist));
    run_seconds(world, 1);
    assert_vec_near(contact_force_on(world, body).torque, along_y(-1), 0.02);
    assert_vec_near(contact_force_on(world, ground).torque, along_y(1), 0.02);
    end_world(world);
}
#endif

static void assert_feels_nothing(const any_world *world, pila_body body) {
    wrench whole = contact_force_on(world, body);
    assert_vec_near(whole.force, ZERO, 0);
    assert_vec_near(whole.torque, ZERO, 0);
}

TEST(a_body_that_touches_nothing_has_no_contact_force) {
    any_world *world = new_world();
    pila_body ground = add_ground(world), body = add_cube(world, along_y(0.5));
    body_def def = static_at(cube(1), along_y(0.5));
    def.sensor = true;
    pila_body sensor = add(world, def);
    assert_feels_nothing(world, body);
    run_steps(world, 10);
    assert_above(contact_force_on(world, body).force.y, 1);
    assert_feels_nothing(world, sensor);
    teleport(world, body, along_y(5), UNTURNED);
    run_steps(world, 1);
    assert_feels_nothing(world, body);
    assert_feels_nothing(world, ground);
    end_world(world);
}

TEST(asking_for_the_contact_force_with_bad_arguments_is_refused) {
    witness scene = new_witness(), other = new_witness();
    pila_body stale = add_cube(scene.world, along_y(50));
    assert_ok(PILA(body_destroy)(scene.world, stale));
    scene.fingerprint = fingerprint_of(&scene);
    api_vec force;
    api_spin torque;
    assert_refused(PILA(body_get_contact_force)(NULL, scene.cube, &force, &torque),
                   PILA_ERROR_ARGUMENT, "world");
    assert_harmless(scene, PILA(body_get_contact_force)(scene.world, scene.cube, NULL, &torque),
                    PILA_ERROR_ARGUMENT, "force");
    assert_harmless(scene, PILA(body_get_contact_force)(scene.world, scene.cube, &force, NULL),
                    PILA_ERROR_ARGUMENT, "torque");
    const pila_body bad[] = {NO_BODY, stale, other.cube};
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_harmless(scene, PILA(body_get_contact_force)(scene.world, bad[i], &force, &torque),
                        PILA_ERROR_HANDLE, "body");
    end_world(scene.world);
    end_world(other.world);
}
