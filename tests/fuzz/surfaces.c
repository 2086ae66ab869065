/* For libFuzzer: any triangles are either refused for a reason that holds, or give a surface in
 * which a ray finds each sound one, and which bodies can fall on. */
#include "support/allocator.h"
#include "support/levels.h"
#include "support/script.h"

enum { MAX_POINTS = 64, MAX_TRIANGLES = 300 };

typedef struct soup {
    api_vec points[MAX_POINTS];
    uint32_t indices[DIMENSIONS * MAX_TRIANGLES];
    unsigned point_count, count;
    bool is_valid;
} soup;

/* A coarse lattice is full of repeated, collinear and coplanar points. */
static void read_soup(soup *all, script *bytes) {
    bytes->hostility = read_below(bytes, 3);
    bool on_lattice = read_one_in(bytes, 2);
    all->point_count = 3 + read_below(bytes, MAX_POINTS - 2);
    all->is_valid = true;
    for (unsigned i = 0; i < all->point_count; i++) {
        vec point = unpack_vec(read_vec(bytes, -2, 2));
        for (int axis = 0; axis < DIMENSIONS; axis++) {
            if (on_lattice) point.at[axis] = floor(point.at[axis]);
            all->is_valid &= fabs(point.at[axis]) <= PILA_MAX_GEOMETRY_LENGTH;
        }
        all->points[i] = pack_vec(point);
    }
    all->count = DIMENSIONS == 2 ? all->point_count - 1 : 1 + read_below(bytes, 256);
    for (unsigned i = 0; i < DIMENSIONS * all->count; i++) {
        all->indices[i] =
            DIMENSIONS == 2 ? i / 2 + i % 2 : read_below(bytes, all->point_count + (i == 4));
        all->is_valid &= all->indices[i] < all->point_count;
    }
}

static void assert_each_is_hit(const any_world *world, const soup *all) {
    for (unsigned i = 0; i < all->count; i++) {
        vec corners[DIMENSIONS], middle = ZERO;
        double reach = 0;
        for (unsigned k = 0; k < DIMENSIONS; k++) {
            corners[k] = unpack_vec(all->points[all->indices[DIMENSIONS * i + k]]);
            middle = moved(middle, corners[k], 1.0 / DIMENSIONS);
            reach = fmax(length(corners[k]), reach);
        }
        vec side = minus(corners[1], corners[0]),
            area = DIMENSIONS == 3 ? cross(side, minus(corners[DIMENSIONS - 1], corners[0]))
                                   : cross(along_z(1), side);
        if (length(area) < 0.05 || reach > 4) continue;
        assert_that(
            body_on_ray(world, moved(middle, unit(area), 0.5), moved(middle, unit(area), -0.05))
                .id != 0);
    }
}

static void use_surface(const any_geometry *surface, const soup *all, script *bytes) {
    any_world *world = new_world();
    body_def def = shaped_at(PILA_BODY_STATIC, PILA(shape_of)(surface, 1), ZERO);
    pila_body ground;
    if (PILA(body_create)(world, &def, &ground) == PILA_OK) assert_each_is_hit(world, all);
    rng random = {read_below(bytes, 256)};
    for (int kind = 0; kind < RIDER_KINDS; kind++) {
        def = shaped_at(PILA_BODY_DYNAMIC, rider_of_kind(kind).shape, random_vec(&random, 2));
        def.linear_velocity = to_vec(random_vec(&random, 20));
        add(world, def);
    }
    run_steps(world, 4);
    end_scene(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static soup all;
    script bytes = {.bytes = data, .size = size};
    read_soup(&all, &bytes);
    test_heap heap = {0};
    surface_def def = surface_def_default();
    def.allocator = heap_allocator(&heap);
    def.two_sided = read_one_in(&bytes, 2);
#if DIMENSIONS == 3
    def.vertices = all.points;
    def.vertex_count = all.point_count;
    def.indices = all.indices;
    def.triangle_count = all.count;
#else
    def.points = all.points;
    def.count = all.point_count;
#endif
    any_geometry *surface;
    assert_that((surface_create(&def, &surface) == PILA_OK) == all.is_valid);
    if (surface) use_surface(surface, &all, &bytes);
    PILA(geometry_release)(surface);
    assert_count(heap.bytes, 0);
    return 0;
}
