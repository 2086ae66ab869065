/* Mass and inertia, from a shape or as given. */
#include "support/mechanics.h"

typedef struct mass_properties {
    double mass;
    vec inertia;
} mass_properties;

/* Sums small cells over one corner of the shape, which is the same in all its corners. */
static mass_properties integrate(form shape, double density) {
    enum { CELLS = DIMENSIONS == 3 ? 48 : 300, LAYERS = DIMENSIONS == 3 ? CELLS : 1 };
    solid body = {shape, ZERO, UNTURNED};
    vec cell = times(plus(shape.half, xyz(shape.radius, shape.radius, shape.radius)), 1.0 / CELLS);
    double cell_mass = density * 4 * cell.x * cell.y * (DIMENSIONS == 3 ? 2 * cell.z : 1);
    mass_properties sum = {0};
    for (int i = 0; i < CELLS * CELLS * LAYERS; i++) {
        int x = i % CELLS, y = i / CELLS % CELLS, z = i / CELLS / CELLS;
        vec p = in_space(xyz((x + 0.5) * cell.x, (y + 0.5) * cell.y, (z + 0.5) * cell.z));
        if (distance_to_point(body, p) > 0) continue;
        sum.mass += cell_mass;
        for (int axis = 0; axis < 3; axis++)
            sum.inertia.at[axis] += cell_mass * (dot(p, p) - p.at[axis] * p.at[axis]);
    }
    sum.inertia = spin_in_space(sum.inertia);
    return sum;
}

TEST_IN_ALL_UNITS(mass_and_inertia_are_those_of_the_solid_shape) {
    any_world *world = new_world();
    for (int trial = 0; trial < 6; trial++) {
        rng random = begin_trial(trial);
        form shape = random_form_of(&random, (form_kind)(trial % FORM_KINDS), 0.3, 1.2);
        body_def def = dynamic_at(shape, ZERO);
        def.density = (float)random_magnitude(&random, 1, 10000);
        def.rotation = to_rotation(random_rotation(&random));
        pila_body body = add(world, def);
        mass_properties expected = integrate(shape, def.density);
        assert_near(mass_of(world, body), expected.mass, 0.005 * expected.mass);
        assert_vec_near(inertia_of(world, body), expected.inertia,
                        0.008 * length(expected.inertia));
    }
    end_world(world);
}

TEST(a_capsule_of_no_height_is_a_ball) {
    any_world *world = new_world();
    pila_body round = add(world, dynamic_at(ball(0.5), ZERO));
    pila_body squat = add(world, dynamic_at(capsule(0, 0.5), ZERO));
    assert_near(mass_of(world, squat), mass_of(world, round), 1e-3);
    assert_vec_near(inertia_of(world, squat), inertia_of(world, round), 1e-3);
    end_world(world);
}

static vec cube_inertia(double mass, double side) {
    return spin_in_space(times(xyz(1, 1, 1), mass * side * side / 6));
}

TEST(a_given_mass_scales_the_inertia_and_a_given_inertia_stands) {
    any_world *world = new_world();
    body_def def = dynamic_at(cube(0.5), ZERO);
    def.mass = 3;
    pila_body weighed = add(world, def);
    def.inertia = pack_spin(xyz(4, 5, 6));
    pila_body given = add(world, def);
    assert_near(mass_of(world, weighed), 3, 1e-6);
    assert_vec_near(inertia_of(world, weighed), cube_inertia(3, 1), 1e-6);
    assert_vec_near(inertia_of(world, given), spin_in_space(xyz(4, 5, 6)), 1e-5);
    end_world(world);
}

TEST(mass_follows_a_new_shape_unless_it_was_given) {
    any_world *world = new_world();
    body_def def = dynamic_at(cube(0.5), ZERO);
    pila_body dense = add(world, def);
    def.mass = 3;
    pila_body weighed = add(world, def);
    assert_ok(PILA(body_set_shape)(world, dense, to_shape(cube(1))));
    assert_ok(PILA(body_set_shape)(world, weighed, to_shape(cube(1))));
    double mass = 1000 << DIMENSIONS;
    assert_near(mass_of(world, dense), mass, 0.01);
    assert_vec_near(inertia_of(world, dense), cube_inertia(mass, 2), 0.01);
    assert_near(mass_of(world, weighed), 3, 1e-6);
    assert_vec_near(inertia_of(world, weighed), cube_inertia(3, 2), 1e-5);
    end_world(world);
}

TEST(a_new_mass_keeps_the_velocity_and_zero_goes_back_to_the_density) {
    any_world *world = new_weightless_world();
    pila_body body = add_cube(world, ZERO);
    set_velocity(world, body, along_x(2), along_z(1));
    run_steps(world, 1);
    assert_ok(PILA(body_set_mass)(world, body, 4, pack_spin(ZERO)));
    assert_vec_near(inertia_of(world, body), cube_inertia(4, 1), 1e-5);
    assert_ok(PILA(body_apply_impulse)(world, body, to_vec(along_x(4))));
    run_steps(world, 1);
    assert_vec_near(velocity_of(world, body), along_x(3), 1e-5);
    assert_vec_near(motion_of(world, body).spin, along_z(1), 1e-5);
    assert_ok(PILA(body_set_mass)(world, body, 0, pack_spin(ZERO)));
    assert_near(mass_of(world, body), 1000, 1e-3);
    end_world(world);
}
