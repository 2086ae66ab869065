/* Making surfaces: what is accepted, what is refused, and where they may be used. */
#include <string.h>

#include "support/allocator.h"
#include "support/levels.h"
#include "support/refusal.h"

#if DIMENSIONS == 3
#define POINTS_OF(def) (def).vertices
#define POINTS_NAME "vertices"
#define COUNT_IN(def) (def).triangle_count
#define KEPT_IN(info) (info).triangle_count
#define SURFACE_KIND PILA_SHAPE_MESH
static const uint32_t quad[] = {0, 2, 1, 3, 1, 2};
static const api_vec corners[] = {{-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}, {1, 0, 1}};

/* Two triangles or segments. */
static surface_def small_def(void) {
    surface_def def = surface_def_default();
    def.vertices = corners;
    def.vertex_count = 4;
    def.indices = quad;
    def.triangle_count = 2;
    return def;
}
#else
#define POINTS_OF(def) (def).points
#define POINTS_NAME "points"
#define COUNT_IN(def) (def).count
#define KEPT_IN(info) (info).segment_count
#define SURFACE_KIND PILA_SHAPE_CHAIN
static const api_vec corners[] = {{-1, 0}, {0, 0}, {1, 0}};

static surface_def small_def(void) {
    surface_def def = surface_def_default();
    def.points = corners;
    def.count = 3;
    return def;
}
#endif

static any_shape shape_from(surface_def def) {
    any_geometry *made = NULL;
    assert_ok(surface_create(&def, &made));
    return hold(made);
}

static PILA(geometry_info) info_of(any_shape shape) {
    PILA(shape_info) own;
    PILA(geometry_info) info;
    assert_ok(PILA(shape_get_info)(shape, &own));
    assert_ok(PILA(geometry_get_info)(own.geometry, &info));
    assert_that(own.kind == info.kind);
    return info;
}

static void assert_def_refused(surface_def def, pila_status status, const char *field) {
    any_geometry *made = (any_geometry *)&def;
    assert_refused(surface_create(&def, &made), status, field);
    assert_that(made == NULL);
}

TEST(a_bad_definition_is_refused_by_name) {
    assert_def_refused((surface_def){0}, PILA_ERROR_ARGUMENT, "cookie");
    surface_def def = small_def();
    COUNT_IN(def) = DIMENSIONS == 3 ? 0 : 1;
    assert_def_refused(def, PILA_ERROR_ARGUMENT, "count");
    COUNT_IN(def) = SIZE_MAX;
    assert_def_refused(def, PILA_ERROR_LIMIT, "count");
    def = small_def();
    POINTS_OF(def) = NULL;
    assert_def_refused(def, PILA_ERROR_ARGUMENT, POINTS_NAME);
    for (int i = 0; i < BAD_NUMBERS; i++) {
        bad_number bad = bad_signed(i, PILA_MAX_GEOMETRY_LENGTH);
        api_vec points[COUNT_OF(corners)];
        memcpy(points, corners, sizeof points);
        points[2].y = bad.value;
        POINTS_OF(def) = points;
        assert_def_refused(def, bad.status, POINTS_NAME "[2].y");
    }
}

TEST(bad_materials_are_refused_by_name) {
    pila_material table[] = {{0.5f, 0}, {0.5f, 2}};
    const uint8_t indices[] = {0, 1};
    surface_def def = small_def();
    def.materials = (pila_surface_materials){table, 1, indices};
    assert_def_refused(def, PILA_ERROR_ARGUMENT, "materials.indices[1]");
    def.materials.count = 2;
    assert_def_refused(def, PILA_ERROR_ARGUMENT, "materials.table[1].restitution");
    def.materials.count = PILA_MAX_MATERIALS + 1;
    assert_def_refused(def, PILA_ERROR_LIMIT, "materials.count");
    def.materials = (pila_surface_materials){table, 1, NULL};
    assert_def_refused(def, PILA_ERROR_ARGUMENT, "materials.indices");
}

