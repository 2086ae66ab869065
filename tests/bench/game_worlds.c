/* Saves worlds as a game might have them, with nothing of pila-bench's conventions: game_2d.pila,
 * in pixels with y down, and game_3d.pila, in centimetres with z up. Each is at rest, and has in
 * order:
 *
 *   a disabled body, with a joint to the next;
 *   a rounded hull whose centre hangs 2 m high, from a hinge on the world;
 *   the ground, a surface at height 0, which in 2D is a loop that collides on both sides;
 *   a ball of radius 0.5 m that lies on it, with the user value 77, in no instance group;
 *   a sensor around the ball. */
#include <pila/pila.h>

#include <stdio.h>
#include <stdlib.h>

static void must(pila_status status) {
    if (status == PILA_OK) return;
    fprintf(stderr, "%s\n", pila_last_error());
    exit(EXIT_FAILURE);
}

static void write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) exit(EXIT_FAILURE);
}

/* `hinge` is a joint's definition, in terms of `hull`. */
#define FILL_AND_SAVE(P, world, defs, hinge, path)                                                 \
    do {                                                                                           \
        static char bytes[1 << 16];                                                                \
        pila_body bodies[5], none = {0};                                                           \
        pila_joint joint;                                                                          \
        size_t size;                                                                               \
        (defs)[1].group = 60000;                                                                   \
        (defs)[1].scale.x = 0;                                                                     \
        (defs)[2].type = (defs)[4].type = PILA_BODY_STATIC;                                        \
        (defs)[3].user = 77;                                                                       \
        (defs)[3].group = PILA_GROUP_NONE;                                                         \
        (defs)[4].sensor = true;                                                                   \
        must(P##_body_create_many(world, defs, 5, bodies));                                        \
        pila_body hull = bodies[1];                                                                \
        P##_joint_def joints[] = {P##_weld_joint(bodies[0], hull, (defs)[0].position), hinge};     \
        for (int i = 0; i < 2; i++) must(P##_joint_create(world, &joints[i], &joint));             \
        must(P##_body_set_enabled(world, bodies[0], false));                                       \
        for (int step = 0; step < 50; step++) must(P##_world_step(world));                         \
        must(P##_world_save(world, bytes, sizeof bytes, &size));                                   \
        write_file(path, bytes, size);                                                             \
        P##_world_destroy(world);                                                                  \
    } while (0)

static void save_flat(void) {
    const float m = 32;
    pila2_world_def def = pila2_world_def_default();
    def.units_per_metre = m;
    def.gravity = (pila_vec2){0, 10 * m};
    def.settings.step_seconds = 0.02;
    def.settings.substeps = 6;
    def.settings.contact_hertz = 0;
    pila2_world *world;
    must(pila2_world_create(&def, &world));

    pila2_geometry *rock, *room;
    pila2_hull_def shape = pila2_hull_def_default();
    shape.points = (const pila_vec2[]){{0, 0}, {-0.5f, 0.75f}, {0.5f, 0.75f}};
    shape.count = 3;
    shape.radius = 0.02f;
    must(pila2_hull_create(&shape, &rock));
    pila2_chain_def walls = pila2_chain_def_default();
    walls.points = (const pila_vec2[]){{5, 0}, {-5, 0}, {-5, -4}, {5, -4}};
    walls.count = 4;
    walls.loop = walls.two_sided = true;
    must(pila2_chain_create(&walls, &room));

    const pila2_shape shapes[] = {pila2_circle(m), pila2_shape_of(rock, m), pila2_shape_of(room, m),
                                  pila2_circle(m / 2), pila2_box(m, m)};
    const pila_vec2 places[] = {{0, -9 * m}, {-2 * m, -2.5f * m}, {0, 0}, {m, -m / 2}, {m, -m / 2}};
    pila2_body_def defs[5];
    for (int i = 0; i < 5; i++) {
        defs[i] = pila2_body_def_default();
        defs[i].shape = shapes[i];
        defs[i].position = places[i];
    }
    FILL_AND_SAVE(pila2, world, defs, pila2_hinge_joint(none, hull, (pila_vec2){-2 * m, -3 * m}),
                  "game_2d.pila");
    pila2_geometry_release(rock);
    pila2_geometry_release(room);
}

static void save_solid(void) {
    const float m = 100;
    pila3_world_def def = pila3_world_def_default();
    def.units_per_metre = m;
    def.gravity = (pila_vec3){0, 0, -10 * m};
    def.settings.step_seconds = 0.02;
    def.settings.substeps = 6;
    pila3_world *world;
    must(pila3_world_create(&def, &world));

    pila3_geometry *rock, *field;
    pila3_hull_def shape = pila3_hull_def_default();
    shape.points = (const pila_vec3[]){
        {0, 0, 0}, {0.5f, 0.1f, -0.5f}, {-0.4f, 0.4f, -0.7f}, {-0.1f, -0.5f, -0.8f}};
    shape.count = 4;
    shape.radius = 0.02f;
    must(pila3_hull_create(&shape, &rock));
    pila3_height_field_def level = pila3_height_field_def_default();
    level.heights = (const float[16]){0};
    level.count_x = level.count_z = 4;
    level.spacing = 3;
    level.holes = (const bool[9]){true};
    must(pila3_height_field_create(&level, &field));

    const pila3_shape shapes[] = {pila3_sphere(m), pila3_shape_of(rock, m),
                                  pila3_shape_of(field, m), pila3_sphere(m / 2),
                                  pila3_box(m, m, m)};
    const pila_vec3 places[] = {
        {0, 0, 9 * m}, {-2 * m, 0, 2.5f * m}, {-4 * m, 4 * m, 0}, {m, 0, m / 2}, {m, 0, m / 2}};
    pila3_body_def defs[5];
    for (int i = 0; i < 5; i++) {
        defs[i] = pila3_body_def_default();
        defs[i].shape = shapes[i];
        defs[i].position = places[i];
    }
    defs[2].rotation = (pila_quat){0.70710678f, 0, 0, 0.70710678f};
    FILL_AND_SAVE(
        pila3, world, defs,
        pila3_hinge_joint(none, hull, (pila_vec3){-2 * m, 0, 3 * m}, (pila_vec3){0, 1, 0}),
        "game_3d.pila");
    pila3_geometry_release(rock);
    pila3_geometry_release(field);
}

/* One with no bodies, and one whose only body is a surface with no triangles. */
static void save_empty(void) {
    pila3_world_def def = pila3_world_def_default();
    pila3_height_field_def level = pila3_height_field_def_default();
    pila3_body_def ground = pila3_body_def_default();
    pila3_world *world;
    pila3_geometry *field;
    pila_body body;
    char bytes[1 << 12];
    size_t size;
    must(pila3_world_create(&def, &world));
    must(pila3_world_save(world, bytes, sizeof bytes, &size));
    write_file("empty.pila", bytes, size);

    level.heights = (const float[4]){0};
    level.count_x = level.count_z = 2;
    level.holes = (const bool[1]){true};
    must(pila3_height_field_create(&level, &field));
    ground.type = PILA_BODY_STATIC;
    ground.shape = pila3_shape_of(field, 1);
    must(pila3_body_create(world, &ground, &body));
    must(pila3_world_save(world, bytes, sizeof bytes, &size));
    write_file("hole.pila", bytes, size);
    pila3_geometry_release(field);
    pila3_world_destroy(world);
}

int main(void) {
    save_flat();
    save_solid();
    save_empty();
    return EXIT_SUCCESS;
}
