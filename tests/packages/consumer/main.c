/* A user's program: drops a cube on a floor, on two threads, and prints the library's version if it
 * comes to rest there. */
#include <pila/pila.h>

#include <stdio.h>

static bool drop_cube(pila3_world *world, pila3_body_state *state) {
    pila3_body_def floor = pila3_body_def_default(), cube = pila3_body_def_default();
    floor.type = PILA_BODY_STATIC;
    floor.shape = pila3_box(5, 0.5f, 5);
    floor.position.y = -0.5f;
    cube.position.y = 2;
    pila_body body;
    if (pila3_body_create(world, &floor, &body) != PILA_OK) return false;
    if (pila3_body_create(world, &cube, &body) != PILA_OK) return false;
    for (int step = 0; step < 120; step++)
        if (pila3_world_step(world) != PILA_OK) return false;
    return pila3_body_get_state(world, body, state) == PILA_OK;
}

int main(void) {
    pila3_world_def def = pila3_world_def_default();
    def.settings.threads = 2;
    pila3_world *world;
    pila3_body_state state;
    bool ran = pila3_world_create(&def, &world) == PILA_OK && drop_cube(world, &state);
    pila3_world_destroy(world);
    if (!ran) {
        puts(pila_last_error());
        return 1;
    }
    if (state.position.y < 0.49f || state.position.y > 0.51f) {
        printf("the cube is at %g, not 0.5\n", (double)state.position.y);
        return 1;
    }
    puts(pila_version());
    return 0;
}
