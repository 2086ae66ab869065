/* Shapes and parts are read back as they were given, and their debug lines lie on them. */
#include "support/geometry.h"

static PILA(shape_info) info_of(any_shape shape) {
    PILA(shape_info) info;
    assert_ok(PILA(shape_get_info)(shape, &info));
    return info;
}

/* That of a body which was given the shape, and a centre to put it in another frame. */
static PILA(shape_info) info_in_body(any_shape shape, bool centre_given) {
    any_world *world = new_world();
    body_def def = shaped_at(PILA_BODY_DYNAMIC, shape, ZERO);
    def.centre_given = centre_given;
    def.centre_of_mass = to_vec(along_x(1));
    PILA(shape_info) info = info_of(def_of(world, add(world, def)).shape);
    end_world(world);
    return info;
}

TEST(a_body_gives_back_the_kind_and_sizes_of_its_shape) {
    for (int given = 0; given < 2; given++) {
        PILA(shape_info) info = info_in_body(to_shape(box(1, 2, 3)), given);
        assert_that(info.kind == PILA_SHAPE_BOX && info.radius == 0 && !info.geometry);
        assert_vec_near(from_vec(info.half_sizes), in_space(xyz(1, 2, 3)), 0);
        info = info_in_body(api_ball(2), given);
        assert_that(info.kind == PILA_SHAPE_SPHERE && info.radius == 2 && info.half_height == 0);
        info = info_in_body(PILA(capsule)(3, 2), given);
        assert_that(info.kind == PILA_SHAPE_CAPSULE && info.radius == 2 && info.half_height == 3);
#if DIMENSIONS == 3
        info = info_in_body(pila3_cylinder(3, 2), given);
        assert_that(info.kind == PILA_SHAPE_CYLINDER && info.radius == 2 && info.half_height == 3);
#endif
        any_part only = PILA(part_default)();
        any_shape shapes[] = {block_hull(xyz(1, 2, 3), along_x(4)), table_shape(),
                              compound_shape(&only, 1)};
        for (int i = 0; i < COUNT_OF(shapes); i++) {
            info = info_in_body(at_scale(shapes[i], 2.5), given);
            assert_that(info.kind == (i ? PILA_SHAPE_COMPOUND : PILA_SHAPE_HULL) &&
                        info.scale == 2.5f);
            assert_that(info.geometry == info_of(shapes[i]).geometry && info.radius == 0);
        }
    }
    assert_refused(PILA(shape_get_info)((any_shape){0}, &(PILA(shape_info)){0}),
                   PILA_ERROR_ARGUMENT, "shape");
    release_geometry();
}

TEST(a_compound_gives_back_its_parts_in_the_callers_order) {
    enum { COUNT = 40 };
    rng random = begin_trial(0);
    any_shape rock = rock_shape(&random, 1);
    any_part parts[COUNT], part;
    for (int i = 0; i < COUNT; i++) {
        parts[i] = part_at(at_scale(rock, 1 + i), random_vec(&random, 50));
        parts[i].rotation = to_rotation(random_rotation(&random));
        parts[i].relative_density = parts[i].friction = (float)i;
        parts[i].filter.mask = (uint64_t)i;
    }
    PILA(compound_def) def = PILA(compound_def_default)();
    def.parts = parts;
    def.count = COUNT;
    def.user = UINT64_MAX;
    any_geometry *compound;
    assert_ok(PILA(compound_create)(&def, &compound));
    PILA(geometry_info) info;
    assert_ok(PILA(geometry_get_info)(compound, &info));
    assert_that(info.kind == PILA_SHAPE_COMPOUND && info.part_count == COUNT &&
                info.user == UINT64_MAX && info.vertex_count == 0);
    for (size_t i = 0; i < COUNT; i++) {
        assert_ok(PILA(geometry_get_part)(compound, i, &part));
        assert_vec_near(from_vec(part.position), from_vec(parts[i].position), 0);
        assert_below(angle_between(from_rotation(part.rotation), from_rotation(parts[i].rotation)),
                     1e-12);
        assert_that(part.relative_density == (float)i && part.friction == (float)i &&
                    part.filter.mask == i);
        assert_that(info_of(part.shape).geometry == info_of(rock).geometry &&
                    info_of(part.shape).scale == (float)(1 + i));
    }
    assert_refused(PILA(geometry_get_part)(compound, COUNT, &part), PILA_ERROR_ARGUMENT, "index");
    assert_refused(PILA(geometry_get_part)(info_of(rock).geometry, 0, &part), PILA_ERROR_ARGUMENT,
                   "compound");
    PILA(geometry_release)(compound);
    release_geometry();
}

