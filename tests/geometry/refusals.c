/* Bad compounds, shapes and mass properties are refused by name, and change and leak nothing. */
#include "support/allocator.h"
#include "support/geometry.h"
#include "support/refusal.h"

static void assert_def_refused(PILA(compound_def) def, pila_status status, const char *field) {
    test_heap heap = {0};
    any_geometry *compound = (any_geometry *)&heap;
    def.allocator = heap_allocator(&heap);
    assert_refused(PILA(compound_create)(&def, &compound), status, field);
    assert_that(compound == NULL && heap.bytes == 0);
}

static void assert_part_refused(any_part part, pila_status status, const char *field) {
    any_part parts[] = {PILA(part_default)(), PILA(part_default)(), part};
    PILA(compound_def) def = PILA(compound_def_default)();
    def.parts = parts;
    def.count = COUNT_OF(parts);
    assert_def_refused(def, status, field);
    assert_def_refused(def, status, "parts[2]");
}

#define assert_part_field_refused(field, value, status)                                            \
    do {                                                                                           \
        any_part changed = PILA(part_default)();                                                   \
        changed.material_given = true;                                                             \
        changed.field = value;                                                                     \
        assert_part_refused(changed, status, #field);                                              \
    } while (0)

TEST(a_part_with_a_bad_field_is_refused_by_its_index) {
    for (int i = 0; i < BAD_NUMBERS; i++) {
        describe_case("bad number %d", i);
        bad_number place = bad_signed(i, PILA_MAX_GEOMETRY_LENGTH),
                   factor = bad_size(i, PILA_MAX_FACTOR);
        assert_part_field_refused(position, vec_ending_in(place.value), place.status);
        assert_part_field_refused(relative_density, factor.value, factor.status);
        assert_part_field_refused(friction, factor.value, factor.status);
        assert_part_field_refused(restitution, bad_bounded(i, 0, 1).value, PILA_ERROR_ARGUMENT);
    }
    assert_part_field_refused(rotation, pack_rotation(turn_z(NAN)), PILA_ERROR_ARGUMENT);
    assert_part_field_refused(cookie, 0, PILA_ERROR_ARGUMENT);
    assert_part_field_refused(shape, (any_shape){0}, PILA_ERROR_ARGUMENT);
    assert_part_refused(part_at(api_ball(-1), ZERO), PILA_ERROR_ARGUMENT, "radius");
}

TEST(a_compound_cannot_be_nested) {
    any_part part = PILA(part_default)();
    assert_part_refused(part_at(table_shape(), ZERO), PILA_ERROR_ARGUMENT, "nested");
    assert_part_refused(part_at(compound_shape(&part, 1), ZERO), PILA_ERROR_ARGUMENT, "nested");
    release_geometry();
}

TEST(a_compound_needs_from_one_part_to_the_limit) {
    any_part part = PILA(part_default)();
    PILA(compound_def) def = PILA(compound_def_default)();
    def.parts = &part;
    assert_def_refused(def, PILA_ERROR_ARGUMENT, "count");
    def.count = PILA_MAX_PARTS + 1;
    assert_def_refused(def, PILA_ERROR_LIMIT, "count");
    def.count = SIZE_MAX;
    assert_def_refused(def, PILA_ERROR_LIMIT, "count");
    def.count = 1;
    assert_refused(PILA(compound_create)(&def, NULL), PILA_ERROR_ARGUMENT, "geometry");
    def.parts = NULL;
    assert_def_refused(def, PILA_ERROR_ARGUMENT, "parts");
    assert_def_refused((PILA(compound_def)){.parts = &part, .count = 1}, PILA_ERROR_ARGUMENT,
                       "cookie");
    any_geometry *compound;
    assert_refused(PILA(compound_create)(NULL, &compound), PILA_ERROR_ARGUMENT, "def");
}

/* By every call that takes a shape into a world. */
static void assert_shape_refused(any_shape shape, pila_status status, const char *field) {
    witness scene = new_witness();
    body_def def = shaped_at(PILA_BODY_STATIC, shape, ZERO);
    PILA(pose) pose = {.rotation = def.rotation};
    pila_body body;
    size_t count;
    assert_harmless(scene, PILA(body_create)(scene.world, &def, &body), status, field);
    assert_harmless(scene, PILA(body_set_shape)(scene.world, scene.cube, shape), status, field);
    assert_harmless(scene,
                    PILA(world_overlap_shape)(scene.world, shape, pose, NULL, &(pila_body_list){0}),
                    status, field);
    assert_harmless(scene,
                    PILA(world_overlap_parts)(scene.world, shape, pose, NULL, NULL, 0, &count),
                    status, field);
    end_world(scene.world);
}

TEST(a_bad_scale_is_refused) {
    any_shape shapes[] = {block_hull(xyz(1, 1, 1), ZERO), table_shape()};
    for (int kind = 0; kind < COUNT_OF(shapes); kind++) {
        for (int i = 0; i < BAD_NUMBERS; i++) {
            describe_case("shape %d, bad number %d", kind, i);
            bad_number bad = bad_size(i, PILA_MAX_FACTOR);
            assert_shape_refused(at_scale(shapes[kind], bad.value), bad.status, "scale");
        }
        assert_shape_refused(at_scale(shapes[kind], 0), PILA_ERROR_ARGUMENT, "scale");
        assert_shape_refused(at_scale(shapes[kind], 1e-4), PILA_ERROR_LIMIT, "scale");
        assert_shape_refused(at_scale(shapes[kind], 2e4), PILA_ERROR_LIMIT, "scale");
    }
    assert_part_refused(part_at(at_scale(shapes[0], -1), ZERO), PILA_ERROR_ARGUMENT, "scale");
    assert_shape_refused(PILA(shape_of)(NULL, 1), PILA_ERROR_ARGUMENT, "geometry");
    release_geometry();
}

#if DIMENSIONS == 3
#define OTHER(name) pila2_##name
static const pila_vec2 corners[] = {{0, 0}, {1, 0}, {0, 1}};
#else
#define OTHER(name) pila3_##name
static const pila_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
#endif

TEST(geometry_of_the_other_dimension_is_refused) {
    OTHER(hull_def) def = OTHER(hull_def_default)();
    def.points = corners;
    def.count = COUNT_OF(corners);
    OTHER(geometry) * other;
    assert_ok(OTHER(hull_create)(&def, &other));
    const any_geometry *mistaken = (const any_geometry *)other;
    const char *dimension = DIMENSIONS == 3 ? "2D" : "3D";
    any_shape shape = PILA(shape_of)(mistaken, 1);
    assert_shape_refused(shape, PILA_ERROR_ARGUMENT, dimension);
    assert_part_refused(part_at(shape, ZERO), PILA_ERROR_ARGUMENT, dimension);
    assert_refused(PILA(shape_get_info)(shape, &(PILA(shape_info)){0}), PILA_ERROR_ARGUMENT,
                   dimension);
    assert_refused(PILA(geometry_get_info)(mistaken, &(PILA(geometry_info)){0}),
                   PILA_ERROR_ARGUMENT, dimension);
    OTHER(geometry_release)(other);
}

TEST(bad_centres_and_surfaces_are_refused) {
    witness scene = new_witness();
    for (int i = 0; i < BAD_NUMBERS; i++) {
        describe_case("bad number %d", i);
        bad_number factor = bad_size(i, PILA_MAX_FACTOR), speed = bad_signed(i, PILA_MAX_SPEED),
                   place = bad_signed(i, PILA_MAX_HALF_SIZE);
        api_vec centre = vec_ending_in(place.value);
        assert_harmless(scene,
                        PILA(body_set_rolling_resistance)(scene.world, scene.cube, factor.value),
                        factor.status, "resistance");
        assert_harmless(
            scene,
            PILA(body_set_surface_velocity)(scene.world, scene.ground, vec_ending_in(speed.value)),
            speed.status, "velocity");
        assert_harmless(scene, PILA(body_set_centre_of_mass)(scene.world, scene.cube, &centre),
                        place.status, "centre");
    }
    end_world(scene.world);
}

TEST(a_dynamic_compound_needs_a_part_with_mass_or_a_given_mass) {
    any_part parts[] = {PILA(part_default)(), part_at(to_shape(cube(0.5)), along_x(2))};
    parts[0].relative_density = parts[1].relative_density = 0;
    for (int count = 1; count <= 2; count++) {
        witness scene = new_witness();
        body_def def = shaped_at(PILA_BODY_DYNAMIC, compound_shape(parts, count), ZERO);
        pila_body body;
        assert_harmless(scene, PILA(body_create)(scene.world, &def, &body), PILA_ERROR_ARGUMENT,
                        "relative_density");
        assert_harmless(scene, PILA(body_set_shape)(scene.world, scene.cube, def.shape),
                        PILA_ERROR_ARGUMENT, "relative_density");
        def.mass = 5;
        assert_vec_near(centre_of(scene.world, add(scene.world, def)), along_x(count - 1), 1e-6);
        end_scene(scene.world);
    }
}

#if DIMENSIONS == 3
TEST(a_bad_cylinder_is_refused) {
    for (int i = 0; i < BAD_NUMBERS; i++) {
        describe_case("bad number %d", i);
        bad_number bad = bad_size(i, PILA_MAX_HALF_SIZE);
        assert_shape_refused(pila3_cylinder(bad.value, 1), bad.status, "half_height");
        assert_shape_refused(pila3_cylinder(1, bad.value), bad.status, "radius");
    }
    assert_shape_refused(pila3_cylinder(0, 1), PILA_ERROR_ARGUMENT, "half_height");
}

TEST(a_tensor_that_is_not_positive_is_refused) {
    const pila_vec3 diagonal = {100, 100, 100};
    const pila_vec3 products[] = {
        {101, 0, 0}, {0, -150, 0}, {-60, -60, -60}, {0, 0, NAN}, {INFINITY, 0, 0}};
    witness scene = new_witness();
    for (int i = 0; i < COUNT_OF(products); i++) {
        describe_case("products %d", i);
        body_def def = PILA(body_def_default)();
        def.inertia = diagonal;
        def.inertia_products = products[i];
        pila_body body;
        assert_harmless(scene, pila3_body_create(scene.world, &def, &body), PILA_ERROR_ARGUMENT,
                        "inertia_products");
        assert_harmless(scene,
                        pila3_body_set_inertia(scene.world, scene.cube, diagonal, products[i]),
                        PILA_ERROR_ARGUMENT, "inertia_products");
    }
    end_world(scene.world);
}
#endif
