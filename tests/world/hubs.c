/* A body with hundreds of contacts, whose mass the solver splits, still acts as one body. */
#include "support/large_scenes.h"
#include "support/mechanics.h"

enum { SIDE = 16, COUNT = SIDE * SIDE };

static vec contact_force_on(const any_world *world, pila_body body) {
    api_vec force;
    api_spin torque;
    assert_ok(PILA(body_get_contact_force)(world, body, &force, &torque));
    return from_vec(force);
}

static double weight_of(const any_world *world, pila_body body) {
    return GRAVITY * mass_of(world, body);
}

static void assert_split_into_full_lanes(const any_world *world) {
    pila_stats stats = stats_of(world);
    assert_above((double)stats.hub_copies, 2);
    assert_count(stats.overflow_contacts, 0);
    assert_above((double)stats.solved_contacts / (double)stats.solver_lanes, 0.7);
}

TEST(a_loaded_deck_rests_and_passes_the_whole_weight_to_the_ground) {
    enum { WIDE = 32, CRATES = WIDE * WIDE };
    static pila_body crates[CRATES];
    any_world *world = new_world();
    pila_body ground = add(world, static_at(box(500, 1, 500), along_y(-1)));
    pila_body deck = add(world, slab_def(grid_half_width(WIDE, 0.75)));
    add_crates(world, WIDE, 0.5, crates);
    run_seconds(world, 1.5);
    assert_split_into_full_lanes(world);

    double each = weight_of(world, crates[0]), whole = weight_of(world, deck) + CRATES * each;
    assert_vec_near(contact_force_on(world, ground), along_y(-whole), 0.01 * whole);
    assert_vec_near(position_of(world, deck), along_y(0.25), 0.01);
    for (int i = 0; i < CRATES; i++) {
        assert_vec_near(contact_force_on(world, crates[i]), along_y(each), 0.01 * each);
        assert_vec_near(position_of(world, crates[i]), grid_point(i, WIDE, 0.75, 0.75), 0.01);
        assert_below(length(velocity_of(world, crates[i])), 0.005);
    }
    end_world(world);
}

TEST(a_plate_on_hundreds_of_tiles_rests_and_loads_them_with_its_weight) {
    pila_body tiles[COUNT];
    any_world *world = new_world();
    add_tiles(world, SIDE, tiles);
    pila_body plate = add(world, slab_def(grid_half_width(SIDE, 0.5)));
    run_seconds(world, 2);
    assert_split_into_full_lanes(world);

    double weight = weight_of(world, plate);
    assert_vec_near(contact_force_on(world, plate), along_y(weight), 0.01 * weight);
    assert_vec_near(position_of(world, plate), along_y(0.25), 0.005);
    assert_below(length(velocity_of(world, plate)), 0.002);
    double borne = 0;
    for (int i = 0; i < COUNT; i++) {
        double load = -contact_force_on(world, tiles[i]).y;
        assert_between(load, 0, 5 * weight / COUNT);
        borne += load;
    }
    assert_near(borne, weight, 0.01 * weight);
    end_world(world);
}

TEST(a_plate_slides_over_tiles_as_far_as_its_friction_allows) {
    any_world *world = new_world();
    add_tiles(world, 24, NULL);
    pila_body plate = add(world, slab_def(grid_half_width(24, 0.5) - 2));
    run_steps(world, 20);
    set_velocity(world, plate, along_x(4), ZERO);
    run_seconds(world, 1);
    assert_above((double)stats_of(world).hub_copies, 2);
    assert_vec_near(position_of(world, plate), xyz(4 * 4 / (2 * 0.6 * GRAVITY), 0.25, 0), 0.07);
    end_world(world);
}

typedef struct totals {
    vec linear, angular; /* about the origin */
    double energy;
} totals;

static totals totals_of(const any_world *world, const pila_body *bodies, int count) {
    totals sum = {ZERO, ZERO, 0};
    for (int i = 0; i < count; i++) {
        vec momentum = momentum_of(world, bodies[i]);
        sum.linear = plus(sum.linear, momentum);
        sum.angular = plus(plus(sum.angular, angular_momentum_of(world, bodies[i])),
                           cross(position_of(world, bodies[i]), momentum));
        sum.energy += kinetic_energy_of(world, bodies[i]);
    }
    return sum;
}

