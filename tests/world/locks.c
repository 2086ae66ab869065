/* A locked body has the effective mass and the inertia of the motion that is left to it. */
#include "support/mechanics.h"

/* The part of a vector along the free axes. `first` is the lock bit of its x. */
static vec free_part(vec v, uint32_t locks, uint32_t first) {
    for (int axis = 0; axis < 3; axis++)
        if (locks & (first << axis)) v.at[axis] = 0;
    return v;
}

static vec free_turn(vec v, uint32_t locks) {
    return spin_in_space(free_part(v, locks, PILA_LOCK_TURN_X));
}

/* The spin that an angular impulse gives. The locks take its other components, so only the rows and
 * columns of the inertia tensor that belong to free axes count. Solved by Cramer's rule. */
static vec spin_from(const any_world *world, pila_body body, vec impulse) {
    uint32_t locks = def_of(world, body).locks;
    quat rotation = motion_of(world, body).rotation;
    vec inertia = inertia_of(world, body), columns[3], spin;
    for (int axis = 0; axis < 3; axis++) {
        vec direction = ZERO;
        direction.at[axis] = 1;
        vec own = rotate(inverse(rotation), direction);
        vec column = rotate(rotation, xyz(inertia.x * own.x, inertia.y * own.y, inertia.z * own.z));
        columns[axis] =
            length(free_turn(direction, locks)) > 0 ? free_turn(column, locks) : direction;
    }
    for (int axis = 0; axis < 3; axis++) {
        vec across = cross(columns[(axis + 1) % 3], columns[(axis + 2) % 3]);
        spin.at[axis] = dot(free_turn(impulse, locks), across) / dot(columns[axis], across);
    }
    return spin;
}

static pila_body add_locked(any_world *world, solid body, uint32_t locks) {
    body_def def = def_of_solid(PILA_BODY_DYNAMIC, body);
    def.locks = locks;
    return add(world, def);
}

#if DIMENSIONS == 3
/* A torque or an angular impulse holds two lengths. */
static api_spin to_moment(vec moment) {
    return to_spin(times(moment, test_units() * test_units()));
}

/* Its moments are 3.342 across and 0.0167 along it, so 3.342 / 4 + 0.0167 * 3 / 4 about y. */
TEST_IN_ALL_UNITS(a_leaning_pole_that_turns_only_about_y_has_its_moment_about_y) {
    any_world *world = new_weightless_world();
    body_def def =
        def_of_solid(PILA_BODY_DYNAMIC, (solid){box(0.05, 1, 0.05), ZERO, turn_z(PI / 6)});
    def.mass = 10;
    def.locks = PILA_LOCK_TURN_X | PILA_LOCK_TURN_Z;
    pila_body pole = add(world, def);
    assert_ok(PILA(body_apply_angular_impulse)(world, pole, to_moment(along_y(1))));
    assert_vec_near(motion_of(world, pole).spin, along_y(1.179), 0.002);
    run_seconds(world, 2);
    assert_vec_near(motion_of(world, pole).spin, along_y(1.179), 0.01);
    end_world(world);
}

/* A leaning body, with one or two turning axes locked when it is made or afterwards. */
static pila_body add_leaning(any_world *world, rng *random, int trial) {
    solid body = {.form = random_form_of(random, trial % 5 ? BOX : CAPSULE, 0.1, 1)};
    body.rotation = random_rotation(random);
    uint32_t locks = PILA_LOCK_TURN_X * (uint32_t)(1 + trial % 6);
    bool later = random_chance(random, 0.5);
    pila_body leaning = add_locked(world, body, later ? 0 : locks);
    if (later) assert_ok(PILA(body_set_locks)(world, leaning, locks));
    return leaning;
}

TEST_IN_ALL_UNITS(impulses_and_torques_meet_the_inertia_about_the_free_axes) {
    for (int trial = 0; trial < 54; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        pila_body body = add_leaning(world, &random, trial);
        vec arm = random_vec(&random, 1);
        vec impulse = random_vec(&random, 0.001 * mass_of(world, body));
        vec moment = cross(arm, impulse), expected = spin_from(world, body, moment);
        int way = trial / 6 % 3;
        if (way == 0) assert_ok(PILA(body_apply_angular_impulse)(world, body, to_moment(moment)));
        if (way == 1)
            assert_ok(PILA(body_apply_impulse_at)(world, body, to_vec(impulse), to_vec(arm)));
        if (way == 2) {
            api_spin torque = to_moment(times(moment, 1 / STEP_SECONDS));
            assert_ok(PILA(body_set_force)(world, body, to_vec(ZERO), torque));
            run_steps(world, 1);
        }
        assert_vec_near(motion_of(world, body).spin, expected, 0.01 * length(expected));
        end_world(world);
    }
}

/* A lock exerts no torque about a free axis. */
TEST(a_locked_body_keeps_its_angular_momentum_about_the_free_axes) {
    for (int trial = 0; trial < 24; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        pila_body body = add_leaning(world, &random, trial);
        uint32_t locks = def_of(world, body).locks;
        set_velocity(world, body, ZERO, free_turn(random_spin(&random, 2), locks));
        vec momentum = free_turn(angular_momentum_of(world, body), locks);
        run_seconds(world, 2);
        assert_vec_near(free_turn(angular_momentum_of(world, body), locks), momentum,
                        0.05 * length(momentum));
        end_world(world);
    }
}
#endif

