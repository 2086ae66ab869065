/* One function for each kind of call in a script. Each reads one argument a statement, since C
 * leaves the order of a call's arguments open. */
#ifndef TESTS_SUPPORT_PLAY_CALLS_H
#define TESTS_SUPPORT_PLAY_CALLS_H

#include "support/play.h"

uint32_t read_group(script *bytes);
pila_body read_body(const player *self, script *bytes);

/* A shape of any kind. The caller must then return `self->made.status`, if that is an error. */
PILA(shape) read_any_shape(player *self, script *bytes);
void release_made_geometry(player *self);
pila_status read_surface(const player *self, script *bytes, PILA(geometry) **made);

pila_status play_create(player *self, script *bytes);
pila_status play_destroy(player *self, script *bytes);
pila_status play_move(player *self, script *bytes);
pila_status play_change(player *self, script *bytes);
pila_status play_rebuild(player *self, script *bytes);

pila_status play_join(player *self, script *bytes);
pila_status play_joint(player *self, script *bytes);

pila_status play_cast_ray(player *self, script *bytes);
pila_status play_probe(player *self, script *bytes);
pila_status play_list_bodies(player *self, script *bytes);
pila_status play_list_parts(player *self, script *bytes);
pila_status play_read_contacts(player *self, script *bytes);
pila_status play_read_body(player *self, script *bytes);
pila_status play_draw(player *self, script *bytes);

#endif
