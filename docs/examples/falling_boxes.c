/* A thousand boxes fall on the ground, and each frame gets their matrices. */
#include <pila/pila.h>
#include <stdio.h>

int main(void) {
    pila3_world_def def = pila3_world_def_default();
    pila3_world *world;
    pila_status failed = pila3_world_create(&def, &world);

    pila_body body;
    pila3_body_def ground = pila3_body_def_default(), box = pila3_body_def_default();
    ground.type = PILA_BODY_STATIC;
    ground.shape = pila3_box(100, 1, 100);
    ground.position.y = -1;
    ground.group = PILA_GROUP_NONE;
    if (!failed) failed = pila3_body_create(world, &ground, &body);
    for (int i = 0; i < 1000 && !failed; i++) {
        int x = i % 10, z = i / 10 % 10, y = i / 100;
        box.position = (pila_vec3){1.5f * (float)x, 2 + 1.5f * (float)y, 1.5f * (float)z};
        failed = pila3_body_create(world, &box, &body);
    }

    static float matrices[1000][16]; /* or a mapped GPU buffer */
    pila_instance_buffer boxes = {.data = matrices, .capacity = 1000};
    pila_frame frame;
    for (int i = 0; i < 720 && !failed; i++) { /* five seconds on a 144 Hz screen */
        failed = pila3_world_advance(world, 1.0 / 144, &frame);
        if (!failed) failed = pila3_world_write_instances(world, 0, frame.alpha, &boxes);
    }
    if (failed) fprintf(stderr, "%s\n", pila_last_error());
    if (!failed) printf("%zu boxes; the top one is at %.1f m\n", boxes.count, matrices[999][13]);
    pila3_world_destroy(world);
    return failed != PILA_OK;
}
