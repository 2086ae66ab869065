/* A character walks over a height field, rides a ferry across a gap, and pushes a crate on the far
 * side, which is a mesh. */
#include <pila/pila.h>
#include <stdio.h>
#include <stdlib.h>

static const float seconds = 1.0f / 60;

static void must(pila_status status) {
    if (status == PILA_OK) return;
    fprintf(stderr, "%s\n", pila_last_error());
    exit(EXIT_FAILURE);
}

static pila_body add(pila3_world *world, pila_body_type type, pila3_shape shape,
                     pila_vec3 position) {
    pila3_body_def def = pila3_body_def_default();
    def.type = type;
    def.shape = shape;
    def.position = position;
    def.density = 40;
    pila_body body;
    must(pila3_body_create(world, &def, &body));
    return body;
}

/* A mound from x = 0 to 4, and a flat bank from x = 12 on. */
static void add_banks(pila3_world *world) {
    const float heights[] = {0, 0.5f, 0.7f, 0.3f, 0, 0, 0.5f, 0.7f, 0.3f, 0};
    pila3_height_field_def field = pila3_height_field_def_default();
    field.heights = heights;
    field.count_x = 5;
    field.count_z = 2;
    pila3_geometry *mound, *bank;
    must(pila3_height_field_create(&field, &mound));
    add(world, PILA_BODY_STATIC, pila3_shape_of(mound, 1), (pila_vec3){0, 0, -0.5f});
    pila3_geometry_release(mound);

    const pila_vec3 vertices[] = {{12, 0, -5}, {12, 0, 5}, {30, 0, -5}, {30, 0, 5}};
    const uint32_t indices[] = {0, 1, 2, 3, 2, 1};
    pila3_mesh_def mesh = pila3_mesh_def_default();
    mesh.vertices = vertices;
    mesh.vertex_count = 4;
    mesh.indices = indices;
    mesh.triangle_count = 2;
    must(pila3_mesh_create(&mesh, &bank));
    add(world, PILA_BODY_STATIC, pila3_shape_of(bank, 1), (pila_vec3){0, 0, 0});
    pila3_geometry_release(bank);
}

static pila_vec3 position_of(const pila3_world *world, pila_body body) {
    pila3_body_state state;
    must(pila3_body_get_state(world, body, &state));
    return state.position;
}

static void walk(pila3_world *world, pila3_character *walker, float speed, float *rising) {
    *rising = (walker->ground.id ? 0 : *rising) - 9.81f * seconds;
    walker->translation = (pila_vec3){(speed + walker->ground_velocity.x) * seconds,
                                      *rising * seconds, walker->ground_velocity.z * seconds};
    must(pila3_world_move_characters(world, walker, 1));

    for (int i = 0; i < walker->hit_count; i++) {
        const pila3_character_hit *hit = &walker->hits[i];
        pila_vec3 impulse = {-300 * seconds * hit->normal.x, 0, -300 * seconds * hit->normal.z};
        must(pila3_body_apply_impulse(world, hit->body, impulse));
    }
}

int main(void) {
    pila3_world_def def = pila3_world_def_default();
    pila3_world *world;
    must(pila3_world_create(&def, &world));
    add_banks(world);
    pila_body ferry =
        add(world, PILA_BODY_KINEMATIC, pila3_box(1, 0.1f, 1), (pila_vec3){5, -0.1f, 0});
    pila_body crate =
        add(world, PILA_BODY_DYNAMIC, pila3_box(0.5f, 0.5f, 0.5f), (pila_vec3){14, 0.5f, 0});

    pila3_character walker = pila3_character_default();
    walker.position = (pila_vec3){0.5f, 2, 0};
    float rising = 0;
    int ridden = 0;
    for (int step = 0; step < 900 && position_of(world, crate).x < 16; step++) {
        bool crossing = walker.position.x > 5 && position_of(world, ferry).x < 11;
        must(pila3_body_set_velocity(world, ferry, (pila_vec3){crossing ? 2.0f : 0.0f, 0, 0},
                                     (pila_vec3){0, 0, 0}));
        must(pila3_world_step(world));
        walk(world, &walker, crossing ? 0.0f : 2.0f, &rising);
        ridden += crossing && walker.ground.id == ferry.id;
    }

    printf("it rode for %.0f s, and pushed the crate to x = %.0f\n",
           (double)((float)ridden * seconds), (double)position_of(world, crate).x);
    pila3_world_destroy(world);
    return 0;
}
