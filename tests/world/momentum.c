/* Squeezed bodies that rest on nothing keep their momentum, and a body that is freed from a load
 * has its own mass at once. */
#include "support/mechanics.h"

static pila_body add_with_mass(any_world *world, body_def def, double mass) {
    def.mass = (float)mass;
    return add(world, def);
}

/* Over half a second, the three gain only what gravity gives them, to 0.01%. */
static void assert_keep_momentum(any_world *world, const pila_body bodies[3], vec gravity) {
    vec start = ZERO;
    double mass = 0, scale = 0;
    for (int i = 0; i < 3; i++) {
        start = plus(start, momentum_of(world, bodies[i]));
        scale += length(momentum_of(world, bodies[i]));
        mass += mass_of(world, bodies[i]);
    }
    for (int step = 1; step <= 30; step++) {
        run_steps(world, 1);
        vec sum = ZERO, gain = times(gravity, mass * step * STEP_SECONDS);
        for (int i = 0; i < 3; i++) sum = plus(sum, momentum_of(world, bodies[i]));
        assert_vec_near(sum, plus(start, gain), 1e-4 * (scale + length(gain)));
    }
}

/* The heavy ones strike it, and in half of the trials are also pushed together. */
TEST_IN_ALL_UNITS(a_light_body_squeezed_between_two_heavy_ones_in_flight_keeps_their_momentum) {
    for (int trial = 0; trial < 24; trial++) {
        rng random = begin_trial(trial);
        bool falls = trial % 2, is_pushed = trial % 4 < 2;
        any_world *world = falls ? new_world() : new_weightless_world();
        solid light = {.form = random_form(&random, 0.15, 0.4)};
        light.rotation = random_rotation(&random);
        vec line = rotate(light.rotation, along_x(1)), drift = random_vec(&random, 2);
        double mass = random_magnitude(&random, 20, 2000);
        pila_body bodies[3] = {add_with_mass(world, def_of_solid(PILA_BODY_DYNAMIC, light), 1)};
        set_velocity(world, bodies[0], drift, ZERO);
        for (int i = 1; i <= 2; i++) {
            vec out = times(line, i == 1 ? 1 : -1);
            solid heavy = {cube(0.5), times(out, reach_along(light, line) + 0.51), light.rotation};
            bodies[i] = add_with_mass(world, def_of_solid(PILA_BODY_DYNAMIC, heavy), i * mass);
            set_velocity(world, bodies[i], moved(drift, out, -random_between(&random, 1, 3)), ZERO);
            vec push = times(out, is_pushed ? -mass * GRAVITY : 0);
            assert_ok(PILA(body_set_force)(world, bodies[i], to_vec(push), to_spin(ZERO)));
        }
        assert_keep_momentum(world, bodies, along_y(falls ? -GRAVITY : 0));
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(a_loaded_stack_keeps_its_momentum_from_the_step_that_it_leaves_its_support) {
    enum { DESTROYED, TELEPORTED, LOWERED, THROWN, WAYS };
    for (int trial = 0; trial < 4 * WAYS; trial++) {
        rng random = begin_trial(trial);
        int way = trial % WAYS;
        double half = random_between(&random, 0.25, 0.6);
        double load = random_magnitude(&random, 20, 1000);
        const double masses[] = {trial / WAYS % 2 ? load : 1, 1, load};
        any_world *world = new_world();
        body_def def = static_at(cube(1), along_y(-1));
        if (way == LOWERED || random_chance(&random, 0.5)) def.type = PILA_BODY_KINEMATIC;
        pila_body support = add(world, def), bodies[3];
        for (int i = 0; i < 3; i++)
            bodies[i] = add_with_mass(world, dynamic_at(cube(half), along_y((2 * i + 1) * half)),
                                      masses[i]);
        run_seconds(world, 1.5);

        if (way == DESTROYED) assert_ok(PILA(body_destroy)(world, support));
        if (way == TELEPORTED) teleport(world, support, along_x(20), UNTURNED);
        if (way == LOWERED) set_velocity(world, support, along_y(-20), ZERO);
        vec velocity = along_y(way == THROWN ? 8 : 0);
        for (int i = 0; i < 2; i++) set_velocity(world, bodies[i], velocity, ZERO);
        /* The load keeps squeezing, and changes the speed of those under it. */
        set_velocity(world, bodies[2], plus(velocity, along_y(-1)), ZERO);
        assert_keep_momentum(world, bodies, along_y(-GRAVITY));
        end_world(world);
    }
}

/* A cube of 1 kg that has settled under a load, on frictionless ground. Its twin lies to its right.
 * The load moves only up and down, and holds the cube by friction. A cube that is to slip out has
 * no friction, and may not tilt: the load would squirt it out. */
typedef struct loaded_cube {
    any_world *world;
    pila_body cube, load, twin;
} loaded_cube;

#define HALF 0.25

static loaded_cube new_loaded_cube(rng *random, double gap, bool slips) {
    loaded_cube self = {.world = new_world()};
    body_def ground = ground_def(), def = dynamic_at(cube(HALF), along_y(HALF));
    ground.friction = 0;
    add(self.world, ground);
    if (slips) {
        def.friction = 0;
        def.locks = ALL_TURN_LOCKS;
    }
    self.cube = add_with_mass(self.world, def, 1);
    body_def load = dynamic_at(cube(0.9 * HALF), along_y(2.9 * HALF));
    load.locks = ALL_LOCKS & ~PILA_LOCK_Y;
    self.load = add_with_mass(self.world, load, random_magnitude(random, 30, 1000));
    run_seconds(self.world, 1);
    def.position = to_vec(xyz(position_of(self.world, self.cube).x + 2 * HALF + gap, HALF, 0));
    self.twin = add_with_mass(self.world, def, 1);
    run_steps(self.world, 2);
    return self;
}

/* Two equal bodies without restitution share the momentum. */
static void assert_shares_momentum_with_twin(loaded_cube self, int steps) {
    double speed = velocity_of(self.world, self.cube).x;
    assert_near(velocity_of(self.world, self.twin).x, 0, 1e-3);
    run_steps(self.world, steps);
    double twin_speed = velocity_of(self.world, self.twin).x;
    assert_near((velocity_of(self.world, self.cube).x + twin_speed) / speed, 1, 0.01);
    assert_between(twin_speed / speed, 0.45, 0.65);
}

static void kick(any_world *world, pila_body body, vec impulse) {
    vec expected = moved(velocity_of(world, body), impulse, 1 / mass_of(world, body));
    assert_ok(PILA(body_apply_impulse)(world, body, to_vec(impulse)));
    assert_vec_near(velocity_of(world, body), expected, 1e-5 * length(expected));
}

static void take_load_off(loaded_cube self, int way) {
    if (way == 0) assert_ok(PILA(body_destroy)(self.world, self.load));
    if (way == 1) teleport(self.world, self.load, xyz(-10, 5, 0), UNTURNED);
    if (way == 2) assert_ok(PILA(body_set_enabled)(self.world, self.load, false));
}

TEST_IN_ALL_UNITS(a_body_collides_with_its_own_mass_in_the_step_after_its_load_is_gone) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        loaded_cube self = new_loaded_cube(&random, 0.03, false);
        take_load_off(self, trial % 3);
        kick(self.world, self.cube, along_x(random_between(&random, 3, 5)));
        assert_shares_momentum_with_twin(self, 6);
        end_world(self.world);
    }
}

