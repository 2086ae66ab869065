/* Overlaps, their depths, nearest points, and the order of lists. */
#include "support/large_scenes.h"
#include "support/levels.h"

static size_t list_depths(const any_world *world, any_shape shape, vec at, quat rotation,
                          PILA(overlap) found[8]) {
    size_t count;
    assert_ok(PILA(world_overlap_depths)(
        world, shape, (PILA(pose)){to_vec(at), to_rotation(rotation)}, NULL, found, 8, &count));
    return count;
}

TEST_IN_ALL_UNITS(the_depth_between_two_solids_is_the_shortest_move_that_parts_them) {
    for (int trial = 0; trial < 200; trial++) {
        rng random = begin_trial(trial);
        solid solids[2];
        for (int i = 0; i < 2; i++) {
            solids[i].form = random_form(&random, 0.2, 0.6);
            solids[i].position = random_vec(&random, 0.5);
            solids[i].rotation = random_rotation(&random);
        }
        any_world *world = new_world();
        add(world, def_of_solid(PILA_BODY_STATIC, solids[0]));
        PILA(overlap) found[8];
        size_t count = list_depths(world, to_shape(solids[1].form), solids[1].position,
                                   solids[1].rotation, found);
        double separation = separation_between(solids[0], solids[1]);
        if (fabs(separation) > 1e-3) assert_count(count, separation < 0);
        if (count) {
            assert_near(found->depth / test_units(), -separation, 1e-3);
            assert_near(separation_along(solids[0], solids[1], from_direction(found->normal)),
                        separation, 1e-3);
        }
        end_world(world);
    }
}

TEST(a_surface_gives_a_depth_for_each_direction_and_none_for_inner_edges) {
    const vec corner[] = {along_x(-3), along_x(-0.5), ZERO, along_y(3)};
    any_world *world = new_world();
    add_profile(world, corner, COUNT_OF(corner));
    const any_shape shapes[] = {to_shape(cube(0.3)), to_shape(ball(0.3)),
                                block_hull(xyz(0.3, 0.3, 0.3), ZERO)};
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        describe_case("shape %d", i);
        PILA(overlap) found[8];
        assert_count(list_depths(world, shapes[i], xyz(-0.79, 0.31, 0), UNTURNED, found), 0);
        assert_count(list_depths(world, shapes[i], xyz(-0.79, 0.2, 0.29), UNTURNED, found), 1);
        assert_near(found->depth, 0.1, 1e-5);
        assert_vec_near(from_direction(found->normal), along_y(1), 1e-5);
        assert_near(found->point.y, 0, 1e-5);
        assert_count(list_depths(world, shapes[i], xyz(-0.25, 0.2, 0.29), UNTURNED, found), 2);
        assert_vec_near(plus(times(from_direction(found[0].normal), found[0].depth),
                             times(from_direction(found[1].normal), found[1].depth)),
                        xyz(-0.05, 0.1, 0), 1e-5);
    }
    end_scene(world);
}

TEST(the_nearest_point_of_a_solid_is_that_of_geometry) {
    for (int trial = 0; trial < 200; trial++) {
        rng random = begin_trial(trial);
        solid own = {.form = random_form(&random, 0.1, 1)};
        own.rotation = random_rotation(&random);
        any_part parts[] = {part_at(to_shape(cube(0.1)), along_x(30)),
                            part_at(to_shape(own.form), ZERO)};
        body_def def = def_of_solid(PILA_BODY_STATIC, own);
        if (trial % 3 == 1) def.shape = compound_shape(parts, 2);
        if (trial % 3 == 2 && own.form.kind == BOX) def.shape = block_hull(own.form.half, ZERO);
        any_world *world = new_world();
        vec point = random_vec(&random, trial % 2 ? 5 : 0.5);
        PILA(nearest_point) found;
        assert_ok(PILA(body_get_nearest_point)(world, add(world, def), to_vec(point), &found));
        double expected = distance_to_point(own, point);
        if (expected > 0 || trial % 3 != 2) assert_near(found.distance, expected, 5e-4);
        assert_that((found.distance < 0) == (expected < 0));
        assert_near(distance_to_point(own, from_vec(found.point)), 0, 2e-3);
        assert_count(found.part, trial % 3 == 1);
        end_scene(world);
    }
}

