/* The operations of the drawing property test. Only a step's outcome is read from the world. */
#include "draw/model.h"

#include "draw/poses.h"

static bool is_drawn(const model_body *body) { return body->enabled && body->group < GROUPS; }

static void take_slot(model_state *state, const model_body *body) {
    if (is_drawn(body))
        state->slots[body->group][state->counts[body->group]++] = (int)(body - state->bodies);
}

static void leave_slot(model_state *state, const model_body *body) {
    if (!is_drawn(body)) return;
    int *slots = state->slots[body->group], *slot = slots;
    while (&state->bodies[*slot] != body) slot++;
    *slot = slots[--state->counts[body->group]];
}

static void read_pose(const model *scene, model_body *body) {
    motion now = motion_of(scene->world, body->handle);
    body->previous = body->current;
    body->current.position = now.position;
    body->current.rotation = now.rotation;
}

static void place_at_random(model *scene, model_body *body) {
    body->current.position = random_vec(&scene->random, 25);
    body->current.rotation = random_rotation(&scene->random);
    body->previous = body->current;
}

static uint32_t random_group(rng *random) {
    return random_chance(random, 0.1) ? PILA_GROUP_NONE : random_chance(random, 0.25);
}

static void create(model *scene, model_body *body) {
    rng *random = &scene->random;
    body->type = random_chance(random, 0.5) ? PILA_BODY_DYNAMIC : PILA_BODY_STATIC;
    if (random_chance(random, 0.05)) body->type = PILA_BODY_KINEMATIC;
    body->group = random_group(random);
    body->enabled = random_chance(random, 0.95);
    body->current.scale = random_scale(random);
    place_at_random(scene, body);
    body_def def = def_of_solid(body->type,
                                (solid){ball(0.2), body->current.position, body->current.rotation});
    def.group = body->group;
    def.enabled = body->enabled;
    def.scale = pack_vec(body->current.scale);
    def.linear_damping = def.angular_damping = 40;
    body->handle = add(scene->world, def);
    take_slot(&scene->now, body);
}

static void destroy(model *scene, model_body *body) {
    assert_ok(PILA(body_destroy)(scene->world, body->handle));
    leave_slot(&scene->now, body);
    *body = (model_body){0};
}

static void move_elsewhere(model *scene, model_body *body) {
    place_at_random(scene, body);
    teleport(scene->world, body->handle, body->current.position, body->current.rotation);
}

static void push_or_stop(model *scene, model_body *body) {
    if (body->type == PILA_BODY_STATIC) return;
    double strength = random_chance(&scene->random, 0.7);
    vec velocity = random_vec(&scene->random, 5 * strength);
    set_velocity(scene->world, body->handle, velocity, random_spin(&scene->random, 60 * strength));
}

/* Sleep may be refused, which must change nothing either. */
static void sleep_or_wake(model *scene, model_body *body) {
    if (random_chance(&scene->random, 0.7))
        (void)PILA(body_sleep)(scene->world, body->handle);
    else if (body->enabled)
        assert_ok(PILA(body_wake)(scene->world, body->handle));
}

static void rescale(model *scene, model_body *body) {
    body->current.scale = random_scale(&scene->random);
    assert_ok(PILA(body_set_scale)(scene->world, body->handle, pack_vec(body->current.scale)));
}

static void regroup(model *scene, model_body *body) {
    uint32_t group = random_group(&scene->random);
    if (group == body->group) return;
    assert_ok(PILA(body_set_group)(scene->world, body->handle, group));
    leave_slot(&scene->now, body);
    body->group = group;
    take_slot(&scene->now, body);
}

static void enable_or_disable(model *scene, model_body *body) {
    assert_ok(PILA(body_set_enabled)(scene->world, body->handle, !body->enabled));
    leave_slot(&scene->now, body);
    body->enabled = !body->enabled;
    body->previous = body->current;
    take_slot(&scene->now, body);
}

static void step(model *scene) {
    run_steps(scene->world, 1);
    for (int i = 0; i < MAX_BODIES; i++)
        if (scene->now.bodies[i].handle.id) read_pose(scene, &scene->now.bodies[i]);
}

static void shift_origin(model *scene) {
    vec origin = random_vec(&scene->random, 3);
    assert_ok(PILA(world_shift_origin)(scene->world, to_vec(origin)));
    for (int i = 0; i < MAX_BODIES; i++) {
        model_body *body = &scene->now.bodies[i];
        body->previous.position = minus(body->previous.position, origin);
        body->current.position = minus(body->current.position, origin);
    }
}

static void capture_or_restore(model *scene) {
    if (scene->snapshot && random_chance(&scene->random, 0.5)) {
        assert_ok(PILA(world_restore)(scene->world, scene->snapshot));
        scene->now = scene->captured;
    } else {
        assert_ok(PILA(world_capture)(scene->world, &scene->snapshot));
        scene->captured = scene->now;
    }
}

static void edit_a_body(model *scene) {
    static void (*const edits[])(model *, model_body *) = {
        destroy,       destroy, move_elsewhere, push_or_stop,
        sleep_or_wake, rescale, regroup,        enable_or_disable};
    model_body *body = &scene->now.bodies[random_below(&scene->random, MAX_BODIES)];
    if (body->handle.id)
        edits[random_below(&scene->random, COUNT_OF(edits))](scene, body);
    else if (random_chance(&scene->random, 0.5))
        create(scene, body);
}

void act_at_random(model *scene) {
    int choice = random_below(&scene->random, 100);
    if (choice < 1)
        shift_origin(scene);
    else if (choice < 4)
        capture_or_restore(scene);
    else if (choice < 45)
        step(scene);
    else
        edit_a_body(scene);
}

void begin_model(model *scene, int trial, int bodies) {
    *scene = (model){.random = begin_trial(trial)};
    world_def def = test_world_def();
    def.gravity = pack_vec(ZERO);
    def.settings.sleep = true;
    def.settings.sleep_seconds = 0.04f;
    for (int i = 0; i < trial % 5; i++) def.settings.backend = next_backend(def.settings.backend);
    scene->world = make_world(def);
    for (int i = 0; i < bodies; i++) create(scene, &scene->now.bodies[i]);
}

void end_model(model *scene) {
    pila_snapshot_destroy(scene->snapshot);
    end_world(scene->world);
}
