/* The statistics count the work that makes a step slow, and only when it is done. */
#include "support/large_scenes.h"
#include "support/mechanics.h"

TEST(a_quiet_world_counts_no_work_awake_or_asleep) {
    for (int sleeps = 0; sleeps < 2; sleeps++) {
        any_world *world = sleeps ? new_sleepy_world() : new_world();
        add_ground(world);
        for (int i = 0; i < 20; i++) add_column(world, along_x(3 * i), 2, NULL);
        run_seconds(world, 2);
        pila_stats stats = stats_of(world);
        assert_count(stats.solved_contacts, sleeps ? 0 : 40);
        assert_count(stats.new_pairs, 0);
        assert_count(stats.rebuilt_bodies, 0);
        assert_count(stats.tracked_pairs, 0);
        assert_count(stats.begun_contacts, 0);
        assert_count(stats.ended_contacts, 0);
        assert_count(stats.reassigned_bodies, 0);
        assert_count(stats.hub_copies, 0);
        assert_count(stats.pressed_bodies, 0);
        assert_count(stats.bounce_passes, 0);
        end_world(world);
    }
}

TEST(pairs_and_contacts_are_counted_in_the_step_in_which_they_begin_or_end) {
    any_world *world = new_world();
    add_ground(world);
    pila_body crates[36];
    add_crates(world, 6, 0, crates);
    run_steps(world, 1);
    assert_count(stats_of(world).new_pairs, stats_of(world).pairs);
    assert_count(stats_of(world).begun_contacts, 36);
    assert_count(stats_of(world).rebuilt_bodies, 36);
    run_steps(world, 10);

    for (int i = 0; i < 5; i++) set_velocity(world, crates[i], along_y(5), ZERO);
    size_t ended = 0;
    for (int step = 0; step < 10; step++) {
        run_steps(world, 1);
        ended += stats_of(world).ended_contacts;
        assert_count(stats_of(world).begun_contacts, 0);
    }
    assert_count(ended, 5);
    end_world(world);
}

TEST(a_pair_that_does_not_touch_is_tracked_while_a_body_is_awake) {
    any_world *world = new_sleepy_world();
    add(world, static_at(ball(5), ZERO));
    body_def def = dynamic_at(ball(0.5), xyz(4.8, 4.8, 0));
    def.gravity_scale = 0;
    add(world, def);
    run_steps(world, 3);
    assert_count(stats_of(world).tracked_pairs, 1);
    assert_count(stats_of(world).measured_pairs, 0);
    run_seconds(world, 1);
    assert_count(stats_of(world).pairs, 1);
    assert_count(stats_of(world).tracked_pairs, 0);
    end_world(world);
}

TEST(bodies_are_reassigned_once_as_they_fall_asleep_and_once_as_they_wake) {
    any_world *world = new_sleepy_world();
    add_ground(world);
    pila_body cubes[4];
    add_column(world, ZERO, 4, cubes);
    run_steps(world, 2);
    size_t reassigned = 0;
    for (int step = 0; step < 120; step++) {
        run_steps(world, 1);
        reassigned += stats_of(world).reassigned_bodies;
    }
    assert_count(reassigned, 4);
    assert_ok(PILA(body_wake)(world, cubes[0]));
    run_steps(world, 1);
    assert_count(stats_of(world).reassigned_bodies, 4);
    end_world(world);
}

TEST(a_body_has_a_copy_for_every_32_dynamic_contacts_or_16_static_ones) {
    for (int i = 0; i < 8; i++) {
        int each = i % 2 ? 32 : 16, contacts = each * (1 + i / 4 * 2) + i / 2 % 2;
        describe_case("%d contacts, %d to a copy", contacts, each);
        any_world *world = new_weightless_world();
        add(world, slab_def(100));
        for (int k = 0; k < contacts; k++)
            add(world, (i % 2 ? dynamic_at : static_at)(cube(0.25), xyz(k - 50, 0.75, 0)));
        run_steps(world, 1);
        int copies = (contacts + each - 1) / each;
        assert_count(stats_of(world).hub_copies, copies > 1 ? copies : 0);
        end_world(world);
    }
}

TEST(a_light_body_is_pressed_only_while_a_heavy_one_lies_on_it) {
    any_world *world = new_world();
    add_ground(world);
    add_cube(world, along_y(0.5));
    body_def def = dynamic_at(cube(0.5), along_y(1.5));
    def.density *= 1000;
    pila_body heavy = add(world, def);
    run_seconds(world, 0.5);
    assert_count(stats_of(world).pressed_bodies, 1);
    assert_ok(PILA(body_destroy)(world, heavy));
    run_steps(world, 3);
    assert_count(stats_of(world).pressed_bodies, 0);
    end_world(world);
}

/* Each of its two contacts bounces four times in a substep, and one more pass finds nothing. */
TEST(a_light_ball_between_two_heavy_ones_rattles_for_few_passes_and_adds_no_energy) {
    any_world *world = new_weightless_world();
    pila_body balls[3];
    for (int i = 0; i < 3; i++) {
        body_def def = dynamic_at(ball(0.5), along_x(1.001 * (i - 1)));
        def.mass = i == 1 ? 1 : 10000;
        def.restitution = 1;
        def.linear_velocity = to_vec(along_x(5 * (1 - i)));
        balls[i] = add(world, def);
    }
    double energy = 2 * kinetic_energy_of(world, balls[0]), most = 0;
    for (int step = 0; step < 20; step++) {
        run_steps(world, 1);
        most = fmax(most, (double)stats_of(world).bounce_passes);
    }
    assert_between(most, 4, (2 * 4 + 1) * settings_of(world).substeps);
    for (int i = 0; i < 3; i++) energy -= kinetic_energy_of(world, balls[i]);
    assert_above(energy, 0);
    assert_below(position_of(world, balls[0]).x, position_of(world, balls[1]).x - 0.9);
    assert_above(position_of(world, balls[2]).x, position_of(world, balls[1]).x + 0.9);
    end_world(world);
}

TEST(the_peak_of_memory_is_what_the_allocator_saw) {
    test_heap heap = {0};
    world_def def = test_world_def();
    def.allocator = heap_allocator(&heap);
    any_world *world = make_world(def);
    add_wall(world, 40, 8);
    run_steps(world, 2);
    assert_count(stats_of(world).peak_bytes, heap.peak_bytes);
    end_world(world);
}
