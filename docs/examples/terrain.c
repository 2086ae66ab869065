/* A crate slides down an icy slope of a height field, and stops on the rock below. */
#include <pila/pila.h>
#include <stdio.h>
#include <stdlib.h>

static void must(pila_status status) {
    if (status == PILA_OK) return;
    fprintf(stderr, "%s\n", pila_last_error());
    exit(EXIT_FAILURE);
}

enum { COUNT_X = 41, COUNT_Z = 5, CELLS = (COUNT_X - 1) * (COUNT_Z - 1) };
enum { ICE, ROCK };

static uint8_t material_of_cell[CELLS];

/* Ice falls by 2 m between x = 0 and x = 10. The rock beyond is level. */
static void add_terrain(pila3_world *world) {
    float heights[COUNT_Z * COUNT_X];
    for (int sample = 0; sample < COUNT_Z * COUNT_X; sample++) {
        int x = sample % COUNT_X;
        heights[sample] = x < 10 ? 0.2f * (float)(10 - x) : 0;
    }
    for (int cell = 0; cell < CELLS; cell++)
        material_of_cell[cell] = cell % (COUNT_X - 1) < 10 ? ICE : ROCK;
    const pila_material materials[] = {[ICE] = {.friction = 0}, [ROCK] = {.friction = 0.6f}};

    pila3_height_field_def field = pila3_height_field_def_default();
    field.heights = heights;
    field.count_x = COUNT_X;
    field.count_z = COUNT_Z;
    field.materials = (pila_surface_materials){materials, 2, material_of_cell};
    pila3_geometry *terrain;
    must(pila3_height_field_create(&field, &terrain));

    pila3_body_def def = pila3_body_def_default();
    def.type = PILA_BODY_STATIC;
    def.shape = pila3_shape_of(terrain, 1);
    pila_body ground;
    must(pila3_body_create(world, &def, &ground));
    pila3_geometry_release(terrain);
}

/* A hit's `part` is the index of a triangle, and each cell has two. */
static const char *ground_under(const pila3_world *world, pila_vec3 point) {
    pila3_ray_hit hit;
    must(pila3_world_cast_ray(world, (pila3_ray){point, {0, -1, 0}}, NULL, &hit));
    if (!hit.body.id) return "nothing";
    return material_of_cell[hit.part / 2] == ICE ? "ice" : "rock";
}

int main(void) {
    pila3_world_def def = pila3_world_def_default();
    pila3_world *world;
    must(pila3_world_create(&def, &world));
    add_terrain(world);

    pila3_body_def box = pila3_body_def_default();
    box.shape = pila3_box(0.3f, 0.1f, 0.3f);
    box.position = (pila_vec3){1, 2, 2};
    pila_body crate;
    must(pila3_body_create(world, &box, &crate));
    printf("the crate starts over %s\n", ground_under(world, box.position));

    for (int step = 0; step < 360; step++) must(pila3_world_step(world));

    pila3_body_state end;
    must(pila3_body_get_state(world, crate, &end));
    printf("it stops on %s, at x = %.1f\n", ground_under(world, end.position), end.position.x);
    pila3_world_destroy(world);
    return 0;
}
