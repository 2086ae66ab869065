/* What a joint's axes measure, and what an impulse along one does. */
#include "reference/impulses.h"
#include "reference/joint.h"

#define MAX_TURN_FACTOR 25.0
#define MAX_SPRING_RATE 1e6

static quaternion axes_of(const joint *link) {
    return product(link->a->attitude, link->frame_a.rotation);
}

/* The rotation is a twist about z, and then a swing by phi about u. joints/3d/turns.h derives the
 * directions. `turned` is the relative turn since the twist was last measured. */
static void measure_turns(joint *link, vector turned) {
    quaternion axes = axes_of(link);
    quaternion whole = product(conjugate(axes), product(link->b->attitude, link->frame_b.rotation));
    double twist = 2 * atan2(whole.v.z, whole.w);
    quaternion swing = product(whole, about((vector){0, 0, -twist}));
    double phi = 2 * atan2(length(swing.v), swing.w);
    bool swung = phi > 1e-12;
    vector z = unit_axis(2), u = swung ? unit(swing.v) : unit_axis(0), v = cross(z, u);
    double stretch = swung ? fmin(phi / sin(phi), MAX_TURN_FACTOR) : 1;
    vector sideways = plus(scaled(v, stretch * cos(phi)), scaled(z, phi));
    for (int i = 0; i < 2; i++) {
        joint_axis *axis = &link->axes[PILA_AXIS_TURN_X + i];
        axis->position = phi * dot(u, unit_axis(i));
        axis->direction = rotated(
            axes, plus(scaled(u, dot(u, unit_axis(i))), scaled(sideways, dot(v, unit_axis(i)))));
    }
    joint_axis *axis = &link->axes[PILA_AXIS_TURN_Z];
    axis->direction = rotated(axes, minus(z, scaled(v, fmin(tan(phi / 2), MAX_TURN_FACTOR))));
    double expected = axis->position + dot(axis->direction, turned);
    axis->position = expected + unwound(twist - expected);
}

static void measure_gap(const scene *all, joint *link) {
    const rigid_body *a = link->a, *b = link->b;
    vector own_a = rotated(a->attitude, link->frame_a.position);
    link->arm_b = rotated(b->attitude, link->frame_b.position);
    link->arm_a =
        plus(minus(plus(b->position, b->shift), plus(a->position, a->shift)), link->arm_b);
    vector gap = minus(link->arm_a, own_a);
    for (int i = 0; i < 3; i++) {
        joint_axis *axis = &link->axes[i];
        axis->direction = link->is_pinned ? unit_axis(i) : rotated(axes_of(link), unit_axis(i));
        axis->position = dot(axis->direction, gap);
    }
    joint_axis *distance = &link->axes[PILA_AXIS_DISTANCE];
    distance->position = length(gap);
    distance->direction = length(gap) > 1e-6 * all->metre ? unit(gap) : (vector){0, 0, 0};
}

/* ---- Impulses ---- */

static wrench along_axis(const joint *link, int axis, double impulse) {
    vector along = scaled(link->axes[axis].direction, impulse);
    return is_turn(axis) ? (wrench){.torque = along} : (wrench){.force = along};
}

static wrench wrench_sum(wrench a, wrench b) {
    return (wrench){plus(a.force, b.force), plus(a.torque, b.torque)};
}

static wrench whole_impulse(const joint *link) {
    wrench sum = {{0, 0, 0}, {0, 0, 0}};
    for (int i = 0; i < AXIS_COUNT; i++) {
        const joint_axis *axis = &link->axes[i];
        sum = wrench_sum(sum, along_axis(link, i, axis->limit + axis->spring + axis->motor));
    }
    return sum;
}

/* b takes `share` of the impulse, and a its opposite. */
static void apply(const joint *link, wrench impulse, double share) {
    for (int side = 0; side < 2; side++) {
        rigid_body *body = side ? link->b : link->a;
        double factor = side ? share : -share;
        vector moment =
            plus(impulse.torque, cross(side ? link->arm_b : link->arm_a, impulse.force));
        body->velocity = plus(body->velocity, scaled(impulse.force, factor * body->inverse_mass));
        body->spin = plus(body->spin, spin_from(body, scaled(moment, factor)));
    }
}

void pila_reference_push_axis(const joint *link, int axis, double impulse) {
    apply(link, along_axis(link, axis, impulse), 1);
}

