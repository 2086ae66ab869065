/* One pass over a joint: its locks all at once, and then each spring, motor and limit, with the
 * locks held. */
#include "reference/impulses.h"
#include "reference/joint.h"

/* A soft joint is a spring that turns this many radians in a substep, at this damping ratio. */
#define JOINT_TURN (FULL_TURN / 4)
#define JOINT_DAMPING_RATIO 2.0
#define COMPLIANCE (1 / (JOINT_TURN * (2 * JOINT_DAMPING_RATIO + JOINT_TURN)))

#define MAX_CLOSING_SPEED 5.0
#define MAX_CLOSING_SPIN 15.0
#define MAX_PULLING_ERROR 0.25
#define REDUNDANT_SHARE 2e-6
#define CLOSED_DISTANCE 1e-6
#define RELAXED_DISTANCE 1e-4

typedef struct joint_pass {
    joint *link;
    pass_kind kind;
    double h, metre;
    double curving[AXIS_COUNT]; /* the speed that turning alone will add in half a substep */
} joint_pass;

static double speed_of(const joint_pass *pass, int axis) {
    return pila_reference_axis_speed(pass->link, axis) + pass->curving[axis];
}

static vector centripetal(const rigid_body *body, vector arm) {
    return cross(body->spin, cross(body->spin, arm));
}

static void find_curving(joint_pass *pass) {
    const joint *link = pass->link;
    const rigid_body *a = link->a, *b = link->b;
    double turn = pass->h * fmax(length(a->spin), length(b->spin));
    double seconds = pass->h / 2 / (1 + pow(turn, 4));
    vector of_b = velocity_on_arm(b, link->arm_b);
    vector acceleration = minus(centripetal(b, link->arm_b), centripetal(a, link->arm_a));
    bool slides = false;
    for (int i = 0; i < link->dimensions; i++) slides |= !is_locked(&link->axes[i]);
    if (slides)
        acceleration = minus(
            acceleration, scaled(cross(a->spin, minus(of_b, velocity_on_arm(a, link->arm_a))), 2));
    for (int i = 0; i < 3; i++)
        pass->curving[i] = seconds * dot(link->axes[i].direction, acceleration);

    const joint_axis *distance = &link->axes[PILA_AXIS_DISTANCE];
    vector along = distance->direction,
           own_a = minus(link->arm_a, scaled(along, distance->position));
    vector passing = minus(of_b, velocity_on_arm(a, own_a));
    double across = length(minus(passing, scaled(along, dot(along, passing))));
    pass->curving[PILA_AXIS_DISTANCE] =
        seconds * dot(along, minus(centripetal(b, link->arm_b), centripetal(a, own_a))) +
        pass->h / 2 * across * across /
            fmax(distance->position, across * pass->h + 1e-6 * pass->metre);
}

/* The part of a speed that a soft constraint removes. Its impulse so far has given `response`. */
static double softened(const joint_pass *pass, int axis, double speed, double error,
                       double response) {
    if (pass->kind != BIASED_PASS) return speed;
    double size = is_turn(axis) ? 1 : pass->metre;
    double pull =
        clamped(error, MAX_PULLING_ERROR * size) * JOINT_TURN * JOINT_TURN * COMPLIANCE / pass->h;
    double most = is_turn(axis) ? MAX_CLOSING_SPIN : MAX_CLOSING_SPEED * size;
    return (speed + clamped(pull + COMPLIANCE * response, most)) / (1 + COMPLIANCE);
}

/* ---- Locks ---- */

/* Turns speeds of the locked axes into the impulses that cancel them, by Gaussian elimination. An
 * axis that is free, or only repeats earlier ones, gets none. */
