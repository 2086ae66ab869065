/* Centres of mass and inertia tensors, and poses, which stay those of the shape's origin. */
#include "support/geometry.h"
#include "support/mechanics.h"

/* The body's tensor, in its own axes, times a vector. */
static vec tensor_times(const body_def *def, vec v) {
    vec d = unpack_spin(def->inertia), w = unpack_spin(to_spin(v));
#if DIMENSIONS == 3
    vec p = unpack_vec(def->inertia_products);
#else
    vec p = ZERO;
#endif
    vec product = xyz(d.x * w.x + p.x * w.y + p.z * w.z, p.x * w.x + d.y * w.y + p.y * w.z,
                      p.z * w.x + p.y * w.y + d.z * w.z);
    return times(from_spin(pack_spin(product)), 1 / (test_units() * test_units()));
}

static vec spin_momentum_of(const any_world *world, pila_body body) {
    motion now = motion_of(world, body);
    body_def def = def_of(world, body);
    return rotate(now.rotation, tensor_times(&def, rotate(inverse(now.rotation), now.spin)));
}

/* Cubes of side 1 and 1 kg, with their centres `2 * reach` apart. */
TEST_IN_ALL_UNITS(four_cubes_in_a_square_have_their_moments_however_they_are_turned) {
    for (int trial = 0; trial < 20; trial++) {
        rng random = begin_trial(trial);
        quat turn = trial ? random_rotation(&random) : UNTURNED;
        vec centre = random_vec(&random, trial % 3);
        double reach = trial < 10 ? 0.5 : random_between(&random, 0.5, 3);
        any_shape block = trial % 2 ? block_hull(xyz(0.5, 0.5, 0.5), ZERO) : to_shape(cube(0.5));
        any_part parts[4];
        for (int i = 0; i < 4; i++) {
            vec place = xyz(i & 1 ? reach : -reach, i & 2 ? reach : -reach, 0);
            parts[i] = part_at(block, plus(centre, rotate(turn, place)));
            parts[i].rotation = to_rotation(compose(turn, random_rotation(&random)));
        }
        any_world *world = new_weightless_world();
        body_def def = shaped_at(PILA_BODY_DYNAMIC, compound_shape(parts, 4), ZERO);
        def.density = 1;
        pila_body body = add(world, def);
        def = def_of(world, body);
        assert_near(def.mass, 4, 1e-4);
        assert_vec_near(centre_of(world, body), centre, 1e-5);
        for (int axis = DIMENSIONS == 3 ? 0 : 2; axis < 3; axis++) {
            vec along = ZERO;
            along.at[axis] = 1;
            along = rotate(turn, along);
            double moment = 4.0 / 6 + (axis == 2 ? 8 : 4) * reach * reach;
            assert_below(distance(tensor_times(&def, along), times(along, moment)), 1e-4 * moment);
            set_velocity(world, body, ZERO, ZERO);
            assert_ok(PILA(body_apply_angular_impulse)(
                world, body, to_spin(times(along, moment * test_units() * test_units()))));
            assert_vec_near(motion_of(world, body).spin, along, 1e-4);
        }
        end_scene(world);
    }
}

/* A ball that is a part, a hull, or a plain ball that is given its centre. */
static body_def off_centre_def(int kind, vec offset) {
    any_part part = part_at(to_shape(ball(0.5)), offset);
    body_def def = dynamic_at(ball(0.5), ZERO);
    if (kind == 0) def.shape = compound_shape(&part, 1);
    if (kind == 1) def.shape = block_hull(xyz(0.5, 0.3, 0.2), offset);
    def.centre_given = kind == 2;
    def.centre_of_mass = to_vec(kind == 2 ? offset : along_x(9));
    return def;
}

TEST_IN_ALL_UNITS(a_free_body_spins_about_its_centre_both_stepped_and_drawn) {
    for (int trial = 0; trial < 9; trial++) {
        rng random = begin_trial(trial);
        vec offset = times(random_direction(&random), trial < 6 ? 2 : 10);
        any_world *world = new_weightless_world();
        for (int i = 0; i < 2 * trial; i++) add_cube(world, xyz(2 * i, 50, 0));
        pila_body body = add(world, off_centre_def(trial % 3, offset));
        set_velocity(world, body, ZERO, random_spin(&random, 12));
        for (int step = 0; step < 120; step++) {
            run_steps(world, 1);
            motion now = motion_of(world, body);
            assert_below(distance(plus(now.position, rotate(now.rotation, offset)), offset), 1e-3);
            assert_below(distance(drawn_point(world, body, (float)(step % 5) / 4, offset), offset),
                         1e-3);
        }
        end_scene(world);
    }
}

