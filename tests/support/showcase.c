/* The world of `new_showcase`. */
#include "support/joints.h"
#include "support/levels.h"
#include "support/saving.h"

static pila_body add_next(any_world *world, body_def def) {
    def.user = stats_of(world).bodies + 1;
    return add(world, def);
}

/* Ground of each kind, side by side, with a rider on each. */
static void add_surfaces(any_world *world, rng *random) {
    static const pila_material table[] = {{0.9f, 0}, {0.1f, 0.5f}};
    uint8_t indices[2 * TRIANGLES_OF_SEGMENT] = {0};
    indices[TRIANGLES_OF_SEGMENT] = 1;
    surface_def options = surface_def_default();
    options.materials = (pila_surface_materials){table, 2, indices};
    options.user = 77;
    any_shape valley = profile_shape((vec[]){xyz(-2, 1, 0), ZERO, xyz(2, 1, 0)}, 3, &options);
    add_next(world, surface_at(PILA_BODY_STATIC, valley, xyz(10, 1, 0)));
    add_next(world, shaped_at(PILA_BODY_DYNAMIC, rock_shape(random, 0.4), xyz(10.2, 1.6, 0.3)));
#if DIMENSIONS == 3
    pila3_height_field_def def = pila3_height_field_def_default();
    def.heights = (float[]){0.5f, 0.25f, 0.5f, 0.25f, 0, 0.25f, 0.5f, 0.25f, 0.5f};
    def.count_x = def.count_z = 3;
    def.spacing = 2;
    def.holes = (bool[]){false, false, false, true};
    def.materials = (pila_surface_materials){table, 2, (uint8_t[]){0, 1, 1, 0}};
    any_geometry *field;
    assert_ok(pila3_height_field_create(&def, &field));
    add_next(world, shaped_at(PILA_BODY_STATIC, hold(field), xyz(14, 1, 0)));
    add_next(world, dynamic_at(ball(0.3), xyz(15, 1.6, 1)));
#endif
}

static void add_jointed(any_world *world) {
    pila_body upper = add_next(world, dynamic_at(cube(0.25), xyz(-9, 5, 0))),
              lower = add_next(world, dynamic_at(cube(0.25), xyz(-8, 5, 0)));
    joint_def defs[] = {ball_at(NO_BODY, upper, xyz(-10, 5, 0), along_x(1)),
                        weld_at(upper, lower, xyz(-8.5, 5, 0)),
                        hinge_at(upper, lower, xyz(-8.5, 5, 0))};
    defs[2].axes[PILA_AXIS_TURN_Z].speed = 1;
    defs[2].axes[PILA_AXIS_TURN_Z].max_force = 50;
    defs[2].break_force = 1e6f;
    pila_joint joints[COUNT_OF(defs)];
    for (int i = 0; i < COUNT_OF(defs); i++) {
        defs[i].user = 101 + (uint64_t)i;
        joints[i] = join(world, defs[i]);
    }
    assert_ok(PILA(joint_destroy)(world, joints[1]));
}

any_world *new_showcase(world_def def) {
    rng random = {5};
    def.settings.sleep = true;
    def.settings.substeps = 3;
    any_world *world = make_world(def);
    add_next(world, ground_def());
    for (int i = 0; i < 2; i++) {
        body_def crate = dynamic_at(cube(0.5), along_y(0.5 + i));
        crate.reports = PILA_REPORT_TOUCH | PILA_REPORT_SLEEP;
        crate.group = 2;
        add_next(world, crate);
    }
    body_def sensor = kinematic_at(box(3, 1, 3), xyz(1, 1, 0));
    sensor.sensor = true;
    sensor.linear_velocity = to_vec(along_x(0.25));
    add_next(world, sensor);
    add_next(world, shaped_at(PILA_BODY_DYNAMIC, table_shape(), xyz(3, 0, 0)));
    body_def spare = dynamic_at(ball(0.5), along_y(20));
    spare.enabled = false;
    add_next(world, spare);
    add_surfaces(world, &random);
    add_jointed(world);
    body_def doomed = dynamic_at(ball(0.5), xyz(-3, 0.5, 0));
    doomed.reports = PILA_REPORT_TOUCH;
    pila_body gone = add(world, doomed);
    run_steps(world, 45);
    for (int i = 0; i < SAMPLE_SHAPES; i++) {
        body_def sample =
            shaped_at(PILA_BODY_DYNAMIC, sample_shape(&random, i), xyz(-20 - i, 0.8, 0));
        sample.user = stats_of(world).bodies;
        add(world, sample);
    }
    run_steps(world, 20);
    assert_ok(PILA(body_destroy)(world, gone));
    release_geometry();
    return world;
}
