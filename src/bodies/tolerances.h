/* The lengths and speeds that the engine works to, in metres. A world multiplies them by its units.
 */
#ifndef PILA_BODIES_TOLERANCES_H
#define PILA_BODIES_TOLERANCES_H

/* Shapes that are this close have a contact, so that a resting body does not keep losing and
 * finding it. A small body's margin is this share of its greatest extent. */
#define CONTACT_MARGIN 0.02f
#define MARGIN_SHARE 0.2f

/* A manifold is kept until its bodies have slid and turned this far past each other. For a small
 * body it is these shares of its radius and of the least half size of its core. A slender one
 * needs more to come to rest: the lesser of these shares of its half length and half width. */
#define MAX_MOTION_BUDGET 0.02f
#define RADIUS_BUDGET_SHARE 0.1f
#define CORE_BUDGET_SHARE 0.5f
#define LENGTH_BUDGET_SHARE 0.05f
#define WIDTH_BUDGET_SHARE 0.25f

/* A smaller separation counts as a touch. A touch that was reported lasts until the larger one. */
#define TOUCHING_DISTANCE 5e-4f
#define PARTED_DISTANCE 5e-3f

/* A gap that has just been closed is zero but for rounding, which must not decide whether it is a
 * spring. */
#define CLOSED_DISTANCE 1e-6f

/* The relax pass takes a point that is this close as closed. */
#define RELAXED_DISTANCE 1e-4f

/* A contact that stops more than this speed in one substep is taking an impact, not a load. */
#define IMPACT_SPEED 0.5f

/* Padded bounds reach beyond their body by this share of its greatest extent, up to the maximum,
 * and this many steps ahead of it, but no further ahead than that extent: for fast bodies in a
 * cloud, pairs cost more than searches. */
#define PADDING_SHARE 0.125f
#define MAX_PADDING 0.1f
#define PADDING_STEPS 3.0f

/* They are padded afresh once they are this many times the size that they would then have. */
#define MAX_LOOSENESS 1.25f

/* A body that moves this share of its least extent in a step could get its centre past a surface
 * that no contact foresaw, and is swept. */
#define SWEEP_SHARE 0.5f

/* Slower than this, per second, is zero. */
#define LEAST_SPEED 1e-9f

/* The rest are not scaled by a world's units. */

/* The radians in half a step up to which a turning ground is followed along its chord. */
#define MAX_CHORD_TURN 0.25f

/* The share of a locked axis that the effective masses of a contact count as free. */
#define LOCKED_FREEDOM 0.01f

/* The most that a manifold holds. An impulse of this size over the shortest step is still a finite
 * force. */
#define MAX_STORED 1e33f

/* The separation of a manifold's unused points, beyond anything that could close. */
#define FAR_APART 1e10f

#endif
