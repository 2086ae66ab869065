/* Filters decide which bodies meet. */
#include "support/scene.h"

static pila_filter random_filter(rng *random) {
    pila_filter filter = {.category = (uint64_t)1 << random_below(random, 64)};
    filter.mask = random_bits(random);
    return filter;
}

static bool meet(pila_filter a, pila_filter b) {
    return (a.category & b.mask) && (b.category & a.mask);
}

TEST(two_bodies_pair_only_if_each_is_in_the_mask_of_the_other) {
    enum { COUNT = 40 };
    rng random = begin_trial(0);
    world_def def = test_world_def();
    def.settings.step_seconds = PILA_MIN_STEP_SECONDS;
    any_world *world = make_world(def);
    pila_body bodies[COUNT];
    pila_filter filters[COUNT];
    for (int i = 0; i < COUNT; i++) {
        body_def member = dynamic_at(ball(1), random_vec(&random, 0.3));
        member.filter = filters[i] = random_filter(&random);
        bodies[i] = add(world, member);
    }
    for (int round = 0; round < 4; round++) {
        describe_case("round %d", round);
        run_steps(world, 1);
        int meeting = 0;
        for (int i = 0; i < COUNT; i++) {
            for (int j = 0; j < i; j++) {
                meeting += meet(filters[i], filters[j]);
                assert_that(find_contact(world, bodies[i], bodies[j], NULL) ==
                            meet(filters[i], filters[j]));
            }
        }
        assert_count(stats_of(world).pairs, meeting);
        for (int i = round; i < COUNT; i += 3) {
            filters[i] = random_filter(&random);
            assert_ok(PILA(body_set_filter)(world, bodies[i], filters[i]));
        }
    }
    end_world(world);
}

TEST(a_fast_body_passes_a_wall_that_it_filters_out) {
    any_world *world = new_weightless_world();
    body_def wall = static_at(box(0.05, 9, 9), along_x(5));
    wall.filter.category = 2;
    add(world, wall);
    body_def def = dynamic_at(ball(0.1), ZERO);
    def.filter.mask = ~(uint64_t)2;
    def.linear_velocity = to_vec(along_x(120));
    pila_body bullet = add(world, def);
    run_steps(world, 5);
    assert_vec_near(position_of(world, bullet), along_x(10), 1e-4);
    end_world(world);
}