TEST_IN_ALL_UNITS(a_body_teleported_from_under_its_load_has_its_own_mass_and_inertia) {
    for (int trial = 0; trial < 6; trial++) {
        rng random = begin_trial(trial);
        loaded_cube self = new_loaded_cube(&random, 1, false);
        teleport(self.world, self.cube, xyz(10, 5, 0), UNTURNED);
        set_velocity(self.world, self.cube, ZERO, ZERO);
        vec force = random_vec(&random, 50), torque = random_spin(&random, 1);
        api_spin moment = to_spin(times(torque, test_units() * test_units()));
        assert_ok(PILA(body_set_force)(self.world, self.cube, to_vec(force), moment));
        run_steps(self.world, 1);
        assert_vec_near(momentum_of(self.world, self.cube),
                        times(plus(force, along_y(-GRAVITY)), STEP_SECONDS), 1e-4);
        assert_vec_near(angular_momentum_of(self.world, self.cube), times(torque, STEP_SECONDS),
                        1e-5);
        end_world(self.world);
    }
}

/* Steps until the cube is out from under the load. */
static void run_until_clear(loaded_cube self) {
    for (int step = 0; step < 10 && position_of(self.world, self.cube).x < 2 * HALF; step++)
        run_steps(self.world, 1);
    assert_above(position_of(self.world, self.cube).x, 2 * HALF);
}

/* The load may add a little speed, as it slips off the cube's edge. */
TEST_IN_ALL_UNITS(a_body_kicked_from_under_its_load_collides_with_its_own_mass) {
    for (int trial = 0; trial < 8; trial++) {
        rng random = begin_trial(trial);
        loaded_cube self = new_loaded_cube(&random, 1, true);
        double speed = random_between(&random, 10, 15);
        kick(self.world, self.cube, along_x(speed));
        run_until_clear(self);
        assert_between(velocity_of(self.world, self.cube).x / speed, 0.95, 1.2);
        assert_shares_momentum_with_twin(self, 8);
        end_world(self.world);
    }
}
