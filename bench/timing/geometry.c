/* The benchmarks of building hulls and compounds. Freeing them is not timed. */
#include "cli/fail.h"
#include "measure/stopwatch.h"
#include "scenes/builders.h"
#include "scenes/rocks.h"
#include "scenes/sim_convert.h"
#include "timing/benchmarks.h"

#include <stdio.h>
#include <stdlib.h>

/* Only the definition of one kind and one dimension is in use. */
typedef struct order {
    int dimension;
    bool is_hull;
    pila2_hull_def flat_hull;
    pila3_hull_def solid_hull;
    pila2_compound_def flat_compound;
    pila3_compound_def solid_compound;
} order;

typedef struct product {
    double seconds;
    size_t bytes, corners, parts;
} product;

static product build_flat(const order *order) {
    pila2_geometry *geometry;
    double began = seconds_now();
    must(order->is_hull ? pila2_hull_create(&order->flat_hull, &geometry)
                        : pila2_compound_create(&order->flat_compound, &geometry));
    double seconds = seconds_now() - began;
    pila2_geometry_info info;
    must(pila2_geometry_get_info(geometry, &info));
    pila2_geometry_release(geometry);
    return (product){seconds, info.bytes, info.vertex_count, info.part_count};
}

static product build_solid(const order *order) {
    pila3_geometry *geometry;
    double began = seconds_now();
    must(order->is_hull ? pila3_hull_create(&order->solid_hull, &geometry)
                        : pila3_compound_create(&order->solid_compound, &geometry));
    double seconds = seconds_now() - began;
    pila3_geometry_info info;
    must(pila3_geometry_get_info(geometry, &info));
    pila3_geometry_release(geometry);
    return (product){seconds, info.bytes, info.vertex_count, info.part_count};
}

static void time_order(timer *timer, const order *order) {
    work work = {0};
    product product = {0};
    while (timer_wants(timer, 1)) {
        product = order->dimension == 2 ? build_flat(order) : build_solid(order);
        timer_add_seconds(timer, product.seconds);
        work.bytes += (double)product.bytes;
    }
    char label[96];
    snprintf(label, sizeof label, "%zu %s in %zu bytes",
             order->is_hull ? product.corners : product.parts, order->is_hull ? "corners" : "parts",
             product.bytes);
    timer_set_label(timer, label);
    report_work(timer, work);
}

static void time_hull(timer *timer, const subject *subject, vec3 (*draw)(generator *, int)) {
    size_t count = subject->size;
    pila_vec2 *flat = allocate(count, sizeof *flat);
    pila_vec3 *solid = allocate(count, sizeof *solid);
    generator random = {1};
    for (size_t i = 0; i < count; i++) {
        solid[i] = draw(&random, subject->dimension);
        flat[i] = drop_z(solid[i]);
    }
    order order = {subject->dimension, true, .flat_hull = pila2_hull_def_default(),
                   .solid_hull = pila3_hull_def_default()};
    order.flat_hull.points = flat;
    order.solid_hull.points = solid;
    order.flat_hull.count = order.solid_hull.count = count;
    time_order(timer, &order);
    free(flat);
    free(solid);
}

void time_hull_in_cube(timer *timer, const void *context) {
    time_hull(timer, &((const job *)context)->subject, random_in_cube);
}

void time_hull_on_sphere(timer *timer, const void *context) {
    time_hull(timer, &((const job *)context)->subject, random_direction);
}

void time_compound(timer *timer, const void *context) {
    const subject *subject = &((const job *)context)->subject;
    int dimension = subject->dimension;
    size_t count = subject->size;
    pila2_part *flat = allocate(count, sizeof *flat);
    pila3_part *solid = allocate(count, sizeof *solid);
    float reach = 0.5f * (float)width_in_proportion(dimension, count, 1, 1);
    generator random = {1};
    for (size_t i = 0; i < count; i++) {
        scene_body part =
            box_at(PILA_BODY_DYNAMIC, times(random_in_cube(&random, dimension), reach),
                   (vec3){0.4f, 0.1f, 0.2f});
        turn_at_random(&part.motion, dimension, &random);
        flat[i] = sim_flat_part(&part);
        solid[i] = sim_solid_part(&part);
    }
    order order = {dimension, false, .flat_compound = pila2_compound_def_default(),
                   .solid_compound = pila3_compound_def_default()};
    order.flat_compound.parts = flat;
    order.solid_compound.parts = solid;
    order.flat_compound.count = order.solid_compound.count = count;
    time_order(timer, &order);
    free(flat);
    free(solid);
}
