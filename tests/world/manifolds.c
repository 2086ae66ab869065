/* The manifold of every pairing of shapes, against brute force in doubles. */
#include "support/scene.h"

/* How much a face may be preferred to an axis that is barely better, which keeps stacks steady. */
#define AXIS_TOLERANCE 0.006
#define ROUNDING 2e-4

static const char *const kind_names[] = {"box", "ball", "capsule"};

/* Its steps are so short that nothing moves. */
static any_world *new_frozen_world(void) {
    world_def def = test_world_def();
    def.gravity = to_vec(ZERO);
    def.settings.step_seconds = PILA_MIN_STEP_SECONDS;
    def.settings.substeps = 1;
    def.settings.max_push_speed = 1e-3f;
    return make_world(def);
}

/* Slides b away from a, along a line, to the given separation. */
static solid at_separation(solid a, solid b, vec direction, double separation) {
    double near = 0, far = bounding_radius(a.form) + bounding_radius(b.form) + 1;
    for (int i = 0; i < 18; i++) {
        double middle = (near + far) / 2;
        b.position = moved(a.position, direction, middle);
        *(separation_between(a, b) < separation ? &near : &far) = middle;
    }
    return b;
}

static void assert_describes(const any_contact *contact, solid a, solid b) {
    vec normal = from_direction(contact->normal);
    double truth = separation_between(a, b), along_normal = separation_along(a, b, normal);
    assert_near(length(normal), 1, 1e-4);
    assert_between(along_normal, truth - AXIS_TOLERANCE - 0.05 * fabs(truth), truth + ROUNDING);
    assert_between(contact->point_count, 1, COUNT_OF(contact->points));

    double deepest = INFINITY;
    vec deepest_point = ZERO;
    for (int i = 0; i < contact->point_count; i++) {
        vec point = from_vec(contact->points[i].position);
        double separation = contact->points[i].separation / test_units();
        assert_above(separation, along_normal - ROUNDING);
        assert_below(distance_to_point(a, point), fabs(separation) + fabs(truth) + AXIS_TOLERANCE);
        assert_below(distance_to_point(b, point), fabs(separation) + fabs(truth) + AXIS_TOLERANCE);
        if (separation < deepest) deepest_point = point;
        deepest = fmin(deepest, separation);
    }
    assert_near(deepest, truth, AXIS_TOLERANCE + 0.05 * fabs(truth));
    assert_below(distance_to_point(a, deepest_point), fabs(truth) / 2 + AXIS_TOLERANCE);
    assert_below(distance_to_point(b, deepest_point), fabs(truth) / 2 + AXIS_TOLERANCE);
}

/* Whether the two solids get a contact; if so, that of b. */
static bool collide(solid a, solid b, pila_body_type type_of_a, any_contact *contact) {
    any_world *world = new_frozen_world();
    pila_body body_a = add(world, def_of_solid(type_of_a, a));
    pila_body body_b = add(world, def_of_solid(PILA_BODY_DYNAMIC, b));
    run_steps(world, 1);
    any_contact mirrored;
    bool found = find_contact(world, body_b, body_a, contact);
    assert_that(find_contact(world, body_a, body_b, &mirrored) == found);
    if (found)
        assert_vec_near(unpack_vec(mirrored.normal), times(unpack_vec(contact->normal), -1), 0);
    end_world(world);
    return found;
}

typedef quat rotation_source(rng *random);

/* Faces and edges that are parallel, or all but. */
static quat nearly_square(rng *random) {
    vec axis = ZERO;
    axis.at[DIMENSIONS == 3 ? random_below(random, 3) : 2] = 1;
    quat square = turn_about(axis, random_below(random, 4) * PI / 2);
    if (random_chance(random, 0.5)) return square;
    axis = unit(random_spin(random, 1));
    return compose(turn_about(axis, random_magnitude(random, 1e-7, 0.03)), square);
}

static void try_every_pairing(int trials, rotation_source *rotation, double low, double high) {
    for (int trial = 0; trial < trials * FORM_KINDS * FORM_KINDS; trial++) {
        rng random = begin_trial(trial);
        solid a = {.form = random_form_of(&random, (form_kind)(trial % FORM_KINDS), 0.15, 1.5)};
        solid b = {.form = random_form_of(&random, (form_kind)(trial / FORM_KINDS % FORM_KINDS),
                                          0.15, 1.5)};
        describe_case("trial %d, %s and %s", trial, kind_names[a.form.kind],
                      kind_names[b.form.kind]);
        a.position = random_vec(&random, 3);
        a.rotation = rotation(&random);
        b.rotation = rotation(&random);
        vec direction = random_direction(&random);
        b = at_separation(a, b, direction, random_between(&random, low, high));
        any_contact contact;
        bool found = collide(
            a, b, random_chance(&random, 0.5) ? PILA_BODY_STATIC : PILA_BODY_DYNAMIC, &contact);
        assert_that(found == (high < 0));
        if (found) assert_describes(&contact, a, b);
    }
}

TEST_IN_ALL_UNITS(shapes_that_just_overlap_get_the_right_manifold) {
    try_every_pairing(40, random_rotation, -0.03, -0.001);
}

TEST(shapes_with_parallel_faces_and_edges_get_the_right_manifold) {
    try_every_pairing(60, nearly_square, -0.03, -0.001);
}

TEST(shapes_deep_in_each_other_get_the_right_manifold) {
    try_every_pairing(40, random_rotation, -0.28, -0.03);
}

TEST(shapes_that_are_apart_get_none) { try_every_pairing(20, random_rotation, 0.04, 0.2); }

TEST(a_box_on_its_face_is_held_at_its_corners_and_a_capsule_at_its_ends) {
    for (int trial = 0; trial < 20; trial++) {
        rng random = begin_trial(trial);
        solid ground = {box(5, 1, 5), along_y(-1), random_yaw(&random)};
        solid lying = {.form = random_form_of(&random, trial % 2 ? BOX : CAPSULE, 0.2, 1)};
        lying.rotation = compose(random_yaw(&random), turn_z(PI / 2));
        lying.position = along_y(reach_along(lying, along_y(1)) - 0.001);
        any_contact contact;
        assert_that(collide(ground, lying, PILA_BODY_STATIC, &contact));
        assert_count(contact.point_count, trial % 2 ? COUNT_OF(contact.points) : 2);
        vec sum = ZERO;
        for (int i = 0; i < contact.point_count; i++) {
            vec point = from_vec(contact.points[i].position);
            assert_near(length(point), hypot(lying.form.half.y, lying.form.half.z), 0.002);
            sum = plus(sum, point);
        }
        assert_vec_near(sum, ZERO, 0.005);
    }
}

/* Manifolds are kept while bodies barely move, so one that is kept too long shows here. */
TEST(a_manifold_follows_bodies_that_creep_and_turn) {
    for (int trial = 0; trial < 36; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        pila_body ground = add_ground(world);
        form shape = random_form(&random, 0.2, 0.6);
        solid start = {shape, along_y(1.3), random_rotation(&random)};
        pila_body body = add(world, def_of_solid(PILA_BODY_DYNAMIC, start));
        set_velocity(world, body, random_heading(&random), ZERO);
        run_seconds(world, 2);
        for (int look = 0; look < 20; look++) {
            run_steps(world, 6);
            solid now = solid_of(world, body, shape);
            double gap = now.position.y - reach_along(now, along_y(1));
            assert_above(gap, -0.015);
            assert_that(gap > 0 || find_contact(world, body, ground, NULL));
        }
        end_world(world);
    }
}