double pila_reference_axis_speed(const joint *link, int axis) {
    vector relative = is_turn(axis) ? minus(link->b->spin, link->a->spin)
                                    : minus(velocity_on_arm(link->b, link->arm_b),
                                            velocity_on_arm(link->a, link->arm_a));
    return dot(link->axes[axis].direction, relative);
}

/* By trying each impulse on copies of the bodies at rest. */
static void couple_axes(joint *link) {
    rigid_body a = *link->a, b = *link->b;
    joint trial = *link;
    trial.a = &a;
    trial.b = &b;
    for (int j = 0; j < AXIS_COUNT; j++) {
        a.velocity = a.spin = b.velocity = b.spin = (vector){0, 0, 0};
        pila_reference_push_axis(&trial, j, 1);
        for (int i = 0; i < AXIS_COUNT; i++)
            link->couplings[i][j] = pila_reference_axis_speed(&trial, i);
    }
}

/* ---- The stages of a step ---- */

static vector locking_force(const joint *link) {
    vector force = {0, 0, 0};
    for (int i = 0; i < 3; i++)
        if (is_locked(&link->axes[i]))
            force = plus(force, along_axis(link, i, link->axes[i].limit).force);
    return force;
}

static void share_locking_force(joint *link, vector force, quaternion axes) {
    for (int i = 0; i < 3; i++)
        if (is_locked(&link->axes[i]))
            link->axes[i].limit = dot(rotated(axes, unit_axis(i)), force);
}

static void weigh_spring(joint_axis *axis, double response, double h) {
    double mass = response > 1e-30 ? 1 / response : 0, rate = FULL_TURN * fmin(axis->hertz, 1e12);
    if (axis->hertz > 0) axis->stiffness = rate * rate * mass;
    axis->stiffness = is_locked(axis) ? 0 : fmin(axis->stiffness, MAX_SPRING_RATE * mass / (h * h));
    axis->damping = 2 * axis->damping_ratio * sqrt(axis->stiffness * mass);
}

void pila_reference_prepare_joint(const scene *all, joint *link, double h) {
    measure_gap(all, link);
    measure_turns(link, (vector){0, 0, 0});
    couple_axes(link);
    bool warm = all->settings.solver != PILA_SOLVER_PLAIN;
    for (int i = 0; i < AXIS_COUNT; i++) {
        joint_axis *axis = &link->axes[i];
        weigh_spring(axis, link->couplings[i][i], h);
        if (!warm || (!is_locked(axis) && !is_limited(axis))) axis->limit = 0;
        if (!warm || axis->stiffness == 0) axis->spring = 0;
        if (!warm || is_locked(axis) || axis->max_force == 0) axis->motor = 0;
        axis->spring_so_far = axis->spring / 2;
    }
    if (link->is_pinned) share_locking_force(link, locking_force(link), conjugate(axes_of(link)));
}

void pila_reference_warm_start_joint(const joint *link) { apply(link, whole_impulse(link), 1); }

/* Velocity Verlet: the second half of the substep's impulse acts along the new directions. */
void pila_reference_refresh_joint(const scene *all, joint *link, double h) {
    vector force = locking_force(link);
    apply(link, whole_impulse(link), -0.5);
    measure_gap(all, link);
    measure_turns(link, scaled(minus(link->b->moving_spin, link->a->moving_spin), h));
    if (!link->is_pinned) share_locking_force(link, force, axes_of(link));
    couple_axes(link);
    apply(link, whole_impulse(link), 0.5);
    for (joint_axis *axis = link->axes; axis < link->axes + AXIS_COUNT; axis++)
        axis->spring_so_far = axis->spring - axis->spring_so_far;
}

void pila_reference_tally_joint(joint *link) {
    link->total = wrench_sum(link->total, whole_impulse(link));
    for (joint_axis *axis = link->axes; axis < link->axes + AXIS_COUNT; axis++)
        axis->spring_so_far = axis->spring / 2;
}

void pila_reference_finish_joint(const scene *all, joint *link) {
    if (all->settings.solver == PILA_SOLVER_PLAIN)
        measure_turns(link, minus(link->b->turn, link->a->turn));
    if (link->is_pinned) share_locking_force(link, locking_force(link), axes_of(link));
}
