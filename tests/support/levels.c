/* Surfaces for tests. */
#include "support/levels.h"

#include <stdlib.h>

double flat_ground(double x, double z) { return (void)x, (void)z, 0; }
double rolling_hills(double x, double z) {
    return 2 * sin(0.2 * x) * cos(0.17 * z) + 0.3 * sin(1.1 * x + 0.9 * z);
}

double terrain_height(height_function *height, double spacing, vec at) {
    double x = floor(at.x / spacing) * spacing,
           z = DIMENSIONS == 3 ? floor(at.z / spacing) * spacing : 0;
    double u = (at.x - x) / spacing, v = DIMENSIONS == 3 ? (at.z - z) / spacing : 0;
    double beside = height(x + spacing, z), behind = height(x, z + spacing);
    if (u + v <= 1) return height(x, z) * (1 - u - v) + beside * u + behind * v;
    return height(x + spacing, z + spacing) * (u + v - 1) + beside * (1 - v) + behind * (1 - u);
}

body_def surface_at(pila_body_type type, any_shape shape, vec position) {
    body_def def = shaped_at(type, at_scale(shape, test_units()), position);
    if (test_units() != 1) def.rotation = pack_rotation((quat){along_z(1), 0});
    return def;
}

/* Some of the cells, from `first` on. The surface's origin is at the terrain's. */
typedef struct patch {
    ground_kind kind;
    height_function *height;
    double spacing;
    int first[2], cells;
} patch;

static vec sample(const patch *of, int i, int k) {
    double x = (of->first[0] + i) * of->spacing,
           z = DIMENSIONS == 3 ? (of->first[1] + k) * of->spacing : 0;
    return xyz(x, of->height(x, z), z);
}

static void *zeroed(int count, size_t size) {
    void *items = calloc((size_t)count, size);
    assert_that(items != NULL);
    return items;
}

#if DIMENSIONS == 3

static any_shape mesh_shape(surface_def def, const api_vec *vertices, int count,
                            const uint32_t *indices, int corners) {
    def.vertices = vertices;
    def.vertex_count = (size_t)count;
    def.indices = indices;
    def.triangle_count = (size_t)corners / 3;
    any_geometry *mesh = NULL;
    assert_ok(pila3_mesh_create(&def, &mesh));
    return hold(mesh);
}

typedef struct soup {
    api_vec *vertices;
    uint32_t *indices;
    int count;
} soup;

static void add_triangle(soup *to, vec a, vec b, vec c) {
    for (int i = 0; i < 3; i++, to->count++) {
        to->vertices[to->count] = pack_vec(i == 0 ? a : i == 1 ? b : c);
        to->indices[to->count] = (uint32_t)to->count;
    }
}

/* A split of one edge is a T-junction for the neighbour, and one close to a corner makes a sliver.
 */
static void add_messy_triangle(soup *to, rng *random, vec a, vec b, vec c) {
    int fault = random_below(random, 8);
    vec split = moved(b, minus(c, b), fault == 0 ? random_magnitude(random, 1e-7, 1e-2) : 0.37);
    if (fault < 3) add_triangle(to, a, b, split);
    add_triangle(to, a, fault < 3 ? split : b, c);
    if (fault == 2 || fault == 3) add_triangle(to, b, split, c);
    if (fault == 4) add_triangle(to, b, c, a);
    if (fault == 5) add_triangle(to, a, a, b);
}

static any_shape patch_shape(const patch *of) {
    int side = of->cells + 1;
    soup all = {zeroed(18 * side * side, sizeof(api_vec)),
                zeroed(18 * side * side, sizeof(uint32_t)), 0};
    bool shares = of->kind != GROUND_SOUP && of->kind != GROUND_MESSY;
    rng random = {7};
    for (int half = 0; half < 2 * of->cells * of->cells; half++) {
        int second = half % 2, i = half / 2 % of->cells + second, k = half / 2 / of->cells + second,
            way = 1 - 2 * second;
        vec a = sample(of, i, k), b = sample(of, i, k + way), c = sample(of, i + way, k);
        if (of->kind == GROUND_MESSY)
            add_messy_triangle(&all, &random, a, b, c);
        else
            add_triangle(&all, a, b, c);
        for (int corner = 0; shares && corner < 3; corner++)
            all.indices[3 * half + corner] =
                (uint32_t)((k + way * (corner == 1)) * side + i + way * (corner == 2));
    }
    for (int i = 0; shares && i < side * side; i++)
        all.vertices[i] = pack_vec(sample(of, i % side, i / side));
    any_shape shape = mesh_shape(surface_def_default(), all.vertices,
                                 shares ? side * side : all.count, all.indices, all.count);
    free(all.vertices);
    free(all.indices);
    return shape;
}

