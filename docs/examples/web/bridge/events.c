/* The events of the last frame, and a body's contacts. JavaScript reads them one at a time. */
#include "bridge.h"

static pila3_events happened;

EXPORT("countEvents") pila_status count_events(void) {
    pila_status status = pila3_world_get_events(world, &happened);
    put_number(happened.event_count);
    put_number(happened.hit_count);
    put_number(happened.break_count);
    return status;
}

static void put_pair(uint64_t step, pila_body a, pila_body b) {
    put_number((double)step);
    put_body(a);
    put_body(b);
}

EXPORT("readEvent") pila_status read_event(size_t index) {
    const pila_event *event = &happened.events[index];
    put_number(event->kind);
    put_pair(event->step, event->a, event->b);
    put_number((double)event->user_a);
    put_number((double)event->user_b);
    return PILA_OK;
}

EXPORT("readHit") pila_status read_hit(size_t index) {
    const pila3_hit *hit = &happened.hits[index];
    put_pair(hit->step, hit->a, hit->b);
    put_number((double)hit->user_a);
    put_number((double)hit->user_b);
    put_vector(hit->point);
    put_vector(hit->normal);
    put_number(hit->speed);
    put_number(hit->impulse);
    put_number(hit->part_a);
    put_number(hit->part_b);
    return PILA_OK;
}

EXPORT("readBreak") pila_status read_break(size_t index) {
    const pila_joint_break *broken = &happened.breaks[index];
    put_pair(broken->step, broken->a, broken->b);
    put_joint(broken->joint);
    put_number((double)broken->user);
    put_number(broken->force);
    put_number(broken->torque);
    return PILA_OK;
}

EXPORT("contactBytes") size_t contact_bytes(void) { return sizeof(pila3_contact); }

EXPORT("listContacts")
pila_status list_contacts(pila3_contact *contacts, size_t capacity, uint64_t body) {
    size_t count = 0;
    pila_status status = pila3_body_get_contacts(world, body_of(body), contacts, capacity, &count);
    return put_count(status, count);
}

EXPORT("readContact") pila_status read_contact(const pila3_contact *contacts, size_t index) {
    const pila3_contact *contact = &contacts[index];
    put_body(contact->other);
    put_vector(contact->normal);
    put_number(contact->normal_force);
    put_vector(contact->mean_friction_force);
    put_number(contact->part);
    put_number(contact->other_part);
    put_number(contact->point_count);
    for (int i = 0; i < contact->point_count; i++) put_vector(contact->points[i].position);
    return PILA_OK;
}
