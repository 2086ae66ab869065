/* Each value is mixed in by a round of the random generator. */
#include "support/digest.h"

#include <string.h>

static uint64_t mix(uint64_t digest, uint64_t value) { return random_bits(&(rng){digest ^ value}); }

uint64_t digest_floats(const void *floats, size_t size) {
    uint64_t digest = 0;
    for (size_t offset = 0; offset < size; offset += sizeof(uint32_t)) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + offset, sizeof bits);
        bool is_finite = (bits >> 23 & 0xff) != 0xff;
        assert_that(is_finite);
        digest = mix(digest, bits);
    }
    return digest;
}

#define mix_floats(digest, value) mix(digest, digest_floats(&(value), sizeof(value)))

static uint64_t user_of(const any_world *world, pila_body body) {
    uint64_t user = 0;
    if (body.id) assert_ok(PILA(body_get_user)(world, body, &user));
    return user;
}

static uint64_t digest_hit(const PILA(hit) *hit) {
    uint64_t digest = mix(mix(hit->step, hit->user_a << 32), hit->user_b);
    digest = mix(mix(digest, hit->part_a), hit->part_b);
    digest = mix_floats(mix_floats(digest, hit->point), hit->normal);
    return mix_floats(mix_floats(digest, hit->speed), hit->impulse);
}

uint64_t digest_events(const any_world *world, uint64_t after_step) {
    PILA(events) all = events_of(world);
    uint64_t sum = 0;
    for (size_t i = 0; i < all.event_count; i++) {
        const pila_event *event = &all.events[i];
        if (event->step > after_step)
            sum += mix(mix(mix(event->step, event->user_a << 32), event->user_b), event->kind);
    }
    for (size_t i = 0; i < all.hit_count; i++)
        if (all.hits[i].step > after_step) sum += digest_hit(&all.hits[i]);
    for (size_t i = 0; i < all.break_count; i++) {
        const pila_joint_break *broken = &all.breaks[i];
        if (broken->step > after_step) sum += mix(broken->step << 32, broken->user);
    }
    return sum;
}

uint64_t digest_list(const any_world *world, const pila_body_list *list) {
    uint64_t sum = 0;
    for (size_t i = 0; i < list->count; i++) sum += mix(0, user_of(world, list->bodies[i]));
    return sum;
}

uint64_t digest_part(const any_world *world, pila_body_part part) {
    return mix(mix(0, user_of(world, part.body)), part.part);
}

uint64_t digest_ray_hit(const any_world *world, const PILA(ray_hit) *hit) {
    uint64_t digest = mix_floats(mix(user_of(world, hit->body) << 32, hit->part), hit->fraction);
    return mix_floats(mix_floats(digest, hit->point), hit->normal);
}

uint64_t digest_contact(const any_world *world, const any_contact *contact) {
    assert_between(contact->point_count, 1, COUNT_OF(contact->points));
    uint64_t digest = mix_floats(user_of(world, contact->other), contact->normal);
    digest = mix_floats(mix_floats(digest, contact->normal_force), contact->friction_force);
    digest = mix(mix(digest, contact->part), contact->other_part);
    for (int i = 0; i < contact->point_count; i++) digest = mix_floats(digest, contact->points[i]);
    return digest;
}