TEST(a_surface_is_refused_where_a_solid_is_needed) {
    witness scene = new_witness();
    any_shape shape = shape_from(small_def());
    body_def def = shaped_at(PILA_BODY_DYNAMIC, shape, ZERO);
    def.mass = 1;
    pila_body body;
    PILA(ray_hit) hit;
    PILA(pose) pose = {.rotation = to_rotation(UNTURNED)};
    assert_harmless(scene, PILA(body_create)(scene.world, &def, &body), PILA_ERROR_ARGUMENT,
                    "a dynamic body");
    assert_harmless(scene, PILA(body_set_shape)(scene.world, scene.cube, shape),
                    PILA_ERROR_ARGUMENT, "a dynamic body");
    assert_harmless(scene, PILA(body_set_shape)(scene.world, scene.ground, at_scale(shape, 2e5)),
                    PILA_ERROR_LIMIT, "reach");
    assert_harmless(scene,
                    PILA(world_overlap_shape)(scene.world, shape, pose, NULL, &(pila_body_list){0}),
                    PILA_ERROR_ARGUMENT, "surface");
    assert_harmless(
        scene, PILA(world_cast_shape)(scene.world, shape, pose, to_vec(along_x(1)), NULL, &hit),
        PILA_ERROR_ARGUMENT, "surface");

    any_part part = part_at(shape, ZERO);
    PILA(compound_def) compound = PILA(compound_def_default)();
    compound.parts = &part;
    compound.count = 1;
    any_geometry *made;
    assert_refused(PILA(compound_create)(&compound, &made), PILA_ERROR_ARGUMENT, "parts[0].shape");

    def.type = PILA_BODY_KINEMATIC;
    body = add(scene.world, def);
    scene.fingerprint = fingerprint_of(&scene);
    assert_harmless(scene, PILA(body_set_type)(scene.world, body, PILA_BODY_DYNAMIC),
                    PILA_ERROR_ARGUMENT, "a dynamic body");
    end_scene(scene.world);
}

TEST(building_may_fail_at_every_allocation_and_leaks_nothing) {
    for (size_t request = 1;; request++) {
        test_heap heap = {.fail_at = request};
        surface_def def = small_def();
        def.allocator = heap_allocator(&heap);
        def.user = 77;
        any_geometry *made;
        pila_status status = surface_create(&def, &made);
        assert_that(status == (heap.refusals ? PILA_ERROR_MEMORY : PILA_OK));
        if (made) {
            PILA(geometry_info) info = info_of(PILA(shape_of)(made, 1));
            assert_that(info.kind == SURFACE_KIND && info.user == 77 && KEPT_IN(info) == 2 &&
                        info.bytes == heap.bytes);
        }
        PILA(geometry_release)(made);
        assert_count(heap.bytes, 0);
        if (status == PILA_OK) return;
    }
}

TEST(a_surface_with_no_area_is_accepted_and_meets_nothing) {
    const api_vec same[COUNT_OF(corners)] = {0};
    surface_def def = small_def();
    POINTS_OF(def) = same;
    any_shape shape = shape_from(def);
    assert_count(KEPT_IN(info_of(shape)), 0);
    any_world *world = new_world();
    pila_body empty = add(world, shaped_at(PILA_BODY_STATIC, shape, ZERO)),
              body = add_cube(world, along_y(0.5));
    assert_that(body_on_ray(world, along_y(0.1), along_y(-1)).id == 0);
    PILA(nearest_point) nearest;
    assert_ok(PILA(body_get_nearest_point)(world, empty, to_vec(ZERO), &nearest));
    assert_that(nearest.distance == INFINITY);
    run_seconds(world, 1);
    assert_near(position_of(world, body).y, -4.5, 0.01);
    end_scene(world);
}

static void count_line(void *context, api_vec from, api_vec to, uint32_t colour) {
    (void)colour;
    assert_near(from.y, 2, 1e-5);
    *(double *)context += distance(unpack_vec(from), unpack_vec(to));
}

TEST(debug_lines_show_its_edges) {
    any_world *world = new_world();
    add(world, shaped_at(PILA_BODY_STATIC, at_scale(shape_from(small_def()), 3), along_y(2)));
    double length = 0;
    assert_ok(PILA(world_draw_lines)(world, PILA_DEBUG_SHAPES, count_line, &length));
    assert_near(length, DIMENSIONS == 3 ? 24 + 12 * sqrt(2) : 6, 1e-4);
    end_scene(world);
}

#if DIMENSIONS == 3

TEST(vertices_may_be_strided_and_indices_short) {
    unsigned char interleaved[4][23];
    const uint16_t short_quad[] = {0, 2, 1, 3, 1, 2};
    memset(interleaved, 0xff, sizeof interleaved);
    for (int i = 0; i < 4; i++) memcpy(interleaved[i], &corners[i], sizeof corners[i]);
    _Alignas(float) unsigned char aligned[sizeof interleaved];
    surface_def def = small_def();
    def.vertices = memcpy(aligned, interleaved, sizeof aligned);
    def.vertex_stride = sizeof interleaved[0];
    def.indices_16 = short_quad;
    assert_def_refused(def, PILA_ERROR_ARGUMENT, "indices_16");
    def.indices = NULL;

    any_world *world = new_world();
    pila_body body = add(world, shaped_at(PILA_BODY_STATIC, shape_from(def), ZERO));
    assert_that(body_on_ray(world, xyz(0.9, 1, 0.9), xyz(0.9, -1, 0.9)).id == body.id);
    def.vertex_count = 3;
    assert_def_refused(def, PILA_ERROR_ARGUMENT, "indices_16[3]");
    def.vertex_stride = 8;
    assert_def_refused(def, PILA_ERROR_ARGUMENT, "vertex_stride");
    end_scene(world);
}

