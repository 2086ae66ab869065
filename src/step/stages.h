/* The step, and those of its stages that are compiled for each dimension. */
#ifndef PILA_STEP_STAGES_H
#define PILA_STEP_STAGES_H

#include "world/access.h"

/* One step. If it fails, nothing that affects a result has changed. */
bool PILA_N(take_step)(pila_call *call, pila_world *world);

/* Planning: chooses afresh the children of the parents in `scratch.changed`, and collides the new
 * ones. Fails the call if memory runs out, or there would be more than `max_pairs`. */
bool PILA_N(choose_children)(pila_call *call, pila_world *world, uint32_t max_pairs);

/* Planning: collides the pairs with a surface in `scratch.changed`, and lists in
 * `scratch.patch_changes` what is to become of their contacts. False if memory runs out. */
bool PILA_N(collide_surfaces)(pila_world *world);

/* Corrects the fresh contacts that would catch a body on the seam between flush ground bodies or
 * parts. */
void PILA_N(smooth_seams)(pila_world *world);

/* Planning: lists the parked pairs that are due, and makes room to park others. */
bool PILA_N(unpark_pairs)(pila_world *world);

/* After the bodies have moved. */
void PILA_N(park_pairs)(pila_world *world);

/* Before the solve: stills what has stopped, and keeps the load of kinematic bodies awake. */
void PILA_N(settle_bodies)(pila_world *world);

/* After it: does what the island passes asked, and stops bodies that reached their targets. */
void PILA_N(apply_requests)(pila_world *world);

/* Destroys and reports the joints that broke, and keeps awake what motors move. */
void PILA_N(attend_to_joints)(pila_world *world);

/* Reports the touches and hits of the contacts that ask for them. */
void PILA_N(report_contacts)(pila_world *world);

#endif