static void cancel_speeds(const joint *link, double values[AXIS_COUNT]) {
    double k[AXIS_COUNT][AXIS_COUNT];
    bool holds[AXIS_COUNT];
    for (int i = 0; i < AXIS_COUNT; i++)
        for (int j = 0; j < AXIS_COUNT; j++) k[i][j] = link->couplings[i][j];
    for (int p = 0; p < AXIS_COUNT; p++) {
        holds[p] =
            is_locked(&link->axes[p]) && k[p][p] > REDUNDANT_SHARE * link->couplings[p][p] + 1e-35;
        for (int i = p + 1; i < AXIS_COUNT && holds[p]; i++) {
            double share = k[i][p] / k[p][p];
            for (int j = p; j < AXIS_COUNT; j++) k[i][j] -= share * k[p][j];
            values[i] -= share * values[p];
        }
    }
    for (int p = AXIS_COUNT - 1; p >= 0; p--) {
        for (int j = p + 1; j < AXIS_COUNT; j++) values[p] += k[p][j] * values[j];
        values[p] = holds[p] ? -values[p] / k[p][p] : 0;
    }
}

static void push_locks(joint *link, const double impulses[AXIS_COUNT]) {
    for (int i = 0; i < AXIS_COUNT; i++) {
        link->axes[i].limit += impulses[i];
        pila_reference_push_axis(link, i, impulses[i]);
    }
}

static void solve_locks(const joint_pass *pass) {
    joint *link = pass->link;
    double values[AXIS_COUNT] = {0};
    for (int i = 0; i < AXIS_COUNT; i++) {
        const joint_axis *axis = &link->axes[i];
        if (!is_locked(axis)) continue;
        double response = 0;
        for (int j = 0; j < AXIS_COUNT; j++)
            if (is_locked(&link->axes[j])) response += link->couplings[i][j] * link->axes[j].limit;
        values[i] = softened(pass, i, speed_of(pass, i), axis->position - axis->lower, response);
    }
    cancel_speeds(link, values);
    push_locks(link, values);
}

/* ---- The other axes ---- */

/* The impulses with which the locks answer one on another axis. */
static void find_reactions(const joint *link, int axis, double impulse,
                           double reactions[AXIS_COUNT]) {
    for (int i = 0; i < AXIS_COUNT; i++) reactions[i] = link->couplings[i][axis] * impulse;
    cancel_speeds(link, reactions);
}

/* What a unit impulse on `pushed` adds to the speed of `axis`, with the locks held. */
static double held_response(const joint *link, int axis, int pushed) {
    double reactions[AXIS_COUNT], response = link->couplings[axis][pushed];
    find_reactions(link, pushed, 1, reactions);
    for (int i = 0; i < AXIS_COUNT; i++) response += link->couplings[axis][i] * reactions[i];
    return axis != pushed || response > REDUNDANT_SHARE * link->couplings[axis][axis] ? response
                                                                                      : 0;
}

static void set_impulse(joint *link, int axis, double *impulse, double value) {
    double reactions[AXIS_COUNT];
    find_reactions(link, axis, value - *impulse, reactions);
    pila_reference_push_axis(link, axis, value - *impulse);
    push_locks(link, reactions);
    *impulse = value;
}

/* Each half of a substep is one implicit kick. A spring that is too stiff for the substep gains the
 * damping of the backward Euler method. */
static void solve_spring(const joint_pass *pass, int index) {
    joint_axis *axis = &pass->link->axes[index];
    bool plain = pass->kind == PLAIN_PASS;
    double h = pass->h, kick = plain ? h : h / 2,
           response = held_response(pass->link, index, index);
    double stiffness = 2 * h * h * axis->stiffness * response;
    double damping =
        axis->damping + h * axis->stiffness * (plain ? 1 : stiffness / (1 + stiffness));
    double old = axis->spring - axis->spring_so_far;
    double wanted = -kick * (axis->stiffness * (axis->position - axis->target) +
                             damping * speed_of(pass, index));
    double impulse = old + (wanted - old) / (1 + kick * damping * response);
    set_impulse(pass->link, index, &axis->spring,
                axis->spring_so_far + clamped(impulse, kick * axis->max_spring_force));
}

static void solve_motor(const joint_pass *pass, int index) {
    joint_axis *axis = &pass->link->axes[index];
    double response = held_response(pass->link, index, index);
    double change = response > 1e-35 ? (axis->speed - speed_of(pass, index)) / response : 0;
    set_impulse(pass->link, index, &axis->motor,
                clamped(axis->motor + change, pass->h * axis->max_force));
}