TEST_IN_ALL_UNITS(a_kinematic_body_turns_about_its_origin) {
    for (int trial = 0; trial < 6; trial++) {
        rng random = begin_trial(trial);
        vec origin = random_vec(&random, 5), offset = times(random_direction(&random), 3);
        vec spin = random_spin(&random, 2);
        any_world *world = new_world();
        body_def def = off_centre_def(trial % 2, offset);
        def.type = PILA_BODY_KINEMATIC;
        def.position = to_vec(origin);
        def.angular_velocity = to_spin(spin);
        pila_body body = add(world, def);
        run_seconds(world, 1);
        vec centre = plus(origin, rotate(turn_about(unit(spin), length(spin)), offset));
        assert_vec_near(position_of(world, body), origin, 1e-5);
        assert_vec_near(drawn_point(world, body, 0.5f, ZERO), origin, 1e-5);
        assert_vec_near(centre_of(world, body), centre, 1e-3);
        assert_vec_near(velocity_at(world, body, centre), cross(spin, minus(centre, origin)), 1e-4);
        assert_that(body_on_ray(world, origin, centre).id == body.id);

        quat target = random_rotation(&random);
        assert_ok(PILA(body_set_target)(world, body, to_vec(along_y(1)), to_rotation(target)));
        run_steps(world, 2);
        assert_vec_near(centre_of(world, body), plus(along_y(1), rotate(target, offset)), 1e-3);
        end_scene(world);
    }
}

TEST_IN_ALL_UNITS(a_body_of_any_type_is_teleported_and_shifted_by_its_origin) {
    for (int trial = 0; trial < 9; trial++) {
        rng random = begin_trial(trial);
        vec offset = random_vec(&random, 3), place = random_vec(&random, 20),
            shift = random_vec(&random, 20);
        quat turn = random_rotation(&random);
        any_world *world = new_weightless_world();
        body_def def = off_centre_def(trial % 3, offset);
        def.type = (pila_body_type)(trial / 3);
        pila_body body = add(world, def);
        teleport(world, body, place, turn);
        assert_ok(PILA(world_shift_origin)(world, to_vec(shift)));
        vec centre = plus(minus(place, shift), rotate(turn, offset));
        for (int step = 0; step < 2; step++, run_steps(world, 1)) {
            assert_vec_near(position_of(world, body), minus(place, shift), 1e-4);
            assert_vec_near(centre_of(world, body), centre, 1e-4);
            assert_vec_near(drawn_point(world, body, 0.25f, offset), centre, 1e-4);
            vec inside = trial % 3 == 2 ? minus(place, shift) : centre;
            assert_that(body_on_ray(world, plus(inside, along_y(2)), inside).id == body.id);
        }
        end_scene(world);
    }
}

TEST(the_torque_on_a_static_compound_is_about_its_origin) {
    any_world *world = new_world();
    pila_body deck = add(world, shaped_at(PILA_BODY_STATIC, deck_shape(8, 2, 1), ZERO));
    add_cube(world, xyz(5.5, 0.5, 0));
    run_seconds(world, 1);
    api_vec force;
    api_spin torque;
    assert_ok(PILA(body_get_contact_force)(world, deck, &force, &torque));
    assert_vec_near(from_vec(force), along_y(-10000), 50);
    assert_vec_near(from_spin(torque), along_z(-55000), 300);
    end_scene(world);
}

TEST_IN_ALL_UNITS(an_impulse_at_a_point_gives_momentum_about_the_centre_which_is_then_kept) {
    for (int trial = 0; trial < 2 * SAMPLE_SHAPES; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        pila_body body = add(world, thrown_sample(&random, trial));
        set_velocity(world, body, ZERO, ZERO);
        vec arm = random_vec(&random, 0.3),
            impulse = times(random_direction(&random), mass_of(world, body));
        assert_ok(PILA(body_apply_impulse_at)(world, body, to_vec(impulse),
                                              to_vec(plus(centre_of(world, body), arm))));
        run_seconds(world, 3);
        assert_vec_near(momentum_of(world, body), impulse, 1e-4 * length(impulse));
        assert_vec_near(spin_momentum_of(world, body), cross(arm, impulse), 1e-3 * length(impulse));
        end_scene(world);
    }
}
