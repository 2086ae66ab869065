/* Islands sleep when they rest, and wake for everything that should move them. */
#include "support/scene.h"

typedef struct shelf_scene {
    any_world *world;
    pila_body shelf, cubes[2], bystander;
} shelf_scene;

/* Two cubes asleep on a shelf whose top is at y = 5, and one asleep on the ground. */
static shelf_scene new_shelf_scene(pila_body_type shelf_type) {
    shelf_scene scene = {.world = new_sleepy_world()};
    add_ground(scene.world);
    scene.shelf = add(scene.world,
                      def_of_solid(shelf_type, (solid){box(2, 0.25, 2), along_y(4.75), UNTURNED}));
    add_column(scene.world, along_y(5), 2, scene.cubes);
    scene.bystander = add_cube(scene.world, xyz(10, 0.5, 0));
    run_seconds(scene.world, 1.5);
    assert_count(stats_of(scene.world).awake_bodies, 0);
    return scene;
}

TEST_IN_ALL_UNITS(an_island_sleeps_after_half_a_second_at_rest) {
    any_world *world = new_sleepy_world();
    add_ground(world);
    pila_body body = add_cube(world, along_y(0.5));
    run_seconds(world, 0.45);
    assert_that(is_awake(world, body));
    run_seconds(world, 0.15);
    assert_that(!is_awake(world, body));
    assert_vec_near(velocity_of(world, body), ZERO, 0);
    end_world(world);
}

TEST(a_sleeping_island_keeps_its_contacts_and_takes_no_work) {
    shelf_scene scene = new_shelf_scene(PILA_BODY_STATIC);
    vec position = position_of(scene.world, scene.cubes[1]);
    run_steps(scene.world, 10);
    pila_stats stats = stats_of(scene.world);
    assert_count(stats.contacts, 3);
    assert_count(stats.solved_contacts + stats.made_manifolds + stats.measured_pairs + stats.tiles,
                 0);
    assert_vec_near(position_of(scene.world, scene.cubes[1]), position, 0);

    assert_ok(PILA(body_wake)(scene.world, scene.cubes[0]));
    run_steps(scene.world, 1);
    assert_below(length(velocity_of(scene.world, scene.cubes[1])), 0.002);
    end_world(scene.world);
}

enum { WAYS_TO_LOSE_SUPPORT = 6 };

static pila_status remove_support(const shelf_scene *scene, int way) {
    any_world *world = scene->world;
    switch (way) {
    case 0: return PILA(body_destroy)(world, scene->shelf);
    case 1:
        return PILA(body_teleport)(world, scene->shelf, to_vec(along_x(-30)),
                                   to_rotation(UNTURNED));
    case 2: return PILA(body_set_enabled)(world, scene->shelf, false);
    case 3: return PILA(body_set_filter)(world, scene->shelf, (pila_filter){1, 0});
    case 4: return PILA(body_set_shape)(world, scene->shelf, to_shape(ball(0.1)));
    default: return PILA(body_set_type)(world, scene->shelf, PILA_BODY_DYNAMIC);
    }
}

TEST_IN_ALL_UNITS(sleepers_fall_from_the_step_after_their_support_goes) {
    for (int trial = 0; trial < 2 * WAYS_TO_LOSE_SUPPORT; trial++) {
        describe_case("trial %d", trial);
        shelf_scene scene = new_shelf_scene(trial % 2 ? PILA_BODY_KINEMATIC : PILA_BODY_STATIC);
        assert_ok(remove_support(&scene, trial / 2));
        run_steps(scene.world, 1);
        for (int i = 0; i < 2; i++)
            assert_near(velocity_of(scene.world, scene.cubes[i]).y, -GRAVITY * STEP_SECONDS, 0.03);
        assert_that(!is_awake(scene.world, scene.bystander));
        end_world(scene.world);
    }
}

enum { WAYS_TO_WAKE = 17 };

