/* The mass, centre of mass and inertia of a body that is made from a hull. */
#include "geometry/hull_checks.h"
#include "geometry/hull_clouds.h"
#include "support/scene.h"

/* At unit density. The inertia is about the centre, and its products are xy, yz and zx. */
typedef struct mass_properties {
    double mass;
    vec centre, inertia, products;
} mass_properties;

static mass_properties mass_of_hull(const api_vec *points, int count, double radius) {
    PILA(hull_def) hull = hull_def_of(points, count);
    hull.radius = (float)radius;
    PILA(geometry) *geometry;
    assert_ok(PILA(hull_create)(&hull, &geometry));
    any_world *world = new_world();
    body_def def = dynamic_at(cube(1), ZERO);
    def.shape = PILA(shape_of)(geometry, 1);
    def.density = 1;
    def = def_of(world, add(world, def));
    end_world(world);
    PILA(geometry_release)(geometry);
    mass_properties got = {def.mass, unpack_vec(def.centre_of_mass), unpack_spin(def.inertia),
                           ZERO};
#if DIMENSIONS == 3
    got.products = unpack_vec(def.inertia_products);
#endif
    return got;
}

static void assert_mass_near(mass_properties got, mass_properties expected, double share,
                             double size) {
    assert_near(got.mass, expected.mass, share * expected.mass);
    assert_vec_near(got.centre, expected.centre, share * size);
    assert_vec_near(got.inertia, expected.inertia, share * length(expected.inertia));
    assert_vec_near(got.products, expected.products, share * length(expected.inertia));
}

/* Adds the inertia of a mass at an offset, or takes it away. */
static void add_inertia(mass_properties *sum, vec at, double mass) {
    vec squares = xyz(at.x * at.x, at.y * at.y, at.z * at.z);
    vec moments = minus(times(xyz(1, 1, 1), dot(at, at)), squares);
    sum->inertia = moved(sum->inertia, spin_in_space(moments), mass);
    if (DIMENSIONS == 3)
        sum->products = moved(sum->products, xyz(at.x * at.y, at.y * at.z, at.z * at.x), -mass);
}

TEST(a_turned_box_has_the_inertia_of_a_box) {
    enum { CORNERS = 1 << DIMENSIONS };
    for (int trial = 0; trial < 20; trial++) {
        rng random = begin_trial(trial);
        cloud_map map = UNMAPPED;
        map.stretch = plus(map.stretch, random_vec(&random, 0.8));
        map.rotation = random_rotation(&random);
        map.offset = random_vec(&random, 5);
        api_vec points[CORNERS];
        mass_properties expected = {CORNERS * map.stretch.x * map.stretch.y * map.stretch.z,
                                    map.offset, ZERO, ZERO};
        for (int i = 0; i < CORNERS; i++) {
            vec corner = in_space(xyz(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1));
            points[i] = map_point(&random, map, corner);
            /* A solid box has a third of the inertia of its mass shared among its corners. */
            add_inertia(&expected, minus(unpack_vec(points[i]), map.offset),
                        expected.mass / CORNERS / 3);
        }
        assert_mass_near(mass_of_hull(points, CORNERS, 0), expected, 1e-5, 1);
    }
}

/* Evenly spread: a Fibonacci spiral, or a circle. */
static vec spread_direction(int index, int count) {
    if (DIMENSIONS == 2) return ring_point(index, count, 0);
    double y = (2.0 * index + 1) / count - 1, angle = PI * (3 - sqrt(5)) * index;
    return xyz(sqrt(1 - y * y) * cos(angle), y, sqrt(1 - y * y) * sin(angle));
}

/* By bisection, from a point inside. */
static double surface_along(const surface *hull, double radius, vec from, vec direction) {
    double inside = 0, outside = 3 + radius;
    for (int round = 0; round < 14; round++) {
        double middle = (inside + outside) / 2;
        if (distance_outside(hull, moved(from, direction, middle)) > radius)
            outside = middle;
        else
            inside = middle;
    }
    return (inside + outside) / 2;
}

/* Sums thin cones, or in 2D sectors, around a point inside. */
static mass_properties integrate(const surface *hull, double radius) {
    enum { RAYS = DIMENSIONS == 3 ? 4000 : 1000 };
    vec origin = ZERO;
    for (int v = 0; v < hull->vertex_count; v++)
        origin = moved(origin, hull->vertices[v], 1.0 / hull->vertex_count);
    mass_properties sum = {0};
    for (int i = 0; i < RAYS; i++) {
        vec direction = spread_direction(i, RAYS);
        double reach = surface_along(hull, radius, origin, direction);
        double mass =
            (DIMENSIONS == 3 ? 4 * PI : 2 * PI) / RAYS * pow(reach, DIMENSIONS) / DIMENSIONS;
        sum.mass += mass;
        sum.centre = moved(sum.centre, direction, mass * reach * DIMENSIONS / (DIMENSIONS + 1));
        add_inertia(&sum, times(direction, reach), mass * DIMENSIONS / (DIMENSIONS + 2));
    }
    sum.centre = times(sum.centre, 1 / sum.mass);
    add_inertia(&sum, sum.centre, -sum.mass);
    sum.centre = plus(sum.centre, origin);
    return sum;
}

TEST(a_rounded_hull_has_the_mass_of_all_that_is_within_its_radius) {
    static const double radii[] = {0, 0.1, 0.5, 2};
    static const cloud_kind kinds[] = {CLOUD_IN_CUBE, CLOUD_CYLINDER};
    for (int trial = 0; trial < COUNT_OF(radii) * COUNT_OF(kinds); trial++) {
        rng random = begin_trial(trial);
        api_vec points[12];
        cloud_map map = UNMAPPED;
        map.rotation = random_rotation(&random);
        map.offset = random_vec(&random, 3);
        fill_cloud(&random, kinds[trial % COUNT_OF(kinds)], map, points, COUNT_OF(points));
        surface hull = hull_of(points, COUNT_OF(points));
        double radius = radii[trial / COUNT_OF(kinds)];
        assert_mass_near(mass_of_hull(points, COUNT_OF(points), radius), integrate(&hull, radius),
                         1e-3, 1 + radius);
    }
}
