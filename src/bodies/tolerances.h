/* The lengths that the engine works to, in metres. A world multiplies them by its units. */
#ifndef PILA_BODIES_TOLERANCES_H
#define PILA_BODIES_TOLERANCES_H

/* Contacts are made this far ahead, so that a resting body never loses and finds them by turns. */
#define CONTACT_MARGIN 0.02f

/* A manifold is kept until its bodies have slid and turned this far, or this share of the thinner
 * one's thickness, past each other. */
#define MAX_MOTION_BUDGET 0.02f
#define MOTION_BUDGET_SHARE 0.1f

/* Between bodies that each have more near pairs than this, an overlap counts as no deeper than the
 * depth at which a contact pushes out at full speed, and less in proportion. */
#define DEEP_OVERLAP_PAIRS 32.0f
#define DEEP_OVERLAP_DEPTH 0.3f

/* A smaller gap counts as none. A touch that was reported lasts until the larger one. */
#define TOUCHING_DISTANCE 5e-4f
#define PARTED_DISTANCE 5e-3f

/* A gap that has just been closed is zero but for rounding, which must not decide whether it is a
 * spring. */
#define CLOSED_DISTANCE 1e-6f

/* Padded bounds reach this much further than their body, and this many steps ahead of it. */
#define PADDING_SHARE 0.125f
#define MAX_PADDING 0.1f
#define PADDING_STEPS 3.0f

/* They are made afresh once they are this many times the size that they would then have. */
#define MAX_LOOSENESS 1.25f

/* A body that goes this share of its thickness in a step could get its centre past a surface before
 * the next, and is swept. One that bounces is swept sooner, or it would bounce from too deep. */
#define SWEEP_SHARE 0.5f
#define BOUNCY_SWEEP_DISTANCE 0.01f

/* Two dynamic bodies that close by this share of their joint thickness in a step could cross, so
 * their contact is made that much further ahead. */
#define TUNNELLING_SHARE 0.75f

/* Slower than this, per second, is zero. */
#define LEAST_SPEED 1e-9f

/* Not scaled: the radians in half a step up to which a turning ground is followed along its chord.
 */
#define MAX_CHORD_TURN 0.25f

/* Not scaled: the most that a manifold holds. An impulse of this size over the shortest step is
 * still a finite force. */
#define MAX_STORED 1e33f

/* Not scaled: the separation of a manifold's unused points, beyond anything that could close. */
#define FAR_APART 1e10f

#endif
