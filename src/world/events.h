/* The log of events. A step makes room for all that it can cause, and for each of its pairs to end
 * afterwards, so that no call between steps allocates for the log or moves it. */
#ifndef PILA_WORLD_EVENTS_H
#define PILA_WORLD_EVENTS_H

#include "world/world.h"

bool pila_events_reserve(pila_world *world);

/* Gives back spare room. Returns whether it could. */
bool pila_events_trim(pila_world *world);
void pila_events_clear(pila_event_log *log);

/* Drops what the last frame published. */
void pila_events_begin_frame(pila_event_log *log);

/* Puts this step's events and hits in an order that no thread or tile affects, and shows them. */
void pila_events_publish(pila_event_log *log, uint32_t first_hit);

/* Notes whether a pair touches, or its sensor is overlapped, and reports a change. For a child it
 * lists the parent in `scratch.parents`, to be reported once the step knows of them all. */
void pila_events_note_pair(pila_world *world, uint32_t index, bool together);

/* Reports a change of whether a body is asleep. */
void pila_events_note_sleep(pila_world *world, uint32_t id);

/* Destroys a pair with its children, and reports the end of its touch. */
void pila_events_drop_pair(pila_world *world, uint32_t index);

#endif
