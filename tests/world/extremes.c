/* No accepted input makes a NaN: every number is put at either end of its range, in any mix. */
#include "support/digest.h"
#include "support/play.h"

static float pick(rng *random, double least, double usual, double most) {
    const double choices[] = {least, usual, usual, most,
                              random_magnitude(random, fmax(least, 1e-30), most)};
    return (float)choices[random_below(random, COUNT_OF(choices))];
}

static vec pick_signed(rng *random, double usual, double most) {
    vec v;
    for (int axis = 0; axis < 3; axis++) {
        v.at[axis] = pick(random, 0, usual, most);
        if (random_chance(random, 0.5)) v.at[axis] *= -1;
    }
    return v;
}

static world_def extreme_world_def(rng *random) {
    world_def def = PILA(world_def_default)();
    def.units_per_metre = pick(random, PILA_MIN_UNITS_PER_METRE, 1, PILA_MAX_UNITS_PER_METRE);
    def.gravity =
        pack_vec(pick_signed(random, 10, 0.99 * PILA_MAX_ACCELERATION * def.units_per_metre));
    pila_settings *settings = &def.settings;
    settings->step_seconds =
        pick(random, 1.01 * PILA_MIN_STEP_SECONDS, STEP_SECONDS, PILA_MAX_STEP_SECONDS);
    settings->substeps = 1 + random_below(random, 4);
    settings->solver = random_chance(random, 0.2) ? PILA_SOLVER_PLAIN : PILA_SOLVER_SOFT;
    settings->contact_hertz = pick(random, 1e-6, 30, 1e6);
    settings->contact_damping_ratio = pick(random, 1e-6, 10, PILA_MAX_FACTOR);
    settings->max_push_speed = pick(random, 1e-6, 3, PILA_MAX_SPEED);
    settings->max_speed = pick(random, 1e-6, 1000, PILA_MAX_SPEED);
    settings->max_spin = pick(random, 1e-6, 1000, PILA_MAX_SPIN);
    return def;
}

static body_def extreme_body_def(rng *random, double metre, vec near) {
    vec size;
    for (int axis = 0; axis < 3; axis++)
        size.at[axis] =
            metre * pick(random, 1.01 * PILA_MIN_HALF_SIZE, 0.5, 0.99 * PILA_MAX_HALF_SIZE);
    const form shapes[] = {box(size.x, size.y, size.z), ball(size.x), capsule(size.y, size.x)};
    solid body = {shapes[random_below(random, FORM_KINDS)], near, UNTURNED};
    if (random_chance(random, 0.7)) body.position = plus(near, random_vec(random, size.x));
    if (random_chance(random, 0.7)) body.rotation = random_rotation(random);
    body_def def =
        def_of_solid(random_chance(random, 0.7) ? PILA_BODY_DYNAMIC : PILA_BODY_KINEMATIC, body);
    def.linear_velocity = pack_vec(pick_signed(random, metre, 0.99 * PILA_MAX_SPEED * metre));
    def.angular_velocity = pack_spin(pick_signed(random, 1, PILA_MAX_SPIN));
    def.mass = pick(random, PILA_MIN_MASS, 1, PILA_MAX_MASS);
    if (random_chance(random, 0.2)) {
        for (int axis = 0; axis < 3; axis++) size.at[axis] = pick(random, 1e-30, 1, 1e30);
        def.inertia = pack_spin(size);
    }
    def.friction = pick(random, 0, 0.6, PILA_MAX_FACTOR);
    def.restitution = pick(random, 0, 0.5, 1);
    def.linear_damping = pick(random, 0, 0, PILA_MAX_FACTOR);
    def.gravity_scale = pick(random, 0, 1, PILA_MAX_FACTOR);
    def.locks = random_chance(random, 0.2) ? (uint32_t)random_bits(random) & ALL_LOCKS : 0;
    def.reports = PILA_REPORT_HIT;
    return def;
}

/* An impulse or an inertia may still be refused, for what it would do to this body. */
static void add_extreme_body(player *self, int place, rng *random, double metre, vec near) {
    body_def def = extreme_body_def(random, metre, near);
    pila_body *body = &self->cast.bodies[place];
    pila_status status = PILA(body_create)(self->world, &def, body);
    assert_that(status == PILA_OK || status == PILA_ERROR_LIMIT);
    if (status || random_chance(random, 0.5)) return;
    api_vec push = pack_vec(pick_signed(random, 1, PILA_MAX_FORCE));
    api_spin twist = pack_spin(pick_signed(random, 1, PILA_MAX_FORCE));
    assert_ok(PILA(body_set_force)(self->world, *body, push, twist));
    status = PILA(body_apply_impulse_at)(self->world, *body, push, pack_vec(ZERO));
    assert_that(status == PILA_OK || status == PILA_ERROR_LIMIT);
}

static void assert_contacts_are_finite(const any_world *world, pila_body body) {
    any_contact contacts[CAST_SIZE];
    size_t count = 0;
    assert_ok(PILA(body_get_contacts)(world, body, contacts, CAST_SIZE, &count));
    for (size_t i = 0; i < count; i++) digest_contact(world, &contacts[i]);
}

TEST(any_mix_of_extremes_stays_finite) {
    for (int trial = 0; trial < 1000; trial++) {
        rng random = begin_trial(trial);
        world_def def = extreme_world_def(&random);
        player self = {.world = make_world(def)};
        vec near = pick_signed(&random, 0, 0.9 * PILA_MAX_COORDINATE * def.units_per_metre);
        int count = 2 + random_below(&random, 5);
        for (int i = 0; i < count; i++)
            add_extreme_body(&self, i, &random, def.units_per_metre, near);
        for (int step = 0; step < 8; step++) {
            run_steps(self.world, 1);
            assert_cast_is_finite(&self);
            assert_valid(self.world);
            digest_events(self.world, 0);
            for (int i = 0; i < count; i++)
                if (PILA(body_exists)(self.world, self.cast.bodies[i]))
                    assert_contacts_are_finite(self.world, self.cast.bodies[i]);
        }
        end_player(&self);
    }
}
