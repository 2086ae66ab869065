/* Loaded chains, beams and hubs keep their shape, and only they pay for it. */
#include "support/joints.h"
#include "support/mechanics.h"

/* The most that its gaps add to its length, as a share of that. */
static double worst_stretch(any_world *world, const assembly *chain, double seconds) {
    double most = 0;
    for (int step = 0; step < seconds * 60; step++) {
        run_steps(world, 1);
        most = fmax(most, total_gap(world, chain) / (chain->joint_count * LINK_LENGTH));
    }
    return most;
}

static double stretch_of(chain_plan plan, double seconds) {
    assembly chain;
    any_world *world = new_world();
    describe_case("%d links of kind %d, %g kg, from %.2f", plan.links, plan.kind, plan.weight,
                  plan.angle);
    add_chain(world, plan, &chain);
    double stretch = worst_stretch(world, &chain, seconds);
    end_world(world);
    return stretch;
}

TEST_IN_ALL_UNITS(a_wrecking_ball_does_not_stretch_its_chain) {
    for (link_kind kind = 0; kind < LINK_KINDS; kind++) {
        assert_below(stretch_of((chain_plan){.kind = kind, .links = 20, .weight = 1000}, 1), 0.01);
        assert_below(
            stretch_of((chain_plan){.kind = kind, .links = 20, .weight = 1000, .angle = PI / 3}, 4),
            0.02);
        assert_below(
            stretch_of((chain_plan){.kind = kind, .links = 20, .weight = 100, .angle = PI / 2}, 4),
            0.03);
    }
}

TEST(chains_of_any_length_bear_any_load) {
    for (int trial = 0; trial < 16; trial++) {
        rng random = begin_trial(trial);
        chain_plan plan = {.kind = (link_kind)(trial % LINK_KINDS)};
        plan.links = 2 + random_below(&random, 40);
        plan.weight = random_magnitude(&random, 10, 3e4);
        plan.angle = random_between(&random, -1.2, 1.2);
        assert_below(stretch_of(plan, 3), 0.02);
    }
}

static double energy_of(const any_world *world, const assembly *of) {
    double sum = 0;
    for (int i = 0; i < of->body_count; i++)
        sum += kinetic_energy_of(world, of->bodies[i]) +
               mass_of(world, of->bodies[i]) * GRAVITY * position_of(world, of->bodies[i]).y;
    return sum;
}