TEST_IN_ALL_UNITS(a_ball_rebounds_from_a_locked_box_as_its_effective_mass_says) {
    for (int trial = 0; trial < 48; trial++) {
        rng random = begin_trial(trial);
        solid target = {.form = random_form_of(&random, BOX, 0.4, 1.2)};
        target.rotation = random_rotation(&random);
        uint32_t locks = (uint32_t)random_bits(&random) & ALL_LOCKS;
        vec arm = random_vec(&random, 0.35), normal = rotate(target.rotation, along_x(1));
        arm.x = target.form.half.x;
        arm = rotate(target.rotation, arm);
        double e = random_between(&random, 0.5, 1), speed = random_between(&random, 1.5, 2);

        any_world *world = new_weightless_world();
        pila_body body = add_locked(world, target, locks);
        double mass = mass_of(world, body), ball_mass = mass * random_magnitude(&random, 0.2, 1);
        body_def def = dynamic_at(ball(0.2), moved(arm, normal, 0.201));
        def.mass = (float)ball_mass;
        def.friction = 0;
        def.restitution = (float)e;
        def.linear_velocity = to_vec(times(normal, -speed));
        pila_body striker = add(world, def);

        /* What a unit impulse along the normal does to the box. */
        vec slide = times(free_part(normal, locks, PILA_LOCK_X), 1 / mass);
        vec turn = spin_from(world, body, cross(arm, normal));
        double impulse =
            (1 + e) * speed / (1 / ball_mass + dot(normal, plus(slide, cross(turn, arm))));
        run_steps(world, 2);
        assert_vec_near(velocity_of(world, striker), times(normal, impulse / ball_mass - speed),
                        0.05 * speed);
        assert_vec_near(velocity_of(world, body), times(slide, -impulse), 0.05 * speed);
        assert_vec_near(motion_of(world, body).spin, times(turn, -impulse), 0.1 * speed);
        end_world(world);
    }
}

/* How high a frictionless ball that cannot move sideways rises from a ramp. */
static double rise_from_ramp(double radius, double angle, double drop, float restitution) {
    any_world *world = new_world();
    quat slope = turn_z(angle);
    add(world,
        def_of_solid(PILA_BODY_STATIC, (solid){box(20, 1, 20), rotate(slope, along_y(-1)), slope}));
    double rest = radius / cos(angle), highest = rest;
    body_def def = dynamic_at(ball(radius), along_y(rest + drop));
    def.locks = PILA_LOCK_X;
    def.friction = 0;
    def.restitution = restitution;
    pila_body body = add(world, def);
    for (int step = 0; step < 150; step++) {
        run_steps(world, 1);
        motion now = motion_of(world, body);
        if (now.velocity.y > 0) highest = fmax(highest, now.position.y);
    }
    end_world(world);
    return highest - rest;
}

TEST_IN_ALL_UNITS(a_ball_locked_in_x_bounces_off_a_ramp_as_off_a_floor) {
    for (int degrees = 30; degrees <= 60; degrees += 15) {
        describe_case("%d degrees", degrees);
        assert_below(rise_from_ramp(0.5, degrees * PI / 180, 2, 0), 0.02);
        assert_near(rise_from_ramp(0.5, degrees * PI / 180, 2, 0.8f), 2 * 0.8 * 0.8, 0.08);
    }
}

TEST(any_ball_locked_in_x_bounces_off_any_ramp_as_off_a_floor) {
    for (int trial = 0; trial < 30; trial++) {
        rng random = begin_trial(trial);
        double radius = random_magnitude(&random, 0.1, 1), drop = random_between(&random, 1, 3);
        double angle = random_between(&random, 0.2, 1.15) * (trial % 2 ? 1 : -1);
        float e = trial % 3 ? (float)random_between(&random, 0.3, 0.95) : 0;
        assert_near(rise_from_ramp(radius, angle, drop, e), drop * e * e,
                    trial % 3 ? fmax(0.08, 0.04 * drop) : 0.02);
    }
}

/* The slip is a fifth of what friction can stop in a step. The locked motion is by far the easier
 * one, so a friction row that counted it would stop only a little of the slip. */
TEST_IN_ALL_UNITS(friction_stops_the_slow_slip_of_a_locked_ball_within_a_step) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        bool spins = trial % 2;
        double radius = random_between(&random, 0.2, 1), ratio = random_magnitude(&random, 20, 100);
        double inertia = radius * radius * (spins ? ratio : 1 / ratio);
        any_world *world = new_world();
        add_ground(world);
        body_def def = dynamic_at(ball(radius), along_y(radius));
        def.mass = 1;
        def.inertia = pack_spin(times(xyz(1, 1, 1), inertia * test_units() * test_units()));
        def.locks = spins ? ALL_LOCKS & (PILA_LOCK_X | PILA_LOCK_Z) : ALL_TURN_LOCKS;
        pila_body body = add(world, def);
        run_seconds(world, 0.5);

        vec impulse = times(random_heading(&random), 0.2 * 0.6 * GRAVITY * STEP_SECONDS);
        vec arm = along_y(-radius);
        vec velocity = spins ? ZERO : impulse;
        vec spin = spins ? times(cross(arm, impulse), 1 / inertia) : ZERO;
        set_velocity(world, body, velocity, spin);
        run_steps(world, 1);
        motion now = motion_of(world, body);
        vec slip = plus(now.velocity, cross(now.spin, arm));
        assert_below(hypot(slip.x, slip.z) / length(plus(velocity, cross(spin, arm))), 0.05);
        end_world(world);
    }
}