static size_t count_in_box(const any_world *world, vec centre, vec half) {
    pila_body body;
    pila_body_list list = {.bodies = &body, .capacity = 1};
    PILA(pose) pose = {to_vec(centre), to_rotation(UNTURNED)};
    assert_ok(
        PILA(world_overlap_shape)(world, to_shape(box(half.x, half.y, half.z)), pose, NULL, &list));
    return list.count;
}

typedef struct wireframe {
    const any_world *world;
    vec lower, upper;
    bool on_surface; /* each end must touch a body */
} wireframe;

static void take_line(void *context, api_vec from, api_vec to, uint32_t colour) {
    wireframe *frame = context;
    (void)colour;
    for (int end = 0; end < 2; end++) {
        vec point = from_vec(end ? to : from);
        for (int axis = 0; axis < DIMENSIONS; axis++) {
            frame->lower.at[axis] = fmin(frame->lower.at[axis], point.at[axis]);
            frame->upper.at[axis] = fmax(frame->upper.at[axis], point.at[axis]);
        }
        if (frame->on_surface)
            assert_count(count_in_box(frame->world, point, xyz(0.002, 0.002, 0.002)), 1);
    }
}

static wireframe wireframe_of(const any_world *world, uint32_t what) {
    wireframe frame = {world, xyz(1e9, 1e9, 1e9), xyz(-1e9, -1e9, -1e9), what == PILA_DEBUG_SHAPES};
    assert_ok(PILA(world_draw_lines)(world, what, take_line, &frame));
    return frame;
}

TEST_IN_ALL_UNITS(a_wireframe_lies_on_its_body_and_spans_it_and_bounds_enclose_it) {
    for (int trial = 0; trial < 3 * SAMPLE_SHAPES; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        body_def def = thrown_sample(&random, trial);
        def.type = (pila_body_type)(trial / SAMPLE_SHAPES);
        add(world, def);
        wireframe shape = wireframe_of(world, PILA_DEBUG_SHAPES),
                  bounds = wireframe_of(world, PILA_DEBUG_BOUNDS);
        for (int axis = 0; axis < DIMENSIONS; axis++) {
            assert_between(shape.lower.at[axis] - bounds.lower.at[axis], -1e-4, 1.5);
            assert_between(bounds.upper.at[axis] - shape.upper.at[axis], -1e-4, 1.5);
            vec beyond = from_vec(def.position);
            beyond.at[axis] = shape.upper.at[axis] + 5.05;
            assert_count(count_in_box(world, beyond, xyz(5, 5, 5)), 0);
            beyond.at[axis] = shape.lower.at[axis] - 5.05;
            assert_count(count_in_box(world, beyond, xyz(5, 5, 5)), 0);
        }
        end_scene(world);
    }
}

TEST(the_contact_lines_of_a_table_stand_under_its_legs) {
    any_world *world = new_world();
    add_ground(world);
    add(world, shaped_at(PILA_BODY_DYNAMIC, table_shape(), along_x(4)));
    run_steps(world, 5);
    wireframe lines = wireframe_of(world, PILA_DEBUG_CONTACTS);
    assert_near(lines.lower.x, 3.2, 0.01);
    assert_near(lines.upper.x, 4.8, 0.01);
    assert_near(lines.lower.y, 0, 0.01);
    end_scene(world);
}
