/* A ball is thrown, and the game is saved to a file in mid-flight. The world that is loaded from
 * the file lands it on the same spot. */
#include <pila/pila.h>
#include <stdio.h>
#include <stdlib.h>

enum { BALL = 42 }; /* the game's own name for it */

static void must(pila_status status) {
    if (status == PILA_OK) return;
    fprintf(stderr, "%s\n", pila_last_error());
    exit(EXIT_FAILURE);
}

static void check(bool succeeded, const char *what) {
    if (succeeded) return;
    perror(what);
    exit(EXIT_FAILURE);
}

static pila3_world *new_game(void) {
    pila3_world_def def = pila3_world_def_default();
    pila3_world *world;
    must(pila3_world_create(&def, &world));
    pila3_body_def bodies[2] = {pila3_body_def_default(), pila3_body_def_default()};
    bodies[0].type = PILA_BODY_STATIC;
    bodies[0].shape = pila3_box(100, 1, 100);
    bodies[0].position.y = -1;
    bodies[1].shape = pila3_sphere(0.5f);
    bodies[1].position.y = 2;
    bodies[1].linear_velocity = (pila_vec3){3, 4, 0};
    bodies[1].user = BALL;
    must(pila3_body_create_many(world, bodies, 2, NULL));
    return world;
}

static void save_game(const pila3_world *world, const char *path) {
    size_t size;
    pila_status status = pila3_world_save(world, NULL, 0, &size); /* only to learn the size */
    if (status != PILA_ERROR_CAPACITY) must(status);
    void *bytes = malloc(size);
    check(bytes, "malloc");
    must(pila3_world_save(world, bytes, size, &size));
    FILE *file = fopen(path, "wb");
    check(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, path);
    free(bytes);
}

static pila3_world *load_game(const char *path) {
    FILE *file = fopen(path, "rb");
    check(file && fseek(file, 0, SEEK_END) == 0, path);
    long size = ftell(file);
    void *bytes = size > 0 ? malloc((size_t)size) : NULL;
    rewind(file);
    check(bytes && fread(bytes, (size_t)size, 1, file) == 1 && fclose(file) == 0, path);

    pila3_world_def def = pila3_world_def_default();
    pila3_world *world;
    must(pila3_world_load(&def, bytes, (size_t)size, &world));
    free(bytes);
    return world;
}

/* Handles are not saved, so the game finds its bodies again by their user values. */
static pila_body find_body(const pila3_world *world, uint64_t name) {
    pila_body bodies[16];
    pila_body_list list = {.bodies = bodies, .capacity = 16};
    must(pila3_world_list_bodies(world, &list));
    for (size_t i = 0; i < list.count; i++) {
        uint64_t user;
        must(pila3_body_get_user(world, bodies[i], &user));
        if (user == name) return bodies[i];
    }
    return (pila_body){0};
}

static float play(pila3_world *world, int steps) {
    while (steps--) must(pila3_world_step(world));
    pila3_body_state ball;
    must(pila3_body_get_state(world, find_body(world, BALL), &ball));
    return ball.position.x;
}

int main(void) {
    pila3_world *world = new_game();
    printf("saved with the ball at x = %.2f\n", play(world, 30));
    save_game(world, "game.pila");
    float end = play(world, 120);
    pila3_world_destroy(world);

    world = load_game("game.pila");
    printf("the loaded game ends %s\n", play(world, 120) == end ? "on the same spot" : "elsewhere");
    pila3_world_destroy(world);
    return 0;
}
