/* Twins in which some bodies ask for what should cost the others nothing. A pile comes first, and
 * has the same contacts in both twins. */
#include "scenes/twin_builders.h"

static const float far_off = 1000;

enum { GHOST = 2, GHOST_FLOOR = 4 };

/* Half as many cubes again, which meet only a floor of their own. In the untidy twin they stand in
 * each other and in the pile, and in the tidy one apart, below it. */
void twin_build_filters(twin *twin) {
    scene *scene = &twin->scene;
    scene_build_pile(scene, twin->size);
    size_t ghosts = (twin->size + 1) / 2;
    float top = twin->is_untidy ? 0 : -10;
    grid apart = one_layer(scene->dimension, ghosts, 1.5f, top + 0.5f), overlapping = apart;
    overlapping.pitch = scene->dimension == 2 ? 0.02f : 0.15f;

    float half = grid_half_width(apart);
    scene_body floor =
        box_at(PILA_BODY_STATIC, (pila_vec3){0, top - 0.5f, 0}, (pila_vec3){half, 0.5f, half});
    floor.filter = (pila_filter){GHOST_FLOOR, GHOST};
    scene_add(scene, floor);
    for (size_t i = 0; i < ghosts; i++) {
        scene_body ghost = cube_at(grid_point(twin->is_untidy ? overlapping : apart, i), 1);
        ghost.filter = (pila_filter){GHOST, GHOST_FLOOR};
        scene_add(scene, ghost);
    }
}

static scene_body floating_cube(void) {
    scene_body cube = cube_at((pila_vec3){far_off, 10, 0}, 1);
    cube.gravity_scale = 0;
    return cube;
}

/* The tidy twin has a plain cube in place of the special one. */
static void add_pile_and_far_cube(twin *twin, scene_body special) {
    scene_build_pile(&twin->scene, twin->size);
    scene_add(&twin->scene, twin->is_untidy ? special : floating_cube());
}

void twin_build_far_restitution(twin *twin) {
    scene_body cube = floating_cube();
    cube.restitution = 0.8f;
    add_pile_and_far_cube(twin, cube);
}

void twin_build_far_sensor(twin *twin) {
    scene_body cube = floating_cube();
    cube.is_sensor = true;
    add_pile_and_far_cube(twin, cube);
}

void twin_build_far_filter(twin *twin) {
    scene_body cube = floating_cube();
    cube.filter = (pila_filter){GHOST, GHOST_FLOOR};
    add_pile_and_far_cube(twin, cube);
}
