/* Hashes what a world reports. Handles differ between worlds, so user values stand for them; lists
 * with no set order are summed. */
#ifndef TESTS_SUPPORT_DIGEST_H
#define TESTS_SUPPORT_DIGEST_H

#include "support/scene.h"

/* Of the events and hits of the steps after `after_step`. */
uint64_t digest_events(const any_world *world, uint64_t after_step);

uint64_t digest_list(const any_world *world, const pila_body_list *list);
uint64_t digest_part(const any_world *world, pila_body_part part);
uint64_t digest_ray_hit(const any_world *world, const PILA(ray_hit) *hit);
uint64_t digest_contact(const any_world *world, const any_contact *contact);

/* Fails the test if one of them is not finite. */
uint64_t digest_floats(const void *floats, size_t size);

#endif
