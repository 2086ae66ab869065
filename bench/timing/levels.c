/* The benchmarks of building surfaces, and of casting shapes and walking characters on them. */
#include "cli/fail.h"
#include "measure/stopwatch.h"
#include "scenes/rocks.h"
#include "scenes/sim_convert.h"
#include "timing/benchmarks.h"

#include <stdio.h>
#include <stdlib.h>

/* One of the three is set. */
typedef struct order {
    const pila2_chain_def *chain;
    const pila3_mesh_def *mesh;
    const pila3_height_field_def *field;
} order;

static size_t build_surface(timer *timer, order order) {
    pila2_geometry *flat = NULL;
    pila3_geometry *solid = NULL;
    double began = seconds_now();
    must(order.chain  ? pila2_chain_create(order.chain, &flat)
         : order.mesh ? pila3_mesh_create(order.mesh, &solid)
                      : pila3_height_field_create(order.field, &solid));
    timer_add_seconds(timer, seconds_now() - began);
    pila2_geometry_info flat_info = {0};
    pila3_geometry_info solid_info = {0};
    must(flat ? pila2_geometry_get_info(flat, &flat_info)
              : pila3_geometry_get_info(solid, &solid_info));
    pila2_geometry_release(flat);
    pila3_geometry_release(solid);
    return flat_info.bytes + solid_info.bytes;
}

static void time_order(timer *timer, order order, size_t count, const char *item) {
    work work = {0};
    size_t bytes = 0;
    while (timer_wants(timer, 1)) work.bytes += (double)(bytes = build_surface(timer, order));
    char label[96];
    snprintf(label, sizeof label, "%zu %ss of %.2f bytes each", count, item,
             (double)bytes / (double)count);
    timer_set_label(timer, label);
    report_work(timer, work);
}

static const scene_geometry *hills_of(scene *scene, size_t cells) {
    const scene_geometry *ground = scene_add_hills(scene, cells, 0.5f);
    if (!ground) fail("out of memory");
    return ground;
}

static size_t side_for(size_t squares) { return (size_t)ceil(sqrt((double)squares)); }

static void time_triangles(timer *timer, const vec3 *vertices, size_t count,
                           const uint32_t *indices, size_t triangles) {
    pila3_mesh_def def = pila3_mesh_def_default();
    def.vertices = vertices;
    def.vertex_count = count;
    def.indices = indices;
    def.triangle_count = triangles;
    time_order(timer, (order){.mesh = &def}, triangles, "triangle");
}

static void time_chain(timer *timer, size_t segments) {
    pila_vec2 *points = allocate(segments + 1, sizeof *points);
    for (size_t i = 0; i <= segments; i++) {
        float x = 0.5f * ((float)i - 0.5f * (float)segments);
        points[i] = (pila_vec2){x, 2 * sinf(0.2f * x) + 2 * (float)(i % 2)};
    }
    pila2_chain_def def = pila2_chain_def_default();
    def.points = points;
    def.count = segments + 1;
    time_order(timer, (order){.chain = &def}, segments, "segment");
    free(points);
}

void time_mesh(timer *timer, const void *context) {
    const subject *subject = &((const job *)context)->subject;
    if (subject->dimension == 2) {
        time_chain(timer, subject->size);
        return;
    }
    scene scene = scene_empty(3);
    const scene_geometry *ground = hills_of(&scene, side_for(subject->size / 2));
    time_triangles(timer, ground->corners, ground->count, ground->indices, ground->triangle_count);
    scene_free(&scene);
}

void time_soup(timer *timer, const void *context) {
    scene scene = scene_empty(3);
    const scene_geometry *ground =
        hills_of(&scene, side_for(((const job *)context)->subject.size / 2));
    size_t count = ground->triangle_count;
    vec3 *vertices = allocate(3 * count, sizeof *vertices);
    uint32_t *indices = allocate(3 * count, sizeof *indices);
    generator random = {1};
    for (size_t i = 0; i < count; i++) {
        size_t place = (size_t)(random_bits(&random) % (i + 1));
        for (size_t corner = 0; corner < 3; corner++) {
            vertices[3 * i + corner] = vertices[3 * place + corner];
            vertices[3 * place + corner] = ground->corners[ground->indices[3 * i + corner]];
            indices[3 * i + corner] = (uint32_t)(3 * i + corner);
        }
    }
    scene_free(&scene);
    time_triangles(timer, vertices, 3 * count, indices, count);
    free(vertices);
    free(indices);
}