static pila_body add_field(any_world *world, const patch *of) {
    int side = of->cells + 1;
    float *heights = zeroed(side * side, sizeof(float));
    for (int i = 0; i < side * side; i++) heights[i] = (float)sample(of, i % side, i / side).y;
    pila3_height_field_def def = pila3_height_field_def_default();
    def.heights = heights;
    def.count_x = def.count_z = (size_t)side;
    def.spacing = (float)of->spacing;
    any_geometry *field = NULL;
    assert_ok(pila3_height_field_create(&def, &field));
    free(heights);
    return add(world, surface_at(PILA_BODY_STATIC, hold(field),
                                 times(xyz(of->first[0], 0, of->first[1]), of->spacing)));
}

any_shape profile_shape(const vec *points, int count, const surface_def *options) {
    soup all = {zeroed(48 * count, sizeof(api_vec)), zeroed(48 * count, sizeof(uint32_t)), 0};
    for (int i = 0; i + 1 < count; i++) {
        for (int z = -4; z < 4; z++) {
            vec a = plus(points[i], along_z(z)), b = plus(points[i + 1], along_z(z));
            add_triangle(&all, a, plus(a, along_z(1)), b);
            add_triangle(&all, plus(b, along_z(1)), b, plus(a, along_z(1)));
        }
    }
    any_shape shape = mesh_shape(options ? *options : surface_def_default(), all.vertices,
                                 all.count, all.indices, all.count);
    free(all.vertices);
    free(all.indices);
    return shape;
}

#else

any_shape profile_shape(const vec *points, int count, const surface_def *options) {
    api_vec *packed = zeroed(count, sizeof *packed);
    for (int i = 0; i < count; i++) packed[i] = pack_vec(points[i]);
    surface_def def = options ? *options : surface_def_default();
    def.points = packed;
    def.count = (size_t)count;
    any_geometry *chain = NULL;
    assert_ok(pila2_chain_create(&def, &chain));
    free(packed);
    return hold(chain);
}

static any_shape patch_shape(const patch *of) {
    vec *points = zeroed(2 * of->cells + 2, sizeof *points);
    int count = 0;
    rng random = {7};
    for (int i = 0; i <= of->cells; i++) {
        vec at = points[count++] = sample(of, i, 0);
        if (of->kind == GROUND_SOUP) points[count++] = at;
        if (of->kind == GROUND_MESSY && i < of->cells)
            points[count++] =
                moved(at, minus(sample(of, i + 1, 0), at), random_magnitude(&random, 1e-7, 0.5));
    }
    any_shape shape = profile_shape(points, count, NULL);
    free(points);
    return shape;
}

#endif

pila_body add_terrain(any_world *world, ground_kind kind, height_function *height, int cells,
                      double spacing) {
    int across = kind != GROUND_CHUNKS ? 1 : DIMENSIONS == 3 ? 4 : 16;
    patch part = {kind, height, spacing, {-cells / 2, -cells / 2}, cells / across};
#if DIMENSIONS == 3
    if (kind == GROUND_FIELD) return add_field(world, &part);
#endif
    pila_body body = NO_BODY;
    for (int i = 0; i < (across == 1 ? 1 : 16); i++) {
        part.first[0] = i % across * part.cells - cells / 2;
        part.first[1] = i / across * part.cells - cells / 2;
        body = add(world, surface_at(PILA_BODY_STATIC, patch_shape(&part), ZERO));
    }
    return body;
}

pila_body add_profile(any_world *world, const vec *points, int count) {
    return add(world, surface_at(PILA_BODY_STATIC, profile_shape(points, count, NULL), ZERO));
}

rider rider_of_kind(int kind) {
    any_part feet[] = {part_at(to_shape(box(0.1, 0.2, 0.3)), along_x(-0.25)),
                       part_at(to_shape(box(0.1, 0.2, 0.3)), along_x(0.25)),
                       part_at(to_shape(box(0.35, 0.05, 0.3)), along_y(0.25))};
    switch (kind) {
    case 0: return (rider){to_shape(cube(0.3)), 0.3};
    case 1: return (rider){to_shape(ball(0.3)), 0.3};
    case 2: return (rider){to_shape(capsule(0.15, 0.2)), 0.35};
    case 3: return (rider){block_hull(xyz(0.35, 0.2, 0.25), ZERO), 0.2};
#if DIMENSIONS == 3
    case 5:
        return (rider){pila3_cylinder((float)(0.2 * test_units()), (float)(0.3 * test_units())),
                       0.2};
#endif
    default: return (rider){compound_shape(feet, COUNT_OF(feet)), 0.2};
    }
}