static pila_status disturb(const shelf_scene *scene, int way) {
    any_world *world = scene->world;
    pila_body top = scene->cubes[1];
    api_vec push = to_vec(along_x(0.01));
    switch (way) {
    case 0: return PILA(body_wake)(world, top);
    case 1: return PILA(body_wake)(world, scene->shelf);
    case 2: return PILA(body_set_velocity)(world, top, push, to_spin(ZERO));
    case 3: return PILA(body_set_velocity)(world, scene->shelf, push, to_spin(ZERO));
    case 4:
        return PILA(body_set_target)(world, scene->shelf, to_vec(xyz(0.01, 4.75, 0)),
                                     to_rotation(UNTURNED));
    case 5: return PILA(body_set_force)(world, top, push, to_spin(ZERO));
    case 6: return PILA(body_apply_impulse)(world, top, push);
    case 7: return PILA(body_apply_impulse_at)(world, top, push, push);
    case 8: return PILA(body_apply_angular_impulse)(world, top, to_spin(along_z(1)));
    case 9: return PILA(body_set_can_sleep)(world, top, false);
    case 10: return PILA(body_set_material)(world, scene->shelf, 0, 0);
    case 11: return PILA(body_set_mass)(world, top, 5, to_spin(ZERO));
    case 12: return PILA(body_set_gravity_scale)(world, top, 2);
    case 13: return PILA(body_set_locks)(world, top, PILA_LOCK_X);
    case 14: return PILA(body_destroy)(world, top);
    case 15: return PILA(body_set_type)(world, top, PILA_BODY_STATIC);
    default: return PILA(body_teleport)(world, top, to_vec(along_y(20)), to_rotation(UNTURNED));
    }
}

TEST(what_alters_one_body_wakes_its_island_and_no_other) {
    for (int way = 0; way < WAYS_TO_WAKE; way++) {
        describe_case("way %d", way);
        shelf_scene scene = new_shelf_scene(PILA_BODY_KINEMATIC);
        assert_ok(disturb(&scene, way));
        run_steps(scene.world, 1);
        assert_that(is_awake(scene.world, scene.cubes[0]));
        assert_that(!is_awake(scene.world, scene.bystander));
        end_world(scene.world);
    }
}

TEST(what_alters_nothing_wakes_nothing) {
    shelf_scene scene = new_shelf_scene(PILA_BODY_KINEMATIC);
    any_world *world = scene.world;
    pila_body top = scene.cubes[1];
    pila_settings settings = settings_of(world);
    set_velocity(world, top, ZERO, ZERO);
    set_velocity(world, scene.shelf, ZERO, ZERO);
    assert_ok(PILA(body_apply_impulse)(world, top, to_vec(ZERO)));
    assert_ok(PILA(body_set_force)(world, top, to_vec(ZERO), to_spin(ZERO)));
    assert_ok(PILA(body_set_user)(world, top, 9));
    assert_ok(PILA(body_set_group)(world, top, 9));
    assert_ok(PILA(body_set_scale)(world, top, to_vec(xyz(2, 2, 2))));
    assert_ok(PILA(body_set_reports)(world, top, PILA_REPORT_HIT));
    assert_ok(PILA(world_set_gravity)(world, to_vec(along_y(-GRAVITY))));
    assert_ok(PILA(world_set_settings)(world, &settings));
    add_cube(world, xyz(-10, 0.5, 0));
    run_steps(world, 1);
    assert_count(stats_of(world).awake_bodies, 1);
    end_world(world);
}

TEST(a_change_of_gravity_or_the_end_of_sleep_wakes_everything) {
    shelf_scene scene = new_shelf_scene(PILA_BODY_STATIC);
    assert_ok(PILA(world_set_gravity)(scene.world, to_vec(along_y(-9))));
    assert_count(stats_of(scene.world).awake_bodies, 3);
    run_seconds(scene.world, 1.5);
    assert_count(stats_of(scene.world).awake_bodies, 0);
    pila_settings settings = settings_of(scene.world);
    settings.sleep = false;
    assert_ok(PILA(world_set_settings)(scene.world, &settings));
    run_seconds(scene.world, 1.5);
    assert_count(stats_of(scene.world).awake_bodies, 3);
    end_world(scene.world);
}

TEST(a_sleeper_is_woken_and_moved_by_what_runs_into_it) {
    for (int trial = 0; trial < 20; trial++) {
        rng random = begin_trial(trial);
        shelf_scene scene = new_shelf_scene(PILA_BODY_STATIC);
        vec heading = random_heading(&random);
        solid ram = {random_form(&random, 0.3, 0.4), moved(along_y(6.5), heading, -2), UNTURNED};
        body_def def = def_of_solid(trial % 2 ? PILA_BODY_DYNAMIC : PILA_BODY_KINEMATIC, ram);
        def.gravity_scale = 0;
        def.mass = 5000;
        def.linear_velocity = to_vec(times(heading, random_magnitude(&random, 2, 20)));
        add(scene.world, def);
        run_seconds(scene.world, 1.2);
        assert_above(dot(position_of(scene.world, scene.cubes[1]), heading), 0.1);
        end_world(scene.world);
    }
}