static void assert_field_refused(pila3_height_field_def def, pila_status status,
                                 const char *field) {
    any_geometry *made;
    assert_refused(pila3_height_field_create(&def, &made), status, field);
}

TEST(a_bad_height_field_is_refused_by_name) {
    float heights[6] = {0};
    pila3_height_field_def def = pila3_height_field_def_default();
    def.heights = heights;
    def.count_x = 3;
    def.count_z = 1;
    assert_field_refused(def, PILA_ERROR_ARGUMENT, "count_z");
    def.count_z = SIZE_MAX / 3 + 1;
    assert_field_refused(def, PILA_ERROR_LIMIT, "count_z");
    def.count_z = 2;
    def.spacing = 0;
    assert_field_refused(def, PILA_ERROR_ARGUMENT, "spacing");
    def.spacing = 1;
    heights[5] = NAN;
    assert_field_refused(def, PILA_ERROR_ARGUMENT, "heights[5]");
    heights[5] = 0;
    for (size_t request = 1; request <= 2; request++) {
        test_heap heap = {.fail_at = request};
        def.allocator = heap_allocator(&heap);
        assert_field_refused(def, PILA_ERROR_MEMORY, "memory");
        assert_count(heap.bytes, 0);
    }
}

TEST(a_hole_lets_a_small_body_through_and_its_rim_holds_a_large_one) {
    const float heights[4 * 4] = {0};
    const bool holes[3 * 3] = {[4] = true};
    const uint8_t indices[3 * 3] = {[2] = 1};
    pila3_height_field_def def = pila3_height_field_def_default();
    def.heights = heights;
    def.count_x = def.count_z = 4;
    def.holes = holes;
    def.materials = (pila_surface_materials){(pila_material[]){{0.6f, 0}, {0.6f, 1}}, 2, indices};
    any_geometry *field;
    assert_ok(pila3_height_field_create(&def, &field));
    assert_count(info_of(pila3_shape_of(field, 1)).triangle_count, 16);

    any_world *world = new_world();
    add(world, shaped_at(PILA_BODY_STATIC, hold(field), ZERO));
    assert_that(body_on_ray(world, xyz(1.5, 1, 1.5), xyz(1.5, -1, 1.5)).id == 0);
    pila_body small = add(world, dynamic_at(ball(0.4), xyz(1.5, 1, 1.5))),
              large = add(world, dynamic_at(ball(0.6), xyz(1.5, 2.1, 1.5)));
    pila_body bouncing = add(world, dynamic_at(ball(0.1), xyz(2.7, 5.1, 0.5)));
    run_seconds(world, 2);
    assert_below(position_of(world, small).y, -10);
    assert_vec_near(position_of(world, large), xyz(1.5, sqrt(0.36 - 0.25), 1.5), 0.003);
    assert_near(position_of(world, bouncing).y, 5.1, 0.2);
    end_scene(world);
}

#else

TEST(a_counter_clockwise_loop_holds_bodies_in) {
    const api_vec square[] = {{-2, -2}, {2, -2}, {2, 2}, {-2, 2}};
    surface_def def = surface_def_default();
    def.points = square;
    def.count = 2;
    def.loop = true;
    assert_def_refused(def, PILA_ERROR_ARGUMENT, "count");
    def.count = 4;
    any_world *world = new_weightless_world();
    add(world, shaped_at(PILA_BODY_STATIC, shape_from(def), ZERO));
    body_def inside = dynamic_at(ball(0.1), ZERO);
    inside.linear_velocity = (api_vec){-70, 31};
    inside.restitution = 1;
    inside.friction = 0;
    pila_body body = add(world, inside);
    for (int step = 0; step < 100; step++) {
        run_steps(world, 1);
        assert_below(fmax(fabs(position_of(world, body).x), fabs(position_of(world, body).y)),
                     1.95);
    }
    assert_above(length(velocity_of(world, body)), 60);
    end_scene(world);
}

TEST(a_belt_runs_along_its_chain) {
    const vec bend[] = {along_x(-4), ZERO, xyz(8, 2, 0)};
    any_world *world = new_sleepy_world();
    body_def def = surface_at(PILA_BODY_STATIC, profile_shape(bend, 3, NULL), ZERO);
    def.surface_velocity.x = 2;
    add(world, def);
    pila_body crate = add(world, dynamic_at(box(0.3, 0.1, 0), xyz(-3, 0.1, 0)));
    run_seconds(world, 4);
    assert_vec_near(velocity_of(world, crate), times(unit(xyz(8, 2, 0)), 2), 0.01);
    end_scene(world);
}

#endif
