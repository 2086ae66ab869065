/* Geometry in the tests' own units. */
#include "support/geometry.h"

enum { MAX_HELD = 256, MAX_POINTS = 64 };

static any_geometry *held[MAX_HELD];
static int held_count;

any_shape hold(any_geometry *geometry) {
    assert_that(held_count < MAX_HELD);
    held[held_count++] = geometry;
    return PILA(shape_of)(geometry, 1);
}

void release_geometry(void) {
    while (held_count) PILA(geometry_release)(held[--held_count]);
}

void end_scene(any_world *world) {
    release_geometry();
    end_world(world);
}

any_shape hull_shape(const vec *points, int count, double radius) {
    api_vec packed[MAX_POINTS];
    assert_that(count <= MAX_POINTS);
    for (int i = 0; i < count; i++) packed[i] = to_vec(points[i]);
    PILA(hull_def) def = PILA(hull_def_default)();
    def.points = packed;
    def.count = (size_t)count;
    def.radius = (float)(radius * test_units());
    any_geometry *hull = NULL;
    assert_ok(PILA(hull_create)(&def, &hull));
    return hold(hull);
}

any_shape compound_shape(const any_part *parts, int count) {
    PILA(compound_def) def = PILA(compound_def_default)();
    def.parts = parts;
    def.count = (size_t)count;
    any_geometry *compound = NULL;
    assert_ok(PILA(compound_create)(&def, &compound));
    return hold(compound);
}

any_shape at_scale(any_shape shape, double scale) {
    PILA(shape_info) info;
    assert_ok(PILA(shape_get_info)(shape, &info));
    return PILA(shape_of)(info.geometry, (float)scale);
}

any_shape block_hull(vec half, vec centre) {
    vec corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = plus(centre, xyz(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                                      i & 4 ? half.z : -half.z));
    return hull_shape(corners, 8, 0);
}

/* The first points are spread out, so that no rock is a sliver. */
any_shape rock_shape(rng *random, double radius) {
    vec points[24];
    int count = DIMENSIONS == 3 ? 9 + random_below(random, 16) : 5 + random_below(random, 4);
    for (int i = 0; i < count; i++) {
        vec direction = random_direction(random);
        if (i < 2 * DIMENSIONS) direction.at[i / 2] += i % 2 ? 2 : -2;
        points[i] = times(unit(direction), radius);
    }
    return hull_shape(points, count, 0);
}

any_part part_at(any_shape shape, vec position) {
    any_part part = PILA(part_default)();
    part.shape = shape;
    part.position = to_vec(position);
    return part;
}

any_shape table_shape(void) {
    any_part parts[5] = {part_at(to_shape(box(0.8, 0.1, 0.6)), along_y(1.1))};
    for (int leg = 0; leg < 4; leg++)
        parts[1 + leg] = part_at(to_shape(box(0.1, 0.5, 0.1)),
                                 xyz(leg & 1 ? 0.7 : -0.7, 0.5, leg & 2 ? 0.5 : -0.5));
    return compound_shape(parts, DIMENSIONS == 3 ? 5 : 3);
}

any_shape deck_shape(int along, int across, double side) {
    int count = DIMENSIONS == 3 ? along * across : along;
    any_part *parts = test_malloc((size_t)count * sizeof *parts);
    for (int i = 0; i < count; i++) {
        int row = i / along;
        parts[i] = part_at(to_shape(cube(side / 2)), times(xyz(i % along, -0.5, row), side));
    }
    any_shape deck = compound_shape(parts, count);
    test_free(parts);
    return deck;
}

/* 2D has no cylinder, and a rounded triangle in its place. */
static any_shape drum_shape(void) {
#if DIMENSIONS == 3
    return pila3_cylinder((float)(0.2 * test_units()), (float)(0.3 * test_units()));
#else
    return hull_shape((vec[]){xyz(-0.2, -0.1, 0), xyz(0.2, -0.1, 0), along_y(0.2)}, 3, 0.1);
#endif
}

