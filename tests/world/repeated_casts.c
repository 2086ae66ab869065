/* A cast ball stops where the next cast still meets the body, and is free to leave from there. */
#include "support/scene.h"

/* One body, and a ball that is cast at it. */
typedef struct range {
    any_world *world;
    pila_body body;
    solid target;
    double radius;
    vec origin, translation;
} range;

static PILA(ray_hit) cast(const range *self, vec origin, vec translation) {
    PILA(ray) ray = {to_vec(origin), to_vec(translation)};
    PILA(ray_hit) hit;
    assert_ok(api_cast_ball(self->world, ray, (float)(self->radius * test_units()), NULL, &hit));
    return hit;
}

/* Moves the ball to where its cast stops, in floats as a caller would. */
static PILA(ray_hit) advance(range *self) {
    PILA(ray_hit) hit = cast(self, self->origin, self->translation);
    assert_that(hit.body.id == self->body.id);
    vec move = from_vec(to_vec(times(self->translation, hit.fraction)));
    self->origin = from_vec(to_vec(plus(self->origin, move)));
    return hit;
}

static range new_range(rng *random, form shape, double radius, double remoteness) {
    range self = {.world = new_world(), .target = {.form = shape}, .radius = radius};
    self.target.position = times(random_direction(random), remoteness);
    self.target.rotation = random_rotation(random);
    pila_body_type type = (pila_body_type)random_below(random, 3);
    self.body = add(self.world, def_of_solid(type, self.target));
    self.target = solid_of(self.world, self.body, shape);

    /* It aims at a point in the body, anywhere from its centre to the corners of its core. */
    vec share = random_vec(random, 1);
    vec core = xyz(share.x * shape.half.x, share.y * shape.half.y, share.z * shape.half.z);
    vec aim = plus(self.target.position, rotate(self.target.rotation, core));
    double way = 2 * bounding_radius(shape) + radius + random_magnitude(random, 0.1, 30);
    vec direction = random_direction(random);
    self.origin = from_vec(to_vec(moved(aim, direction, -way)));
    self.translation = times(direction, way * random_between(random, 1, 2));
    return self;
}

static range new_random_range(rng *random, double remoteness) {
    form shape = random_form(random, 0.05, 5);
    double radius = random_magnitude(random, 0.05, 2);
    return new_range(random, shape, radius, remoteness);
}

/* However often it is cast again, it stays within 5 mm of the surface. Ends the world. */
static void assert_stays_stopped(range self) {
    for (int again = 0; again < 5; again++) {
        advance(&self);
        assert_near(distance_to_point(self.target, self.origin), self.radius, 0.005);
    }
    end_world(self.world);
}

TEST_IN_ALL_UNITS(a_ball_moved_to_where_its_cast_stopped_is_stopped_again) {
    for (int trial = 0; trial < 100; trial++) {
        rng random = begin_trial(trial);
        assert_stays_stopped(new_range(&random, cube(0.5), 0.5, 0));
    }
}

TEST_IN_ALL_UNITS(any_ball_is_stopped_again_by_any_shape_at_any_pose) {
    for (int trial = 0; trial < 300; trial++) {
        rng random = begin_trial(trial);
        assert_stays_stopped(new_random_range(&random, 5));
    }
}

TEST_IN_ALL_UNITS(a_ball_is_stopped_again_far_from_the_origin) {
    for (int trial = 0; trial < 300; trial++) {
        rng random = begin_trial(trial);
        double remoteness = random_magnitude(&random, 100, 4000);
        assert_stays_stopped(new_random_range(&random, remoteness));
    }
}

TEST_IN_ALL_UNITS(a_stopped_ball_is_stopped_by_any_cast_toward_the_surface) {
    for (int trial = 0; trial < 200; trial++) {
        rng random = begin_trial(trial);
        range self = new_random_range(&random, trial % 2 ? 5 : 500);
        vec normal = from_direction(advance(&self).normal);
        vec direction = moved(times(normal, -1), random_direction(&random), 0.6);
        self.translation = times(direction, random_magnitude(&random, 0.05, 10));
        assert_stays_stopped(self);
    }
}

TEST_IN_ALL_UNITS(a_stopped_ball_that_moves_away_is_not_hit) {
    for (int trial = 0; trial < 300; trial++) {
        rng random = begin_trial(trial);
        range self = new_random_range(&random, trial % 2 ? 5 : 500);
        vec normal = from_direction(advance(&self).normal);
        vec away = moved(normal, random_direction(&random), 0.9);
        assert_count(cast(&self, self.origin, away).body.id, 0);
        assert_count(cast(&self, self.origin, times(self.translation, -1)).body.id, 0);
        end_world(self.world);
    }
}

TEST_IN_ALL_UNITS(a_ball_that_touches_the_ground_is_hit_going_down_and_not_going_up) {
    for (int trial = 0; trial < 40; trial++) {
        rng random = begin_trial(trial);
        range self = {.world = new_world(), .radius = random_magnitude(&random, 0.05, 2)};
        self.body = add_ground(self.world);
        vec origin = random_vec(&random, 50), heading = random_heading(&random);
        origin.y = self.radius;
        assert_count(cast(&self, origin, plus(heading, along_y(0.01))).body.id, 0);
        assert_that(cast(&self, origin, plus(heading, along_y(-0.5))).body.id == self.body.id);
        end_world(self.world);
    }
}

TEST_IN_ALL_UNITS(a_ball_that_starts_deep_in_a_body_does_not_hit_it) {
    for (int trial = 0; trial < 300; trial++) {
        rng random = begin_trial(trial);
        range self = new_random_range(&random, trial % 2 ? 5 : 500);
        vec normal = from_direction(advance(&self).normal);
        vec inside = moved(self.origin, normal, -self.radius * random_between(&random, 0.6, 1));
        assert_count(cast(&self, inside, self.translation).body.id, 0);
        assert_count(cast(&self, inside, random_direction(&random)).body.id, 0);
        assert_count(cast(&self, self.target.position, self.translation).body.id, 0);
        end_world(self.world);
    }
}