/* The impulse of one side of a limit, which may only push its gap open. An open gap may close in
 * this substep, and no more. */
static double limit_impulse(const joint_pass *pass, int axis, double gap, double speed, double old,
                            double response) {
    bool relaxes = pass->kind == RELAX_PASS;
    bool open =
        gap > (relaxes ? RELAXED_DISTANCE : CLOSED_DISTANCE) * (is_turn(axis) ? 1 : pass->metre);
    if (gap == HUGE_VAL || response <= 1e-35 || (open && relaxes)) return 0;
    double excess = open ? speed + gap / pass->h : softened(pass, axis, speed, gap, response * old);
    return fmax(old - excess / response, 0);
}

static void solve_limits(const joint_pass *pass, int index) {
    joint_axis *axis = &pass->link->axes[index];
    double response = held_response(pass->link, index, index), speed = speed_of(pass, index);
    double up =
        limit_impulse(pass, index, axis->position - axis->lower, speed, axis->limit, response);
    double down =
        limit_impulse(pass, index, axis->upper - axis->position, -speed, -axis->limit, response);
    set_impulse(pass->link, index, &axis->limit, up - down);
}

static void set_cone_impulse(joint *link, vector impulse) {
    set_impulse(link, PILA_AXIS_TURN_X, &link->axes[PILA_AXIS_TURN_X].limit, impulse.x);
    set_impulse(link, PILA_AXIS_TURN_Y, &link->axes[PILA_AXIS_TURN_Y].limit, impulse.y);
}

/* The ellipse is one limit, along its inward normal in the plane of the two swings. */
static void solve_cone(const joint_pass *pass) {
    enum { X = PILA_AXIS_TURN_X, Y = PILA_AXIS_TURN_Y };
    joint *link = pass->link;
    const joint_axis *x = &link->axes[X], *y = &link->axes[Y];
    vector scale = {2 / fmax(x->upper - x->lower, 2e-6), 2 / fmax(y->upper - y->lower, 2e-6), 0};
    vector place = by_axis(scale, (vector){x->position - (x->lower + x->upper) / 2,
                                           y->position - (y->lower + y->upper) / 2, 0});
    if (length(place) <= 1e-6) {
        set_cone_impulse(link, (vector){0, 0, 0});
        return;
    }
    vector slope = scaled(by_axis(place, scale), 1 / length(place)),
           normal = scaled(unit(slope), -1);
    double old = fmax(normal.x * x->limit + normal.y * y->limit, 0);
    set_cone_impulse(link, scaled(normal, old));
    double response = normal.x * normal.x * held_response(link, X, X) +
                      normal.y * normal.y * held_response(link, Y, Y) +
                      2 * normal.x * normal.y * held_response(link, X, Y);
    double speed = normal.x * speed_of(pass, X) + normal.y * speed_of(pass, Y);
    set_cone_impulse(link,
                     scaled(normal, limit_impulse(pass, X, (1 - length(place)) / length(slope),
                                                  speed, old, response)));
}

void pila_reference_solve_joint(const scene *all, joint *link, pass_kind kind, double h) {
    joint_pass pass = {link, kind, h, all->metre, {0}};
    const joint_axis *axes = link->axes;
    bool cone = is_limited(&axes[PILA_AXIS_TURN_X]) && is_limited(&axes[PILA_AXIS_TURN_Y]);
    if (kind == BIASED_PASS) find_curving(&pass);
    solve_locks(&pass);
    for (int i = 0; i < AXIS_COUNT; i++)
        if (axes[i].stiffness > 0) solve_spring(&pass, i);
    for (int i = 0; i < AXIS_COUNT; i++)
        if (axes[i].max_force > 0 && !is_locked(&axes[i])) solve_motor(&pass, i);
    for (int i = 0; i < AXIS_COUNT; i++)
        if (is_limited(&axes[i]) && !(cone && (i == PILA_AXIS_TURN_X || i == PILA_AXIS_TURN_Y)))
            solve_limits(&pass, i);
    if (cone) solve_cone(&pass);
}
