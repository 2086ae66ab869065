/* A motor opens a door as far as its limit, while a lamp on a rope is made heavier until the rope
 * breaks. */
#include <pila/pila.h>
#include <stdio.h>
#include <stdlib.h>

static void must(pila_status status) {
    if (status == PILA_OK) return;
    fprintf(stderr, "%s\n", pila_last_error());
    exit(EXIT_FAILURE);
}

static const pila_body the_world = {0};

static pila_body add(pila3_world *world, pila3_shape shape, pila_vec3 position) {
    pila3_body_def def = pila3_body_def_default();
    def.shape = shape;
    def.position = position;
    def.mass = 20;
    pila_body body;
    must(pila3_body_create(world, &def, &body));
    return body;
}

static pila_joint hang_door(pila3_world *world, pila_body door) {
    pila_vec3 edge = {0, 1, 0}, up = {0, 1, 0};
    pila3_joint_def def = pila3_hinge_joint(the_world, door, edge, up);
    pila_joint_axis *turn = &def.axes[PILA_AXIS_TURN_Z]; /* the joint's z is `up` */
    turn->lower = 0;
    turn->upper = 1.5f;
    turn->speed = 1;
    turn->max_force = 50; /* on a turning axis, a torque */
    pila_joint hinge;
    must(pila3_joint_create(world, &def, &hinge));
    return hinge;
}

static void hang_lamp(pila3_world *world, pila_body lamp) {
    pila_vec3 hook = {3, 3, 0}, top_of_lamp = {3, 2.2f, 0};
    pila3_joint_def def = pila3_distance_joint(the_world, lamp, hook, top_of_lamp);
    def.axes[PILA_AXIS_DISTANCE].lower = 0; /* it may go slack, unlike a rod */
    def.break_force = 450;
    pila_joint rope;
    must(pila3_joint_create(world, &def, &rope));
}

int main(void) {
    pila3_world_def def = pila3_world_def_default();
    pila3_world *world;
    must(pila3_world_create(&def, &world));
    pila_body door = add(world, pila3_box(0.5f, 1, 0.03f), (pila_vec3){0.5f, 1, 0});
    pila_body lamp = add(world, pila3_sphere(0.2f), (pila_vec3){3, 2, 0});
    pila_joint hinge = hang_door(world, door);
    hang_lamp(world, lamp);

    for (int step = 0; step < 180; step++) {
        int kilograms = 20 + step / 4;
        must(pila3_body_set_mass(world, lamp, (float)kilograms, (pila_vec3){0, 0, 0}));
        must(pila3_world_step(world));

        pila3_events happened;
        must(pila3_world_get_events(world, &happened));
        if (happened.break_count > 0) printf("the rope broke under %d kg\n", kilograms);
    }

    pila3_joint_state state;
    must(pila3_joint_get_state(world, hinge, &state));
    printf("the door stands open at %.2f rad\n", state.positions[PILA_AXIS_TURN_Z]);
    pila3_world_destroy(world);
    return 0;
}