/* The ball falls freely from above the level of the top, until its chain snaps taut. */
TEST(a_chain_that_is_jerked_gains_no_energy_and_recovers) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        chain_plan plan = {.kind = (link_kind)(trial % LINK_KINDS), .links = 12};
        plan.weight = random_magnitude(&random, 30, 500);
        plan.angle = random_between(&random, 1.8, 2.9);
        assembly chain;
        any_world *world = new_world();
        add_chain(world, plan, &chain);
        double start = energy_of(world, &chain), metre = (plan.weight + 12) * GRAVITY;
        for (int step = 0; step < 240; step++) {
            run_steps(world, 1);
            assert_below((energy_of(world, &chain) - start) / metre, 0.3);
            assert_below(total_gap(world, &chain), 1);
        }
        assert_below(worst_stretch(world, &chain, 1), 0.05);
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(each_joint_of_a_chain_reads_the_weight_below_it) {
    for (link_kind kind = 0; kind < LINK_KINDS; kind++) {
        assembly chain;
        any_world *world = new_world();
        add_chain(world, (chain_plan){.kind = kind, .links = 20, .weight = 100}, &chain);
        run_seconds(world, 2);
        for (int i = 0; i <= 20; i++)
            assert_vec_near(joint_force(world, chain.joints[i]), along_y((120 - i) * GRAVITY), 10);
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(a_welded_cantilever_hardly_sags) {
    any_world *world = new_world();
    pila_body last = NO_BODY;
    pila_joint root = {0};
    for (int i = 0; i < 10; i++) {
        pila_body cube = add_cube(world, along_x(i + 0.5));
        pila_joint weld = join(world, weld_at(last, cube, along_x(i)));
        if (i == 0) root = weld;
        last = cube;
    }
    for (int step = 0; step < 180; step++) {
        run_steps(world, 1);
        assert_near(position_of(world, last).y, 0, 0.05);
    }
    double moment = 10 * mass_of(world, last) * GRAVITY * 5;
    assert_vec_near(joint_torque(world, root), along_z(moment), 0.01 * moment);
    end_world(world);
}

TEST(a_bridge_that_is_pinned_at_both_ends_bears_a_load) {
    assembly bridge = {0};
    any_world *world = new_world();
    pila_body last = NO_BODY;
    for (int i = 0; i < 20; i++) {
        vec start = xyz(i, -0.2 * fmin(i, 20 - i), 0),
            end = xyz(i + 1, -0.2 * fmin(i + 1, 19 - i), 0);
        solid plank = {box(0.5, 0.05, 1), times(plus(start, end), 0.5),
                       turn_z(atan(end.y - start.y))};
        body_def def = def_of_solid(PILA_BODY_DYNAMIC, plank);
        def.mass = 10;
        pila_body next = add(world, def);
        bridge.joints[bridge.joint_count++] = join(world, hinge_at(last, next, start));
        last = next;
    }
    bridge.joints[bridge.joint_count++] = join(world, hinge_at(NO_BODY, last, along_x(20)));
    pila_body load = add_weighing(world, cube(0.5), xyz(10, -1.2, 0), 1000);
    run_seconds(world, 5);
    assert_below(total_gap(world, &bridge), 0.2);
    assert_above(position_of(world, load).y, -2);
    end_world(world);
}

/* The hub is free and spinning, or swings on a rod. */
TEST(bodies_that_are_welded_to_one_keep_their_places) {
    for (int trial = 0; trial < 4; trial++) {
        rng random = begin_trial(trial);
        assembly star = {0};
        any_world *world = new_world();
        pila_body hub = add_weighing(world, ball(1), ZERO, trial < 2 ? 1000 : 5);
        for (int i = 0; i < 200; i++) {
            vec out = random_direction(&random);
            pila_body bead = add_weighing(world, ball(0.01), times(out, 1.2 + 0.001 * i), 1);
            assert_ok(PILA(body_set_family)(world, bead, 1));
            star.joints[star.joint_count++] = join(world, weld_at(hub, bead, out));
        }
        if (trial % 2)
            join(world, ball_at(NO_BODY, hub, xyz(3, 1, 0), along_x(1)));
        else
            set_velocity(world, hub, along_x(1), along_z(1));
        for (int step = 0; step < 120; step++) {
            run_steps(world, 1);
            if (step > 10) assert_below(widest_gap(world, &star), 0.002);
        }
        end_world(world);
    }
}

TEST(only_strained_assemblies_are_solved_directly) {
    assembly heavy, loose;
    any_world *world = new_world();
    add_chain(world, (chain_plan){.links = 20, .weight = 1000}, &heavy);
    add_chain(world, (chain_plan){.links = 30, .weight = 1, .top = along_x(5), .loose = true},
              &loose);
    join(world, hinge_at(NO_BODY, add_cube(world, along_x(-5)), xyz(-5, 1, 0)));
    run_seconds(world, 1);
    assert_count(stats_of(world).solved_joints, 21 + 30 + 1);
    assert_count(stats_of(world).strained_joints, 21);
    assert_ok(PILA(joint_destroy)(world, heavy.joints[0]));
    run_seconds(world, 2);
    assert_count(stats_of(world).strained_joints, 0);
    end_world(world);
}

TEST(a_chain_that_cannot_reach_both_its_anchors_stays_calm) {
    for (int trial = 0; trial < 8; trial++) {
        rng random = begin_trial(trial);
        assembly chain;
        any_world *world = new_world();
        chain_plan plan = {
            .kind = (link_kind)(trial % LINK_KINDS), .links = 9, .weight = 1, .angle = PI / 2};
        add_chain(world, plan, &chain);
        pila_body last = chain.bodies[9];
        joint_def far = ball_at(NO_BODY, last, position_of(world, last), along_x(1));
        far.frame_a.position = to_vec(along_x(random_magnitude(&random, 6, 100)));
        join(world, far);
        for (int step = 0; step < 300; step++) {
            run_steps(world, 1);
            assert_below(top_speed(world, &chain), step < 240 ? 30 : 3);
        }
        end_world(world);
    }
}

TEST(bodies_may_spin_at_any_rate_on_a_rod) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        assembly chain;
        any_world *world = new_world();
        add_chain(world, (chain_plan){.kind = ROD_LINKS, .links = 2, .weight = 1}, &chain);
        for (int i = 0; i < chain.body_count; i++)
            set_velocity(world, chain.bodies[i], ZERO, random_spin(&random, 50 * (trial + 1)));
        run_seconds(world, 1);
        assert_below(widest_gap(world, &chain), 0.002);
        assert_below(top_speed(world, &chain), 0.01);
        end_world(world);
    }
}
