/* One character's move. The level part of its translation and the part along `up` are made one
 * after the other, so that its fall does not slide it down a slope, nor its walk carry it up a
 * cliff. */
#include "characters/walker.h"
#include "world/handles.h"

/* Its skin is the lesser of this length in metres and this share of its radius. */
#define SKIN 0.002f
#define SKIN_SHARE 0.02f

/* A long move is made in legs of about its radius, up to so many. */
enum { MAX_SLIDES = 8, MAX_LEGS = 32 };

/* The planes that one slide has met. */
typedef struct planes {
    int count;
    vec normals[MAX_SLIDES];
} planes;

static bool enters_any(const planes *met, vec way) {
    for (int i = 0; i < met->count; i++)
        if (vec_dot(way, met->normals[i]) < -1e-5f * vec_length(way)) return true;
    return false;
}

/* The nearest motion to `wanted` that enters none of them: along one, along the crease of two, or
 * none. */
static vec slide_along(const planes *met, vec wanted) {
    for (int i = met->count - 1; i >= 0; i--) {
        float into = vec_dot(wanted, met->normals[i]);
        vec along = vec_sub_scaled(wanted, met->normals[i], into);
        if (into < 0 && !enters_any(met, along)) return along;
    }
#if AXES == 3
    for (int i = 0; i < met->count - 1; i++) {
        vec crease = vec_normalised(cross(met->normals[i], met->normals[met->count - 1]));
        vec along = vec_scale(crease, vec_dot(wanted, crease));
        if (!enters_any(met, along)) return along;
    }
#endif
    return vec_zero();
}

static bool is_worth_moving(const walker *self, vec travel) {
    return vec_length_squared(travel) > square(1e-3f * self->around.skin);
}

/* Moves until something stops it, and returns that. */
static touch advance(walker *self, vec travel) {
    touch first = PILA_N(first_touch)(&self->around, self->position, travel);
    self->position = vec_add_scaled(self->position, travel, first.time);
    return first;
}

/* Up, forward and down again. Returns the share of `travel` that it made, or 0 if it stays. */
static float climb_step(walker *self, vec travel) {
    vec start = self->position;
    advance(self, vec_scale(self->up,
                            real_max(self->level + self->given->step_height - foot_of(self), 0) +
                                self->around.skin));
    float lifted = height_of(self, vec_sub(self->position, start)),
          share = advance(self, travel).time;
    if (share > 1e-3f) {
        touch landing = advance(self, vec_scale(self->up, -lifted - 2 * self->around.skin));
        if (landing.id != NONE &&
            (!is_walkable(self, landing.normal) || PILA_N(has_tread)(self, &landing)) &&
            PILA_N(is_foothold)(self, &landing)) {
            self->level = real_max(height_of(self, landing.point), self->level);
            return share;
        }
    }
    self->position = start;
    return 0;
}

/* What a wall rules out of level motion. One that overhangs also stops the rise up a slope. */
static vec level_normal(const walker *self, vec wall, vec slope) {
    float overhang =
        real_min(height_of(self, wall), 0) * reciprocal_above(height_of(self, slope), 1e-3f);
    return vec_normalised(level_part(self, vec_sub_scaled(wall, slope, overhang)));
}

/* Up a slope it goes as far along the ground as it would on the level. */
static vec lifted_onto(const walker *self, vec way, vec slope) {
    float rise = -vec_dot(way, slope) * reciprocal_above(height_of(self, slope), 1e-3f),
          length = vec_length(way);
    return rise > 0 ? vec_scale(vec_normalised(vec_add_scaled(way, self->up, rise)), length) : way;
}