/* No sample of the ground is nearer, and a ball about the point overlaps just if it is larger. */
TEST(the_nearest_point_of_a_surface_is_on_it_and_agrees_with_overlaps) {
    for (int trial = 0; trial < 20 * GROUND_CHUNKS; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        pila_body ground = add_terrain(world, (ground_kind)(trial / 20), rolling_hills, 32, 0.5);
        vec point = random_vec(&random, trial % 4 ? 4 : 30);
        PILA(nearest_point) found;
        assert_ok(PILA(body_get_nearest_point)(world, ground, to_vec(point), &found));
        vec at = from_vec(found.point);
        assert_near(at.y, terrain_height(rolling_hills, 0.5, at), 1e-4);
        assert_near(distance(at, point), found.distance, 1e-4);
        for (int i = 0; i < 300; i++) {
            vec other = random_vec(&random, 8);
            other.y = terrain_height(rolling_hills, 0.5, other);
            assert_above(distance(other, point), found.distance - 1e-4);
        }
        for (int larger = 0; larger < 2 && found.distance > 0.01; larger++) {
            pila_body body;
            pila_body_list list = {&body, 1, 0};
            assert_ok(PILA(world_overlap_shape)(
                world, to_shape(ball(found.distance + (larger ? 1e-3 : -1e-3))),
                (PILA(pose)){to_vec(point), to_rotation(UNTURNED)}, NULL, &list));
            assert_count(list.count, larger);
        }
        end_scene(world);
    }
}

TEST(the_triangles_that_a_box_overlaps_are_listed_in_order) {
    any_world *world = new_world();
    pila_body ground = add_terrain(world, GROUND_FIELD, flat_ground, 16, 1), body;
    pila_body_part parts[20];
    size_t count;
    assert_ok(PILA(world_overlap_parts)(
        world, to_shape(box(0.9, 0.1, 0.4)),
        (PILA(pose)){to_vec(xyz(0, -0.05, 0.5)), to_rotation(UNTURNED)}, NULL, parts, 20, &count));
    assert_count(count, DIMENSIONS == 3 ? 4 : 2);
    for (size_t i = 0; i < count; i++)
        assert_that(parts[i].body.id == ground.id &&
                    parts[i].part == (DIMENSIONS == 3 ? 2 * (8 * 16 + 7) : 7) + i);
    for (int above = 0; above < 2; above++) {
        pila_body_list list = {&body, 1, 0};
        assert_ok(PILA(world_overlap_box)(world, to_vec(xyz(1.2, above ? 0.01 : -0.01, 1.2)),
                                          to_vec(xyz(1.3, 5, 1.3)), NULL, &list));
        assert_count(list.count, !above);
    }
    end_scene(world);
}

/* In a new world that is the order of creation, whatever has become of the trees and the tiles. */
TEST(lists_of_bodies_have_one_order_and_a_short_one_gets_its_start) {
    enum { SIDE = 25, COUNT = SIDE * SIDE };
    static pila_body made[COUNT], listed[COUNT];
    any_world *world = new_weightless_world();
    add_crates(world, SIDE, 0, made);
    rng random = {3};
    for (int i = 0; i < COUNT; i++) set_velocity(world, made[i], random_vec(&random, 5), ZERO);
    run_steps(world, 30);
    const size_t capacities[] = {COUNT, 100, 7};
    for (int trial = 0; trial < 3 * COUNT_OF(capacities); trial++) {
        pila_body_list list = {listed, capacities[trial / 3], 0};
        pila_status status = trial % 3 == 0 ? PILA(world_list_awake)(world, &list)
                             : trial % 3 == 1
                                 ? PILA(world_list_moved)(world, &list)
                                 : PILA(world_overlap_box)(world, to_vec(xyz(-900, -900, -900)),
                                                           to_vec(xyz(900, 900, 900)), NULL, &list);
        assert_that(status == (list.capacity < COUNT ? PILA_ERROR_CAPACITY : PILA_OK) &&
                    list.count == COUNT);
        assert_memory_equal(listed, made, list.capacity * sizeof *made);
    }
    end_world(world);
}