any_shape sample_shape(rng *random, int index) {
    any_part parts[3];
    switch (index % SAMPLE_SHAPES) {
    case 0: return rock_shape(random, 0.45);
    case 1: return at_scale(block_hull(xyz(1, 2, 1.5), xyz(1, 1, -0.5)), 0.125);
    case 2: return drum_shape();
    case 3: return at_scale(table_shape(), 0.45);
    case 4:
        parts[0] = part_at(to_shape(box(0.3, 0.2, 0.15)), xyz(0.2, -0.1, 0.1));
        parts[0].rotation = to_rotation(random_rotation(random));
        return compound_shape(parts, 1);
    default:
        parts[0] = part_at(rock_shape(random, 0.3), along_x(-0.3));
        parts[1] = part_at(drum_shape(), along_x(0.2));
        parts[1].rotation = to_rotation(random_rotation(random));
        parts[2] = part_at(to_shape(ball(0.2)), along_y(0.35));
        parts[2].relative_density = 3;
        return compound_shape(parts, 3);
    }
}

body_def shaped_at(pila_body_type type, any_shape shape, vec position) {
    body_def def = PILA(body_def_default)();
    def.type = type;
    def.shape = shape;
    def.position = to_vec(position);
    return def;
}

vec centre_of(const any_world *world, pila_body body) {
    api_vec centre;
    assert_ok(PILA(body_get_centre_of_mass)(world, body, &centre));
    return from_vec(centre);
}

vec velocity_at(const any_world *world, pila_body body, vec point) {
    api_vec velocity;
    assert_ok(PILA(body_get_velocity_at)(world, body, to_vec(point), &velocity));
    return from_vec(velocity);
}

body_def thrown_sample(rng *random, int index) {
    any_shape shape = sample_shape(random, index);
    body_def def = shaped_at(PILA_BODY_DYNAMIC, shape, random_vec(random, 3));
    def.rotation = to_rotation(random_rotation(random));
    def.linear_velocity = to_vec(random_vec(random, 3));
    def.angular_velocity = to_spin(random_spin(random, 3));
    return def;
}

vec drawn_point(const any_world *world, pila_body body, float alpha, vec local) {
    PILA(pose) pose, listed;
    assert_ok(PILA(body_get_pose)(world, body, alpha, &pose));
    assert_ok(PILA(world_read_poses)(world, &body, 1, alpha, &listed));
    assert_vec_near(from_vec(listed.position), from_vec(pose.position), 0);
    vec point = plus(from_vec(pose.position), rotate(from_rotation(pose.rotation), local));

    float matrices[24][16];
    pila_instance_buffer buffer = {.data = matrices, .capacity = 24};
    PILA(body_state) state;
    assert_ok(PILA(body_get_state)(world, body, &state));
    assert_ok(PILA(world_write_instances)(world, 0, alpha, &buffer));
    const float *m = matrices[state.slot];
    vec own = unpack_vec(to_vec(local)), drawn;
    for (int i = 0; i < 3; i++)
        drawn.at[i] = m[i] * own.x + m[4 + i] * own.y + m[8 + i] * own.z + m[12 + i];
    assert_vec_near(from_vec(pack_vec(drawn)), point, 1e-4);
    return point;
}

void add_shaped_jumble(any_world *world, int count, uint64_t seed) {
    rng random = {seed};
    any_shape shapes[SAMPLE_SHAPES + 2] = {to_shape(ball(0.4)), to_shape(capsule(0.3, 0.2))};
    for (int i = 0; i < SAMPLE_SHAPES; i++) shapes[2 + i] = sample_shape(&random, i);
    int side = DIMENSIONS == 3 ? (int)ceil(sqrt(count / 2.0)) : (count + 1) / 2;
    body_def deck = shaped_at(PILA_BODY_STATIC, deck_shape(side, side, 1), ZERO);
    deck.surface_velocity = to_vec(along_x(0.5));
    add(world, deck);
    for (int i = 0; i < count; i++) {
        int row = i / 2 / side;
        body_def def = shaped_at(PILA_BODY_DYNAMIC, shapes[random_below(&random, COUNT_OF(shapes))],
                                 xyz(i / 2 % side, 0.3 + i % 2 * 0.55, row));
        def.rotation = to_rotation(random_rotation(&random));
        def.linear_velocity = to_vec(random_vec(&random, i % 50 ? 3 : 60));
        def.rolling_resistance = i % 3 ? 0 : 0.2f;
        def.restitution = i % 5 ? 0 : 0.5f;
        def.sensor = i % 23 == 0;
        def.reports = PILA_REPORT_TOUCH | PILA_REPORT_HIT;
        def.user = (uint64_t)i + 1;
        add(world, def);
    }
    release_geometry();
}
