/* Where a character stands as it starts, and what it can stand on. */
#include "characters/walker.h"
#include "probes/casts.h"
#include "world/handles.h"

enum { MAX_PUSHES = 24, MAX_STOPS = 4 };

/* How far behind an edge the ground is tried, as shares of the radius. The further ones find the
 * top of something round. */
static const float probe_depths[] = {0.03f, 0.25f, 0.6f};

/* A step needs this share of the step height as its tread, or a ribbed cliff would be stairs. */
#define LEAST_TREAD 0.4f

static public_hit look(const walker *self, vec from, vec way) {
    public_ray ray = {vec_out(vec_add(self->around.capsule.position, from)), vec_out(way)};
    return PILA_N(first_hit)(self->around.world, &self->around.filter, &ray, 0);
}

bool PILA_N(has_tread)(const walker *self, const touch *edge) {
    if (height_of(self, edge->normal) > 0.99f) return true;
    float rise = self->level + self->given->step_height - height_of(self, edge->point);
    vec inward = vec_normalised(level_part(self, vec_negate(edge->normal)));
    public_hit ahead =
        look(self, vec_add_scaled(edge->point, self->up, rise + 2 * self->around.skin),
             vec_scale(inward, LEAST_TREAD * self->given->step_height));
    return ahead.body.id == 0 || is_walkable(self, vec_in(ahead.normal));
}

bool PILA_N(is_foothold)(const walker *self, touch *on) {
    float skin = self->around.skin, highest = self->level + self->given->step_height + skin,
          own = height_of(self, on->point);
    if (is_walkable(self, on->normal)) return own <= highest;
    if (own > highest || height_of(self, on->normal) < 0.01f) return false;

    vec inward = vec_normalised(level_part(self, vec_negate(on->normal))),
        over = vec_add_scaled(on->point, self->up, highest + skin - own);
    for (size_t i = 0; i < sizeof probe_depths / sizeof *probe_depths; i++) {
        float depth = probe_depths[i] * self->given->radius + skin,
              lowest = own - depth * self->steepness - skin;
        public_hit hit = look(self, vec_add_scaled(over, inward, depth),
                              vec_scale(self->up, lowest - highest - skin));
        if (hit.body.id == 0 || !is_walkable(self, vec_in(hit.normal)) ||
            (i > 0 && lerp(highest + skin, lowest, hit.fraction) < own))
            continue;
        if (!PILA_N(has_tread)(self, on)) return false;
        on->normal = vec_in(hit.normal);
        return true;
    }
    return false;
}

/* One body is listed once for each direction. */
void PILA_N(note_hit)(walker *self, const touch *hit) {
    public_character *character = self->given;
    pila_body body = pila_handle_of(self->around.world, hit->id);
    for (int i = 0; i < character->hit_count; i++)
        if (character->hits[i].body.id == body.id &&
            vec_dot(vec_in(character->hits[i].normal), hit->normal) > 0.9f)
            return;
    if (character->hit_count == PILA_MAX_CHARACTER_HITS) return;
    solid whole = solid_of(self->around.filter.store, hit->id);
    character->hits[character->hit_count++] =
        (PILA_N(character_hit)){body, vec_out(vec_add(self->around.capsule.position, hit->point)),
                                vec_out(hit->normal), public_part(&whole, hit->part)};
}

typedef struct footing {
    const walker *self;
    bool rises;
    touch deepest;
    float level;
} footing;

/* While it rises it is not lifted onto a one-way platform, but passes up through that. */
static void note_touch(void *context, const touch *found) {
    footing *best = context;
    if (best->rises && found->one_way && is_walkable(best->self, found->normal) &&
        pila_handle_of(best->self->around.world, found->id).id != best->self->given->ground.id)
        return;
    if (touch_is_closer(found, &best->deepest)) best->deepest = *found;
    touch on = *found;
    float height = height_of(best->self, found->point);
    if (best->self->keeps_to_ground && height > best->level && PILA_N(is_foothold)(best->self, &on))
        best->level = height;
}

/* The way out of one obstacle that does not lead back into the last. Between the two sides of a
 * narrow wedge, that is along it. Ground lifts straight up, so that nothing creeps down a slope. */
static vec way_out(const walker *self, vec normal, vec last) {
    if (is_walkable(self, normal) && height_of(self, normal) > 0.2f && height_of(self, last) >= 0)
        return self->up;
    float cosine = vec_dot(normal, last);
    return cosine < 0 && cosine > -0.98f ? vec_sub_scaled(normal, last, cosine) : normal;
}

/* No push takes it into what it is clear of, so it is never pressed through a floor. Returns the
 * normal of what stopped it, or zero. */
static vec push(walker *self, const touch *out_of, vec last) {
    vec way = way_out(self, out_of->normal, last);
    way = vec_scale(way, (self->around.skin - out_of->gap) / vec_dot(way, out_of->normal));
    touch hit = PILA_N(first_touch)(&self->around, self->position, way);
    bool stopped = hit.id != NONE && hit.gap > 0;
    self->position = vec_add_scaled(self->position, way, stopped ? hit.time : 1);
    return stopped ? hit.normal : vec_zero();
}

/* No move leaves it within a quarter of its skin, so it is pushed only when something else has
 * moved. */
float PILA_N(get_clear)(walker *self, bool rises) {
    float skin = self->around.skin;
    vec last = vec_zero();
    for (int pushes = 0, stops = 0;; pushes++) {
        self->level = foot_of(self);
        footing best = {self, rises, {.id = NONE, .gap = 0.25f * skin}, self->level};
        PILA_N(visit_touches)(&self->around, self->position, note_touch, &best);
        self->level = best.level;
        if (best.deepest.gap >= 0.25f * skin || pushes == MAX_PUSHES || stops == MAX_STOPS)
            return height_of(self, self->position);

        if (!is_walkable(self, best.deepest.normal)) PILA_N(note_hit)(self, &best.deepest);
        last = push(self, &best.deepest, last);
        if (vec_length_squared(last) > 0)
            stops++;
        else
            last = best.deepest.normal;
    }
}