TEST(a_static_body_put_into_a_sleeper_pushes_it_out) {
    for (int teleported = 0; teleported < 2; teleported++) {
        describe_case("teleported: %d", teleported);
        shelf_scene scene = new_shelf_scene(PILA_BODY_STATIC);
        vec inside = xyz(10, -0.25, 0);
        pila_body intruder =
            add(scene.world, static_at(cube(0.5), teleported ? along_y(50) : inside));
        if (teleported) teleport(scene.world, intruder, inside, UNTURNED);
        run_seconds(scene.world, 1);
        assert_near(position_of(scene.world, scene.bystander).y, 0.75, 0.01);
        end_world(scene.world);
    }
}

TEST_IN_ALL_UNITS(a_slow_platform_carries_its_load) {
    any_world *world = new_sleepy_world();
    pila_body platform = add(world, kinematic_at(box(2, 0.25, 2), along_y(-0.25)));
    pila_body load = add_cube(world, along_y(0.5));
    set_velocity(world, platform, along_x(0.001), ZERO);
    run_seconds(world, 60);
    assert_near(position_of(world, load).x, 0.060, 0.003);
    assert_refused(PILA(body_sleep)(world, load), PILA_ERROR_ARGUMENT, "kinematic");
    set_velocity(world, platform, ZERO, ZERO);
    run_seconds(world, 1);
    assert_count(stats_of(world).awake_bodies, 0);
    end_world(world);
}

TEST(one_body_that_cannot_sleep_keeps_its_island_awake_until_they_part) {
    shelf_scene scene = new_shelf_scene(PILA_BODY_STATIC);
    any_world *world = scene.world;
    assert_ok(PILA(body_set_can_sleep)(world, scene.cubes[1], false));
    run_seconds(world, 2);
    assert_that(is_awake(world, scene.cubes[0]));
    assert_refused(PILA(body_sleep)(world, scene.cubes[0]), PILA_ERROR_ARGUMENT, "sleep");

    assert_ok(PILA(body_set_gravity_scale)(world, scene.cubes[1], -0.1f));
    run_seconds(world, 3);
    assert_that(is_awake(world, scene.cubes[1]));
    assert_that(!is_awake(world, scene.cubes[0]));
    end_world(world);
}

TEST(an_island_splits_when_its_bridge_is_destroyed) {
    any_world *world = new_sleepy_world();
    add_ground(world);
    pila_body left = add_cube(world, xyz(-2, 0.5, 0)), right = add_cube(world, xyz(2, 0.5, 0));
    pila_body bridge = add(world, dynamic_at(box(2.5, 0.1, 0.5), along_y(1.1)));
    run_seconds(world, 2);
    assert_ok(PILA(body_wake)(world, left));
    assert_that(is_awake(world, right));
    assert_ok(PILA(body_destroy)(world, bridge));
    run_seconds(world, 2);
    assert_ok(PILA(body_wake)(world, left));
    run_steps(world, 1);
    assert_that(is_awake(world, left) && !is_awake(world, right));
    end_world(world);
}

TEST(a_body_put_to_sleep_stops_where_it_is) {
    any_world *world = new_sleepy_world(), *sleepless = new_world();
    pila_body body = add_cube(world, ZERO);
    run_steps(world, 10);
    assert_ok(PILA(body_sleep)(world, body));
    vec position = position_of(world, body);
    run_steps(world, 10);
    assert_vec_near(position_of(world, body), position, 0);
    assert_vec_near(velocity_of(world, body), ZERO, 0);
    assert_refused(PILA(body_sleep)(sleepless, add_cube(sleepless, ZERO)), PILA_ERROR_ARGUMENT,
                   "sleep");
    end_world(world);
    end_world(sleepless);
}

TEST_IN_ALL_UNITS(rest_is_judged_by_the_fastest_point) {
    any_world *world = new_sleepy_world();
    assert_ok(PILA(world_set_gravity)(world, to_vec(ZERO)));
    pila_body beam = add(world, dynamic_at(box(10, 0.1, 0.1), ZERO));
    pila_body pebble = add(world, dynamic_at(ball(0.1), along_y(30)));
    pila_body drifter = add_cube(world, along_y(60));
    set_velocity(world, beam, ZERO, along_z(0.02));
    set_velocity(world, pebble, ZERO, along_z(0.02));
    set_velocity(world, drifter, along_x(0.07), ZERO);
    run_seconds(world, 2);
    assert_that(is_awake(world, beam) && is_awake(world, drifter) && !is_awake(world, pebble));
    end_world(world);
}