static void walk(walker *self, vec wanted) {
    planes walls = {0};
    vec way = wanted, slope = self->up;
    for (int slide = 0; slide < MAX_SLIDES && is_worth_moving(self, way); slide++) {
        touch hit = advance(self, lifted_onto(self, way, slope));
        if (hit.id == NONE) return;
        float left = 1 - hit.time;
        if (is_walkable(self, hit.normal)) {
            slope = hit.normal;
            self->level = real_max(height_of(self, hit.point), self->level);
        } else {
            bool may_step = self->keeps_to_ground && self->given->step_height > 0 &&
                            height_of(self, hit.normal) > -0.5f;
            float climbed = may_step ? climb_step(self, vec_scale(way, left)) : 0;
            left *= 1 - climbed;
            if (climbed == 0) {
                PILA_N(note_hit)(self, &hit);
                walls.normals[walls.count++] = level_normal(self, hit.normal, slope);
                way = slide_along(&walls, wanted);
            }
        }
        wanted = vec_scale(wanted, left);
        way = vec_scale(way, left);
    }
}

/* Moves along `up`, sliding off whatever it cannot stand on. Returns the ground that it lands on.
 */
static touch slide_vertically(walker *self, float distance, bool is_trial) {
    planes met = {0};
    vec wanted = vec_scale(self->up, distance), way = wanted;
    for (int slide = 0; slide < MAX_SLIDES && is_worth_moving(self, way); slide++) {
        touch hit = advance(self, way);
        if (hit.id == NONE) break;
        if (!is_trial) self->level = height_of(self, hit.point);
        if (distance < 0 &&
            (is_walkable(self, hit.normal) || (is_trial && PILA_N(is_foothold)(self, &hit))))
            return hit;
        if (!is_trial) PILA_N(note_hit)(self, &hit);
        if (distance > 0 && is_walkable(self, vec_negate(hit.normal))) break;
        met.normals[met.count++] = hit.normal;
        wanted = vec_scale(wanted, 1 - hit.time);
        way = slide_along(&met, wanted);

        /* A crease that is level enough is ground, however steep its sides are. */
        vec along = vec_normalised(is_worth_moving(self, way) ? way : vec_zero());
        hit.normal = vec_normalised(vec_sub_scaled(self->up, along, height_of(self, along)));
        if (distance < 0 && met.count > 1 && is_worth_moving(self, wanted) &&
            is_walkable(self, hit.normal))
            return hit;
    }
    return (touch){.id = NONE};
}

/* Follows the ground down by no more than `drop` from its level, or stays where it is. */
static bool find_ground(walker *self, float drop) {
    vec start = self->position;
    self->ground = slide_vertically(self, -drop - self->around.skin, true);
    if (self->ground.id != NONE &&
        height_of(self, self->ground.point) >= self->level - drop - self->around.skin)
        return true;
    self->position = start;
    self->ground.id = NONE;
    return false;
}

static void take_leg(walker *self, vec level, float rise) {
    float drop = self->given->step_height + vec_length(level) * self->steepness;
    if (rise > 0) slide_vertically(self, rise, false);
    walk(self, level);
    if (!self->keeps_to_ground || !find_ground(self, drop))
        self->ground = slide_vertically(self, real_min(rise, 0), false);
    self->keeps_to_ground = self->ground.id != NONE;
    self->level = self->keeps_to_ground ? height_of(self, self->ground.point) : foot_of(self);
}

/* With the belt's, within the plane of the ground. */
static vec ground_velocity(const walker *self) {
    const touch *ground = &self->ground;
    solid whole = solid_of(self->around.filter.store, ground->id);
    vec offset = vec_add(offset_between(whole.transform, &self->around.capsule), ground->point),
        belt = vec_zero();
    if (whole.extra)
        belt = vec_turned(whole.transform->rotation, record_of(whole.extra)->surface.velocity);
#if AXES == 2
    if (surface_of(&whole)) {
        standing_piece segment = standing(&whole, ground->part);
        belt = vec_scale(vec_left(front_of_triangle(&segment)),
                         -record_of(whole.extra)->surface.velocity.x);
    }
#endif
    return vec_add(motion_at(whole.transform->velocity, offset),
                   vec_sub_scaled(belt, ground->normal, vec_dot(belt, ground->normal)));
}