/* With materials, which is the most that one holds. */
void time_height_field(timer *timer, const void *context) {
    size_t side = side_for(((const job *)context)->subject.size), count = side * side;
    float *heights = allocate(count, sizeof *heights);
    uint8_t *materials = allocate(count, sizeof *materials);
    for (size_t i = 0; i < count; i++) heights[i] = sinf(0.1f * (float)i);
    pila3_height_field_def def = pila3_height_field_def_default();
    def.heights = heights;
    def.count_x = def.count_z = side;
    def.materials = (pila_surface_materials){&(pila_material){0.6f, 0}, 1, materials};
    time_order(timer, (order){.field = &def}, count, "sample");
    free(heights);
    free(materials);
}

/* ---- On the ground ---- */

enum { CROWD = 10000 };

/* Above the middle of the ground, which is the scene's first body. */
static vec3 random_place(generator *random, const scene *scene) {
    vec3 place =
        times(random_in_cube(random, scene->dimension), 0.7f * scene_body_extent(scene->bodies).x);
    return (vec3){place.x, 4, place.z};
}

static float cast_box(const sim *sim, vec3 from, vec3 way) {
    pila2_ray_hit flat = {0};
    pila3_ray_hit solid = {0};
    must(sim->flat ? pila2_world_cast_shape(sim->flat, pila2_box(0.3f, 0.3f),
                                            (pila2_pose){drop_z(from), 0}, drop_z(way), NULL, &flat)
                   : pila3_world_cast_shape(sim->solid, pila3_box(0.3f, 0.3f, 0.3f),
                                            (pila3_pose){from, {0, 0, 0, 1}}, way, NULL, &solid));
    return flat.fraction + solid.fraction;
}

void time_shape_casts(timer *timer, const void *context) {
    const job *job = context;
    const fixture *fixture = fixture_get(&job->subject, &job->settings);
    int hits = 0;
    while (timer_wants(timer, 1)) {
        generator random = {1};
        double began = seconds_now();
        hits = 0;
        for (int i = 0; i < CROWD; i++) {
            vec3 from = random_place(&random, fixture->scene),
                 way = times(random_in_cube(&random, job->subject.dimension), 10);
            hits += cast_box(&fixture->sim, from, (vec3){way.x, -10, way.z}) < 1;
        }
        timer_add_seconds(timer, seconds_now() - began);
    }
    char label[64];
    snprintf(label, sizeof label, "%d of %d casts hit", hits, CROWD);
    timer_set_label(timer, label);
    report_work(timer, (work){0});
}

typedef struct crowd {
    const sim *sim;
    pila2_character flat[CROWD];
    pila3_character solid[CROWD];
    vec3 paces[CROWD];
} crowd;

/* Returns the seconds that the call took. */
static double move_crowd(crowd *crowd, float way, float fall) {
    for (int i = 0; i < CROWD; i++) {
        crowd->solid[i].translation =
            (vec3){way * crowd->paces[i].x, -fall, way * crowd->paces[i].z};
        crowd->flat[i].translation = drop_z(crowd->solid[i].translation);
    }
    double began = seconds_now();
    must(crowd->sim->flat ? pila2_world_move_characters(crowd->sim->flat, crowd->flat, CROWD)
                          : pila3_world_move_characters(crowd->sim->solid, crowd->solid, CROWD));
    return seconds_now() - began;
}

/* They are in no order, walk at 3 m/s, and turn back every second. */
void time_characters(timer *timer, const void *context) {
    const job *job = context;
    const fixture *fixture = fixture_get(&job->subject, &job->settings);
    crowd *crowd = allocate(1, sizeof *crowd);
    crowd->sim = &fixture->sim;
    generator random = {1};
    for (int i = 0; i < CROWD; i++) {
        crowd->flat[i] = pila2_character_default();
        crowd->solid[i] = pila3_character_default();
        crowd->solid[i].position = random_place(&random, fixture->scene);
        crowd->flat[i].position = drop_z(crowd->solid[i].position);
        vec3 heading = random_direction(&random, 2);
        crowd->paces[i] = times(fixture->sim.flat ? (vec3){heading.x < 0 ? -1.0f : 1.0f, 0, 0}
                                                  : (vec3){heading.x, 0, heading.y},
                                0.05f);
    }
    move_crowd(crowd, 0, 10);
    work work = {0};
    for (int call = 0; timer_wants(timer, 1); call++, work.bodies += CROWD)
        timer_add_seconds(timer, move_crowd(crowd, call / 60 % 2 ? -1 : 1, 0.003f));

    int grounded = 0;
    for (int i = 0; i < CROWD; i++)
        grounded += crowd->flat[i].ground.id || crowd->solid[i].ground.id;
    char label[64];
    snprintf(label, sizeof label, "%d of %d on the ground", grounded, CROWD);
    timer_set_label(timer, label);
    report_work(timer, work);
    free(crowd);
}
