/* The fixed-step clock. Every world has one; it is public for those who step another engine. */
#ifndef PILA_CLOCK_H
#define PILA_CLOCK_H

#include <pila/common.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What one frame's worth of real time did. */
typedef struct pila_frame {
    int steps;
    float alpha;            /* in [0, 1]: 0 shows the previous state, 1 the current */
    double dropped_seconds; /* time given up to max_steps_per_frame */
} pila_frame;

typedef struct pila_clock {
    double step_seconds;     /* 1/60 */
    int max_steps_per_frame; /* 8 */
    double leftover_seconds; /* the accumulator: real time not yet stepped */
    uint32_t cookie;
} pila_clock;

PILA_API pila_clock pila_clock_default(void);

/* Adds `seconds` (finite, not negative) and says how many steps are due. Whole steps beyond the cap
 * are dropped; the fraction of a step is kept. Save the previous poses before each step. */
PILA_API pila_status pila_clock_advance(pila_clock *clock, double seconds, pila_frame *frame);

#ifdef __cplusplus
}
#endif

#endif
