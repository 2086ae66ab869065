/* The fixed-step clock, as a world drives it. */
#ifndef PILA_DRAW_CLOCK_H
#define PILA_DRAW_CLOCK_H

#include <pila/clock.h>

#include "base/call.h"

/* pila_clock_advance, within another call. */
bool pila_clock_tick(pila_call *call, pila_clock *clock, double seconds, pila_frame *frame);

/* Returns the time of steps that were due and not taken: a tick of 0 seconds then asks for them. */
void pila_clock_give_back(pila_clock *clock, int steps);

#endif
