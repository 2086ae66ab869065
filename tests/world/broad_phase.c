/* No overlapping pair is missed, whatever the arrangement, and few idle pairs are kept. */
#include "support/scene.h"

enum { COUNT = 400 };

typedef enum arrangement { EVEN, MIXED_SIZES, CLUSTERS, LINE, FAR_APART, ARRANGEMENTS } arrangement;

static solid random_ball(rng *random, arrangement layout) {
    const double room = DIMENSIONS == 3 ? 5 : 14;
    solid body = {ball(random_between(random, 0.3, 0.6)), ZERO, UNTURNED};
    body.position = random_vec(random, room);
    rng cluster = {(uint64_t)random_below(random, 8)};
    switch (layout) {
    case MIXED_SIZES:
        body.form = ball(random_magnitude(random, 0.01, random_chance(random, 0.02) ? 500 : 2));
        body.position = moved(times(body.position, 2), random_direction(random), body.form.radius);
        break;
    case CLUSTERS: body.position = moved(random_vec(&cluster, 300), body.position, 0.4); break;
    case LINE: body.position = times(in_space(xyz(1, 1, 1)), body.position.x * 100 / room); break;
    case FAR_APART: body.position = moved(random_vec(&cluster, 4000), body.position, 0.4); break;
    default: break;
    }
    return body;
}

typedef struct population {
    any_world *world;
    pila_body bodies[COUNT];
    form shapes[COUNT];
    pila_body_type types[COUNT];
} population;

static void add_to_population(population *all, int i, solid body, pila_body_type type) {
    all->shapes[i] = body.form;
    all->types[i] = type;
    all->bodies[i] = add(all->world, def_of_solid(type, body));
}

static pila_body_type random_type(rng *random) {
    return random_chance(random, 0.7) ? PILA_BODY_DYNAMIC
                                      : (pila_body_type)(1 + random_below(random, 2));
}

/* A contact with the ground may be suppressed by another, as at a seam. It still counts as
 * found. */
static bool may_be_hidden(const population *all, int ground, int body) {
    if (all->types[ground] == PILA_BODY_DYNAMIC) return false;
    for (int i = 0; i < COUNT; i++)
        if (all->types[i] != PILA_BODY_DYNAMIC &&
            find_contact(all->world, all->bodies[body], all->bodies[i], NULL))
            return true;
    return false;
}

/* Takes a step too short to move anything, and compares the contacts with every pair's
 * separation. */
static void assert_finds_every_pair(const population *all) {
    static vec centres[COUNT];
    for (int i = 0; i < COUNT; i++) centres[i] = position_of(all->world, all->bodies[i]);
    pila_settings usual = settings_of(all->world), brief = usual;
    brief.step_seconds = PILA_MIN_STEP_SECONDS;
    assert_ok(PILA(world_set_settings)(all->world, &brief));
    run_steps(all->world, 1);
    assert_ok(PILA(world_set_settings)(all->world, &usual));

    int overlapping = 0, close = 0, neighbours = 0;
    for (int i = 0; i < COUNT; i++) {
        for (int j = 0; j < i; j++) {
            if (all->types[i] != PILA_BODY_DYNAMIC && all->types[j] != PILA_BODY_DYNAMIC) continue;
            double reach = all->shapes[i].radius + all->shapes[j].radius;
            double gap = distance(centres[i], centres[j]) - reach;
            neighbours += gap < reach + 3;
            close += gap < 0.1;
            if (gap > -0.002) continue;
            overlapping++;
            assert_that(find_contact(all->world, all->bodies[i], all->bodies[j], NULL) ||
                        may_be_hidden(all, i, j) || may_be_hidden(all, j, i));
        }
    }
    pila_stats stats = stats_of(all->world);
    assert_above(overlapping, 1);
    assert_between((double)stats.contacts, overlapping, close);
    assert_between((double)stats.pairs, (double)stats.contacts, neighbours);
}

static void disturb(population *all, rng *random, arrangement layout) {
    for (int change = 0; change < COUNT / 4; change++) {
        int i = random_below(random, COUNT);
        solid body = random_ball(random, layout);
        if (change % 3 == 0) {
            teleport(all->world, all->bodies[i], body.position, UNTURNED);
        } else if (change % 3 == 1) {
            assert_ok(PILA(body_destroy)(all->world, all->bodies[i]));
            add_to_population(all, i, body, random_type(random));
        } else if (all->types[i] != PILA_BODY_STATIC) {
            set_velocity(all->world, all->bodies[i], random_vec(random, 3), ZERO);
        }
    }
}

TEST_IN_ALL_UNITS(every_overlapping_pair_is_found_in_any_arrangement) {
    static population all;
    for (int layout = 0; layout < ARRANGEMENTS; layout++) {
        rng random = begin_trial(layout);
        world_def def = test_world_def();
        def.gravity = to_vec(ZERO);
        def.settings.max_speed = 20;
        all.world = make_world(def);
        for (int i = 0; i < COUNT; i++) {
            solid body = random_ball(&random, (arrangement)layout);
            add_to_population(&all, i, body, random_type(&random));
        }
        for (int round = 0; round < 4; round++) {
            describe_case("arrangement %d, round %d", layout, round);
            assert_finds_every_pair(&all);
            disturb(&all, &random, (arrangement)layout);
            run_steps(all.world, 4 * round);
        }
        end_world(all.world);
    }
}

TEST(bodies_that_are_not_dynamic_make_no_pairs_with_each_other) {
    any_world *world = new_world();
    for (int i = 0; i < 20; i++) add(world, (i % 2 ? static_at : kinematic_at)(cube(0.5), ZERO));
    run_steps(world, 2);
    assert_count(stats_of(world).contacts, 0);
    assert_count(stats_of(world).pairs, 0);
    end_world(world);
}

TEST(pairs_are_destroyed_when_their_bodies_separate) {
    rng random = begin_trial(0);
    any_world *world = new_weightless_world();
    for (int i = 0; i < 100; i++) {
        vec place = random_vec(&random, 2);
        set_velocity(world, add(world, dynamic_at(ball(0.1), place)), times(place, 20), ZERO);
    }
    run_steps(world, 1);
    assert_above((double)stats_of(world).pairs, 1);
    run_seconds(world, 10);
    assert_below((double)stats_of(world).pairs, 2);
    end_world(world);
}

TEST(a_scene_at_rest_needs_no_broad_phase_or_continuous_collision) {
    any_world *world = new_world();
    add_ground(world);
    for (int i = 0; i < 10; i++) add_column(world, along_x(3 * i), 3, NULL);
    run_seconds(world, 2);
    pila_stats stats = stats_of(world);
    assert_count(stats.escaped_bodies, 0);
    assert_count(stats.swept_bodies, 0);
    assert_count(stats.made_manifolds, 0);
    assert_count(stats.solved_contacts, 30);
    end_world(world);
}
