/* Turns real time into whole steps, and the fraction of a step that is left to draw. */
#include "draw/clock.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <pila/limits.h>

/* Far more than the time that failed steps can return to the clock, and far too little to
 * overflow. */
#define MAX_LEFTOVER_SECONDS 1e12

/* Twelve frames of 1/144 s are five steps of 1/60 s, even if their rounded sum falls just short. */
#define SUM_TOLERANCE_STEPS 1e-9

/* A frame is taken for a whole number of steps if only a float's rounding tells them apart, or
 * frames of 1.0f / 60 would add up to an extra step. A very long frame still keeps its fraction. */
#define FRAME_TOLERANCE_STEPS 1e-3

typedef struct split_time {
    double steps; /* a whole number, or infinity */
    double rest_seconds;
} split_time;

/* fmod is exact, and so the same in every C library. */
static split_time split(double seconds, double step, double tolerance) {
    double rest = fmod(seconds, step), steps = round((seconds - rest) / step);
    if (step - rest <= tolerance) return (split_time){steps + 1, 0};
    return (split_time){steps, steps > 0 && rest <= tolerance ? 0 : rest};
}

static bool check_clock(pila_call *call, const pila_clock *clock) {
    return pila_check_pointer(call, "clock", clock) &&
           pila_check_cookie(call, "clock.cookie", clock->cookie) &&
           pila_check_positive(call, "clock.step_seconds", clock->step_seconds,
                               PILA_MIN_STEP_SECONDS, PILA_MAX_STEP_SECONDS) &&
           pila_check_between(call, "clock.max_steps_per_frame", clock->max_steps_per_frame, 1,
                              INT_MAX) &&
           pila_check_not_negative(call, "clock.leftover_seconds", clock->leftover_seconds,
                                   MAX_LEFTOVER_SECONDS);
}

bool pila_clock_tick(pila_call *call, pila_clock *clock, double seconds, pila_frame *frame) {
    if (!check_clock(call, clock) || !pila_check_not_negative(call, "seconds", seconds, DBL_MAX) ||
        !pila_check_pointer(call, "frame", frame))
        return false;
    double step = clock->step_seconds, before = clock->leftover_seconds;
    split_time added =
        split(seconds, step, fmin(seconds * FLT_EPSILON, step * FRAME_TOLERANCE_STEPS));
    /* A retry has half the tolerance, so that rounding in the time that was returned cannot add a
     * step. */
    double tolerance = step * (seconds > 0 ? SUM_TOLERANCE_STEPS : SUM_TOLERANCE_STEPS / 2);
    split_time held = split(before + added.rest_seconds, step, tolerance);
    double due = added.steps + held.steps, steps = fmin(due, clock->max_steps_per_frame);
    clock->leftover_seconds = held.rest_seconds;
    *frame = (pila_frame){.steps = (int)steps,
                          .alpha = (float)(held.rest_seconds / step),
                          .dropped_seconds = fmin((due - steps) * step, seconds + before)};
    return true;
}

void pila_clock_give_back(pila_clock *clock, int steps) {
    clock->leftover_seconds += steps * clock->step_seconds;
}

pila_clock pila_clock_default(void) {
    return (pila_clock){.step_seconds = 1.0 / 60, .max_steps_per_frame = 8, .cookie = PILA_COOKIE};
}

pila_status pila_clock_advance(pila_clock *clock, double seconds, pila_frame *frame) {
    pila_call call = pila_call_begin(__func__);
    pila_clock_tick(&call, clock, seconds, frame);
    return pila_call_end(&call);
}
