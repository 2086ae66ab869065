/* A 2D world in pixels, with y pointing down: an upright character walks along a floor and jumps
 * when a ray finds a step ahead. */
#include <pila/pila.h>
#include <stdio.h>
#include <stdlib.h>

static void must(pila_status status) {
    if (status == PILA_OK) return;
    fprintf(stderr, "%s\n", pila_last_error());
    exit(EXIT_FAILURE);
}

static void add_block(pila2_world *world, float left, float top, float width, float height) {
    pila2_body_def def = pila2_body_def_default();
    def.type = PILA_BODY_STATIC;
    def.shape = pila2_box(width / 2, height / 2);
    def.position = (pila_vec2){left + width / 2, top + height / 2};
    must(pila2_body_create(world, &def, &(pila_body){0}));
}

static pila_body add_walker(pila2_world *world, pila_vec2 position) {
    pila2_body_def def = pila2_body_def_default();
    def.shape = pila2_capsule(20, 12); /* 64 pixels tall */
    def.position = position;
    def.locks = PILA_LOCK_TURN_Z;
    def.friction = 0; /* or walls would hold it up */
    pila_body walker;
    must(pila2_body_create(world, &def, &walker));
    return walker;
}

/* A ray does not hit the body that it starts in, so these need no filter. */
static bool sees(const pila2_world *world, pila_vec2 from, pila_vec2 way) {
    pila2_ray_hit hit;
    must(pila2_world_cast_ray(world, (pila2_ray){from, way}, NULL, &hit));
    return hit.body.id != 0;
}

static void walk(pila2_world *world, pila_body walker) {
    pila2_body_state now;
    must(pila2_body_get_state(world, walker, &now));
    bool jumps = sees(world, now.position, (pila_vec2){0, 33}) &&
                 sees(world, now.position, (pila_vec2){50, 0});
    pila_vec2 velocity = {120, jumps ? -260 : now.linear_velocity.y};
    must(pila2_body_set_velocity(world, walker, velocity, 0));
}

int main(void) {
    pila2_world_def def = pila2_world_def_default();
    def.units_per_metre = 40;
    def.gravity = (pila_vec2){0, 9.81f * 40}; /* pixels a second squared, down the screen */
    pila2_world *world;
    must(pila2_world_create(&def, &world));
    add_block(world, 0, 560, 800, 40);
    add_block(world, 400, 510, 400, 50);
    pila_body walker = add_walker(world, (pila_vec2){100, 500});

    for (int step = 0; step < 300; step++) {
        walk(world, walker);
        must(pila2_world_step(world));
    }

    pila2_body_state end;
    must(pila2_body_get_state(world, walker, &end));
    printf("the walker's feet are at (%.0f, %.0f)\n", end.position.x, end.position.y + 32);
    pila2_world_destroy(world);
    return 0;
}