static void report(const walker *self) {
    public_character *character = self->given;
    const touch *ground = &self->ground;
    vec start = self->around.capsule.position;
    character->position = character->left_at = vec_out(vec_add(start, self->position));
    character->ground = (pila_body){0};
    character->ground_point = character->ground_normal = character->ground_velocity =
        vec_out(vec_zero());
    character->ground_part = 0;
    if (ground->id == NONE) return;
    solid whole = solid_of(self->around.filter.store, ground->id);
    character->ground = pila_handle_of(self->around.world, ground->id);
    character->ground_point = vec_out(vec_add(start, ground->point));
    character->ground_normal = vec_out(ground->normal);
    character->ground_velocity = vec_out(ground_velocity(self));
    character->ground_part = public_part(&whole, ground->part);
}

/* The shortest turn from y. A capsule is the same either way up. */
static rotor rotor_toward(vec up) {
    up = vec_scale(up, sign_of(up.y));
    return rotor_normalise((rotor){cross(vec_unit(1), up), 1 + up.y});
}

static void begin_walker(walker *self, const pila_world *world, const pila_body_filter *filter,
                         public_character *character, vec up) {
    half_angle slope = half_angle_of(2 * character->max_slope);
    self->given = character;
    self->up = up;
    self->least_cosine = real_max(slope.cosine - 1e-4f, 0.01f);
    self->steepness = real_min(slope.sine / self->least_cosine, 4);
    self->position = vec_zero();
    self->ground.id = NONE;
    character->hit_count = 0;

    surroundings *around = &self->around;
    around->world = world;
    around->filter = *filter;
    around->capsule = (body_transform){
        vec_in(character->position), .rotation = rotor_toward(up),
        .shape = {vec_scale(vec_unit(1), character->half_height), character->radius}};
    /* One that was put down here gets out of any floor. Else it came from behind, or edge on. */
    bool was_put = vec_max_component(
                       vec_abs(vec_sub(vec_in(character->position), vec_in(character->left_at)))) >
                   character->radius;
    around->deepest =
        was_put ? INFINITY : real_max(character->step_height, 1.01f * character->radius);
    around->half_axis = vec_scale(up, character->half_height);
    around->skin = real_min(SKIN * world->metre, SKIN_SHARE * character->radius) +
                   1e-6f * vec_max_component(vec_abs(around->capsule.position));
}

/* All that the first leg is likely to need. */
static bounds region_of(const walker *self, vec level, float rise) {
    float length = vec_length(level),
          step = self->given->step_height + length * self->steepness + 2 * self->around.skin;
    bounds region =
        bounds_grown(capsule_bounds(&self->around, vec_zero()), length + 2 * self->around.skin);
    region = bounds_swept(region, vec_scale(self->up, real_max(rise, step)));
    return bounds_swept(region,
                        vec_scale(self->up, self->keeps_to_ground ? -step : real_min(rise, 0)));
}

void PILA_N(move_character)(const pila_world *world, const pila_body_filter *filter,
                            public_character *character, vec up) {
    walker self;
    begin_walker(&self, world, filter, character, up);
    vec translation = vec_flush(vec_in(character->translation), 1e-12f),
        level = level_part(&self, translation);
    float rise = flush(height_of(&self, translation), 1e-6f * vec_length(translation));
    int legs = (int)real_min(vec_length(level) / character->radius + 1, MAX_LEGS);
    level = vec_scale(level, 1 / (float)legs);
    self.keeps_to_ground = rise <= 0 && pila_handle_is_live(world, character->ground);
    PILA_N(surroundings_gather)(&self.around, region_of(&self, level, rise / (float)legs));

    /* Ground that has lifted it has given it that much of its rise. */
    float lifted = PILA_N(get_clear)(&self, rise > 0);
    if (rise > 0) rise = real_max(rise - real_max(lifted, 0), 0);
    for (int leg = 0; leg < legs; leg++) take_leg(&self, level, rise / (float)legs);

    /* One that has come to touch the ground without falling on it stands there too. */
    if (self.ground.id == NONE) {
        touch under =
            PILA_N(first_touch)(&self.around, self.position, vec_scale(up, -2 * self.around.skin));
        if (under.id != NONE && is_walkable(&self, under.normal) && under.gap > 0)
            self.ground = under;
    }
    report(&self);
}
