/* Flush static tiles are one floor. */
#include "support/scene.h"

/* A scene laid out with y up, and then turned as a whole, gravity included, by `tilt`. */
typedef struct floor_scene {
    double tile, seconds;
    solid body; /* set down on the floor, above its `position` */
    vec velocity, spin;
    float friction;
    quat tilt;
} floor_scene;

static solid tilted(solid body, quat tilt) {
    return (solid){body.form, rotate(tilt, body.position), compose(tilt, body.rotation)};
}

/* Lays only the tiles that are near the body's path. */
static void lay_tiles(any_world *world, const floor_scene *scene) {
    vec heading = unit(scene->velocity);
    double path = length(scene->velocity) * scene->seconds;
    double margin = bounding_radius(scene->body.form) + 1.5 * scene->tile;
    int reach = (int)((path + margin) / scene->tile) + 1, depth = DIMENSIONS == 3 ? reach : 0;
    for (int x = -reach; x <= reach; x++) {
        for (int z = -depth; z <= depth; z++) {
            vec centre = times(xyz(x, 0, z), scene->tile);
            vec nearest = times(heading, fmin(fmax(dot(centre, heading), 0), path));
            if (distance(centre, nearest) > margin) continue;
            solid tile = {cube(scene->tile / 2), plus(centre, along_y(-scene->tile / 2)), UNTURNED};
            add(world, def_of_solid(PILA_BODY_STATIC, tilted(tile, scene->tilt)));
        }
    }
}

static void assert_crosses_smoothly(floor_scene scene) {
    world_def def = test_world_def();
    vec up = rotate(scene.tilt, along_y(1)), velocity = rotate(scene.tilt, scene.velocity);
    def.gravity = to_vec(times(up, -GRAVITY));
    any_world *world = make_world(def);
    lay_tiles(world, &scene);
    scene.body.position.y = reach_along(scene.body, along_y(1));
    body_def slider = def_of_solid(PILA_BODY_DYNAMIC, tilted(scene.body, scene.tilt));
    slider.friction = scene.friction;
    pila_body body = add(world, slider);
    set_velocity(world, body, velocity, rotate(scene.tilt, scene.spin));
    for (int step = 0; step < (int)(scene.seconds * 60); step++) {
        run_steps(world, 1);
        assert_near(dot(position_of(world, body), up), scene.body.position.y, 0.005);
    }
    assert_vec_near(velocity_of(world, body), velocity, 0.01 * length(velocity));
    end_world(world);
}

TEST_IN_ALL_UNITS(a_frictionless_cube_keeps_its_speed_over_tiles) {
    assert_crosses_smoothly((floor_scene){.tile = 1,
                                          .seconds = 10,
                                          .body = {cube(0.5), ZERO, UNTURNED},
                                          .velocity = along_x(5),
                                          .tilt = UNTURNED});
}

static floor_scene random_floor_scene(rng *random, form_kind kind) {
    floor_scene scene = {.seconds = 2, .tilt = UNTURNED};
    scene.tile = random_magnitude(random, 0.5, 3);
    scene.body.form = random_form_of(random, kind, 0.15, 0.7);
    scene.body.position = random_vec(random, scene.tile / 2);
    scene.body.rotation = compose(random_yaw(random), turn_z(PI / 2));
    scene.velocity = random_heading(random);
    scene.velocity = times(scene.velocity, random_magnitude(random, 1, 15));
    return scene;
}

TEST(any_shape_slides_over_tiles_on_any_heading) {
    for (int trial = 0; trial < 45; trial++) {
        rng random = begin_trial(trial);
        assert_crosses_smoothly(random_floor_scene(&random, (form_kind)(trial % FORM_KINDS)));
    }
}

TEST(any_shape_slides_over_tiles_that_face_any_way) {
    for (int trial = 0; trial < 30; trial++) {
        rng random = begin_trial(trial);
        floor_scene scene = random_floor_scene(&random, (form_kind)(trial % FORM_KINDS));
        scene.tilt = random_rotation(&random);
        assert_crosses_smoothly(scene);
    }
}

TEST_IN_ALL_UNITS(a_ball_rolls_over_tiles_on_any_heading) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        floor_scene scene = random_floor_scene(&random, BALL);
        scene.friction = 0.6f;
        scene.spin = cross(along_y(1 / scene.body.form.radius), scene.velocity);
        assert_crosses_smoothly(scene);
    }
}

#if DIMENSIONS == 3
TEST(a_ball_rolls_along_a_seam_and_over_the_corners_on_it) {
    for (int trial = 0; trial < 60; trial++) {
        rng random = begin_trial(trial);
        floor_scene scene = random_floor_scene(&random, BALL);
        double beside = random_magnitude(&random, 1e-6, 0.05);
        scene.body.position.z = scene.tile / 2 - beside;
        scene.velocity = xyz(length(scene.velocity), 0, beside);
        scene.friction = 0.6f;
        scene.spin = cross(along_y(1 / scene.body.form.radius), scene.velocity);
        assert_crosses_smoothly(scene);
    }
}
#endif

TEST(a_real_step_between_tiles_still_stops_a_cube) {
    for (int trial = 0; trial < 8; trial++) {
        rng random = begin_trial(trial);
        double rise = random_between(&random, 0.04, 0.2);
        any_world *world = new_world();
        add(world, static_at(box(3, 0.5, 3), along_y(-0.5)));
        add(world, static_at(box(3, 0.5, 3), xyz(6, rise - 0.5, 0)));
        body_def def = dynamic_at(cube(0.5), xyz(1, 0.5, 0));
        def.friction = 0;
        def.linear_velocity = to_vec(along_x(1));
        pila_body body = add(world, def);
        run_seconds(world, 3);
        assert_below(position_of(world, body).x, 2.55);
        end_world(world);
    }
}
