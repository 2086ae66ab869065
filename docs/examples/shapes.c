/* A pyramid, which is a hull, falls on a table, which is a compound. */
#include <pila/pila.h>
#include <stdio.h>
#include <stdlib.h>

static void must(pila_status status) {
    if (status == PILA_OK) return;
    fprintf(stderr, "%s\n", pila_last_error());
    exit(EXIT_FAILURE);
}

/* Its origin is the middle of its base. */
static pila3_geometry *make_pyramid(void) {
    const pila_vec3 points[] = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 2, 0}};
    pila3_hull_def def = pila3_hull_def_default();
    def.points = points;
    def.count = 5;
    pila3_geometry *pyramid;
    must(pila3_hull_create(&def, &pyramid));
    return pyramid;
}

/* Its origin is on the floor, and its top is 0.8 m above that. */
static pila3_geometry *make_table(void) {
    pila3_part parts[5];
    parts[0] = pila3_part_default();
    parts[0].shape = pila3_box(0.6f, 0.05f, 0.4f);
    parts[0].position.y = 0.75f;
    for (int leg = 1; leg <= 4; leg++) {
        parts[leg] = pila3_part_default();
        parts[leg].shape = pila3_cylinder(0.35f, 0.04f);
        parts[leg].position = (pila_vec3){leg % 2 ? -0.5f : 0.5f, 0.35f, leg > 2 ? -0.3f : 0.3f};
    }
    pila3_compound_def def = pila3_compound_def_default();
    def.parts = parts;
    def.count = 5;
    pila3_geometry *table;
    must(pila3_compound_create(&def, &table));
    return table;
}

static pila_body add(pila3_world *world, pila_body_type type, pila3_shape shape, float y) {
    pila3_body_def def = pila3_body_def_default();
    def.type = type;
    def.shape = shape;
    def.position.y = y;
    pila_body body;
    must(pila3_body_create(world, &def, &body));
    return body;
}

int main(void) {
    pila3_world_def def = pila3_world_def_default();
    pila3_world *world;
    must(pila3_world_create(&def, &world));

    pila3_geometry *table = make_table(), *pyramid = make_pyramid();
    add(world, PILA_BODY_STATIC, pila3_box(10, 1, 10), -1);
    add(world, PILA_BODY_DYNAMIC, pila3_shape_of(table, 1), 0);
    pila_body ornament = add(world, PILA_BODY_DYNAMIC, pila3_shape_of(pyramid, 0.15f), 1.2f);
    /* The bodies hold references of their own. */
    pila3_geometry_release(table);
    pila3_geometry_release(pyramid);

    for (int step = 0; step < 120; step++) must(pila3_world_step(world));

    pila3_body_def now;
    must(pila3_body_get_def(world, ornament, &now));
    printf("the pyramid weighs %.1f kg, and its base rests at %.2f m\n", now.mass, now.position.y);
    pila3_world_destroy(world);
    return 0;
}
