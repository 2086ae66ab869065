/* The public calls, checked, and in the tests' own units. */
#include "support/scene.h"

#include "validate/validate.h"

world_def test_world_def(void) {
    world_def def = PILA(world_def_default)();
    def.gravity = to_vec(along_y(-GRAVITY));
    def.units_per_metre = (float)test_units();
    def.settings.sleep = false;
    return def;
}

any_world *make_world(world_def def) {
    any_world *world = NULL;
    assert_ok(PILA(world_create)(&def, &world));
    return world;
}

any_world *new_world(void) { return make_world(test_world_def()); }

any_world *new_weightless_world(void) {
    world_def def = test_world_def();
    def.gravity = pack_vec(ZERO);
    return make_world(def);
}

any_world *new_sleepy_world(void) {
    world_def def = test_world_def();
    def.settings.sleep = true;
    return make_world(def);
}

void assert_valid(const any_world *world) {
    const char *broken = PILA(world_validate)(world);
    if (broken) fail_at(__FILE__, __LINE__, "the validator found a fault, in %s", broken);
}

void end_world(any_world *world) {
    if (world) assert_valid(world);
    PILA(world_destroy)(world);
}

body_def def_of_solid(pila_body_type type, solid body) {
    body_def def = PILA(body_def_default)();
    def.type = type;
    def.shape = to_shape(body.form);
    def.position = to_vec(body.position);
    def.rotation = to_rotation(body.rotation);
    return def;
}

body_def dynamic_at(form shape, vec position) {
    return def_of_solid(PILA_BODY_DYNAMIC, (solid){shape, position, UNTURNED});
}

body_def static_at(form shape, vec position) {
    return def_of_solid(PILA_BODY_STATIC, (solid){shape, position, UNTURNED});
}

body_def kinematic_at(form shape, vec position) {
    return def_of_solid(PILA_BODY_KINEMATIC, (solid){shape, position, UNTURNED});
}

body_def ground_def(void) { return static_at(box(100, 1, 100), along_y(-1)); }

pila_body add(any_world *world, body_def def) {
    pila_body body = NO_BODY;
    assert_ok(PILA(body_create)(world, &def, &body));
    return body;
}

pila_body add_ground(any_world *world) { return add(world, ground_def()); }

pila_body add_cube(any_world *world, vec position) {
    return add(world, dynamic_at(cube(0.5), position));
}

void add_column(any_world *world, vec foot, int height, pila_body *cubes) {
    for (int i = 0; i < height; i++) {
        pila_body body = add_cube(world, plus(foot, along_y(i + 0.5)));
        if (cubes) cubes[i] = body;
    }
}

void run_steps(any_world *world, int steps) {
    for (int i = 0; i < steps; i++) assert_ok(PILA(world_step)(world));
}

void run_seconds(any_world *world, double seconds) {
    run_steps(world, (int)lround(seconds / settings_of(world).step_seconds));
}

void set_velocity(any_world *world, pila_body body, vec velocity, vec spin) {
    assert_ok(PILA(body_set_velocity)(world, body, to_vec(velocity), to_spin(spin)));
}

void teleport(any_world *world, pila_body body, vec position, quat rotation) {
    assert_ok(PILA(body_teleport)(world, body, to_vec(position), to_rotation(rotation)));
}

motion motion_of(const any_world *world, pila_body body) {
    PILA(body_state) state;
    assert_ok(PILA(body_get_state)(world, body, &state));
    return (motion){from_vec(state.position), from_rotation(state.rotation),
                    from_vec(state.linear_velocity), from_spin(state.angular_velocity),
                    state.awake};
}

vec position_of(const any_world *world, pila_body body) { return motion_of(world, body).position; }
vec velocity_of(const any_world *world, pila_body body) { return motion_of(world, body).velocity; }
bool is_awake(const any_world *world, pila_body body) { return motion_of(world, body).awake; }

solid solid_of(const any_world *world, pila_body body, form shape) {
    motion now = motion_of(world, body);
    return (solid){shape, now.position, now.rotation};
}

body_def def_of(const any_world *world, pila_body body) {
    body_def def;
    assert_ok(PILA(body_get_def)(world, body, &def));
    return def;
}

uint64_t hash_of(const any_world *world) {
    uint64_t hash = 0;
    assert_ok(PILA(world_get_hash)(world, &hash));
    return hash;
}

pila_stats stats_of(const any_world *world) {
    pila_stats stats;
    assert_ok(PILA(world_get_stats)(world, &stats));
    return stats;
}

pila_settings settings_of(const any_world *world) {
    pila_settings settings;
    assert_ok(PILA(world_get_settings)(world, &settings));
    return settings;
}

PILA(events) events_of(const any_world *world) {
    PILA(events) events;
    assert_ok(PILA(world_get_events)(world, &events));
    return events;
}

bool find_contact(const any_world *world, pila_body body, pila_body other, any_contact *contact) {
    enum { CAPACITY = 512 };
    any_contact contacts[CAPACITY];
    size_t count = 0;
    assert_ok(PILA(body_get_contacts)(world, body, contacts, CAPACITY, &count));
    for (size_t i = 0; i < count; i++) {
        if (contacts[i].other.id != other.id) continue;
        if (contact) *contact = contacts[i];
        return true;
    }
    return false;
}

int count_events(const any_world *world, pila_event_kind kind, pila_body a, pila_body b) {
    PILA(events) all = events_of(world);
    int count = 0;
    for (size_t i = 0; i < all.event_count; i++) {
        pila_event event = all.events[i];
        count += event.kind == kind && ((event.a.id == a.id && event.b.id == b.id) ||
                                        (event.a.id == b.id && event.b.id == a.id));
    }
    return count;
}

pila_body body_on_ray(const any_world *world, vec from, vec to) {
    PILA(ray_hit) hit;
    assert_ok(PILA(world_cast_ray)(world, (PILA(ray)){to_vec(from), to_vec(minus(to, from))}, NULL,
                                   &hit));
    return hit.body;
}

bool list_holds(const pila_body_list *list, pila_body body) {
    for (size_t i = 0; i < list->count; i++)
        if (list->bodies[i].id == body.id) return true;
    return false;
}