/* Balls of mixed masses, faster toward one end, all arrive at about the same time. */
TEST(a_free_hub_that_many_bodies_strike_keeps_momentum_and_gains_no_energy) {
    for (int trial = 0; trial < 4; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        pila_body bodies[COUNT + 1];
        double half = grid_half_width(SIDE, 0.75);
        body_def slab = slab_def(half);
        slab.restitution = trial % 2 ? 0.8f : 0;
        slab.density = trial / 2 ? 100 : 1000;
        bodies[COUNT] = add(world, slab);
        for (int i = 0; i < COUNT; i++) {
            vec place = grid_point(i, SIDE, 0.75, 0.75);
            double speed = 3 + 2 * place.x / half;
            body_def def = dynamic_at(ball(0.25), moved(place, along_y(speed), 0.05));
            def.linear_velocity = to_vec(xyz(random_between(&random, 0, 0.5), -speed, 0));
            def.density = (float)random_magnitude(&random, 300, 3000);
            bodies[i] = add(world, def);
        }
        totals before = totals_of(world, bodies, COUNT + 1);
        double copies = 0;
        for (int step = 0; step < 20; step++) {
            run_steps(world, 1);
            copies = fmax(copies, (double)stats_of(world).hub_copies);
        }
        totals after = totals_of(world, bodies, COUNT + 1);
        assert_above(copies, 4);
        assert_below(velocity_of(world, bodies[COUNT]).y, -0.3);
        assert_vec_near(after.linear, before.linear, 1e-4 * length(before.linear));
        assert_vec_near(after.angular, before.angular, 0.01 * length(before.angular));
        assert_below(after.energy, before.energy);
        end_world(world);
    }
}

TEST(a_heavy_body_that_lands_on_a_loaded_deck_stays_on_top) {
    for (int speed = 5; speed <= 45; speed *= 3) {
        describe_case("%d m/s", speed);
        pila_body crates[COUNT];
        any_world *world = new_world();
        add_ground(world);
        pila_body deck = add(world, slab_def(grid_half_width(SIDE, 0.75)));
        add_crates(world, SIDE, 0.5, crates);
        run_steps(world, 20);
        int gap = COUNT / 2 + SIDE / 2;
        assert_ok(PILA(body_destroy)(world, crates[gap]));
        body_def def = dynamic_at(cube(0.25), grid_point(gap, SIDE, 0.75, 2));
        def.mass = (float)(2 * mass_of(world, deck));
        def.linear_velocity = to_vec(along_y(-speed));
        pila_body heavy = add(world, def);
        for (int step = 0; step < 90; step++) {
            run_steps(world, 1);
            assert_above(position_of(world, heavy).y, 0.75 - 0.005 * speed - 0.01);
            assert_above(position_of(world, deck).y, 0.25 - 0.02);
        }
        assert_above((double)stats_of(world).hub_copies, 2);
        assert_near(position_of(world, heavy).y, 0.75, 0.03);
        end_world(world);
    }
}

TEST(one_pillar_stops_a_plate_that_slides_on_tiles) {
    for (int speed = 2; speed <= 18; speed *= 3) {
        describe_case("%d m/s", speed);
        any_world *world = new_world();
        add_tiles(world, 20, NULL);
        double half = grid_half_width(20, 0.5) - 1;
        body_def def = slab_def(half);
        def.friction = 0.001f;
        pila_body plate = add(world, def);
        add(world, static_at(box(0.1, 1, 0.1), xyz(half + 0.6, 1, 0)));
        run_steps(world, 10);
        set_velocity(world, plate, along_x(speed), ZERO);
        for (int step = 0; step < 40; step++) {
            run_steps(world, 1);
            assert_below(position_of(world, plate).x, 0.5 + 0.01);
        }
        assert_above((double)stats_of(world).hub_copies, 2);
        assert_below(length(velocity_of(world, plate)), 0.1 * speed);
        assert_above(position_of(world, plate).x, 0.5 - 0.05 * speed);
        end_world(world);
    }
}

/* Contacts bounce one after another, so many at once give only roughly the restitution. */
TEST(a_bouncy_plate_rebounds_from_tiles_by_about_its_restitution) {
    for (int tenths = 3; tenths <= 9; tenths += 3) {
        describe_case("restitution 0.%d", tenths);
        any_world *world = new_weightless_world();
        add_tiles(world, 2 * SIDE, NULL);
        body_def def = slab_def(grid_half_width(2 * SIDE, 0.5));
        def.position = to_vec(along_y(0.47));
        def.linear_velocity = to_vec(along_y(-5));
        def.restitution = 0.1f * (float)tenths;
        pila_body plate = add(world, def);
        run_steps(world, 3);
        assert_above((double)stats_of(world).hub_copies, 2);
        run_steps(world, 10);
        assert_vec_near(velocity_of(world, plate), along_y(0.5 * tenths), 0.6);
        end_world(world);
    }
}
