/* Impacts: the points of one contact stopped together, and restitution. */
#include "bodies/tolerances.h"
#include "reference/impulses.h"

enum { FLAT_SWEEPS = 2, BOUNCE_SWEEPS = 8 };

/* For each point: its separating speed less the least that is allowed, and its impulse so far. */
typedef struct impact {
    double excess[4], impulses[4];
} impact;

/* The speed that a unit impulse at point j gives to point i. */
static double coupling(const contact *touch, int i, int j) {
    double sum = 0;
    for (int side = 0; side < 2; side++) {
        const rigid_body *body = side ? touch->b : touch->a;
        vector spin =
            spin_from(body, cross(minus(touch->points[j].position, body->position), touch->normal));
        sum += dot(point_velocity(body, scaled(touch->normal, body->inverse_mass), spin,
                                  touch->points[i].position),
                   touch->normal);
    }
    return sum;
}

static void add_impulse(const contact *touch, impact *hit, int j, double impulse) {
    hit->impulses[j] += impulse;
    for (int i = 0; i < touch->point_count; i++) hit->excess[i] += coupling(touch, i, j) * impulse;
}

/* The points that are struck first take an equal impulse each, which is the whole answer to a
 * symmetric impact. Sweeps of Gauss-Seidel mend the rest. */
static void solve_impact(const contact *touch, impact *hit, int sweeps) {
    impact before = *hit;
    double lacking = 0, response = 0;
    for (int i = 0; i < touch->point_count; i++) {
        if (before.excess[i] >= 0) continue;
        lacking -= before.excess[i];
        for (int j = 0; j < touch->point_count; j++)
            if (before.excess[j] < 0) response += coupling(touch, i, j);
    }
    for (int i = 0; i < touch->point_count; i++)
        if (before.excess[i] < 0) add_impulse(touch, hit, i, lacking / response);
    for (int sweep = 0; sweep < sweeps; sweep++)
        for (int i = 0; i < touch->point_count; i++)
            add_impulse(touch, hit, i,
                        fmax(-hit->excess[i] / coupling(touch, i, i), -hit->impulses[i]));
}

void pila_reference_stop_flat_impact(const scene *all, contact *touch, double h) {
    impact hit = {0};
    int fast = 0;
    for (int i = 0; i < touch->point_count; i++) {
        double speed = parting_speed(touch, &touch->points[i]);
        hit.excess[i] = speed + fmax(touch->points[i].separation, 0) / h;
        fast += speed < -IMPACT_SPEED * all->metre && hit.excess[i] < 0;
    }
    if (fast < 2) return;
    solve_impact(touch, &hit, FLAT_SWEEPS);
    for (int i = 0; i < touch->point_count; i++) {
        exchange(touch, scaled(touch->normal, hit.impulses[i]), touch->points[i].position);
        touch->points[i].impulse += hit.impulses[i];
    }
}

/* Of one contact in one substep. */
enum { MAX_BOUNCES = 4 };

static double delayed_separation(const contact *touch, const contact_point *point, double h) {
    const rigid_body *a = touch->a, *b = touch->b;
    vector delay = minus(point_velocity(b, b->delay, b->spin_delay, point->position),
                         point_velocity(a, a->delay, a->spin_delay, point->position));
    return point->separation + h * dot(delay, touch->normal);
}

static bool closes(const scene *all, const contact *touch, const contact_point *point, double h) {
    return delayed_separation(touch, point, h) + h * parting_speed(touch, point) <
           TOUCHING_DISTANCE * all->metre;
}

/* The fraction of the substep at which the first fast point closes; above one if none does. */
static double time_of_bounce(const scene *all, const contact *touch, double h) {
    double first = 2;
    for (const contact_point *point = touch->points; point < touch->points + touch->point_count;
         point++) {
        double approach = -parting_speed(touch, point);
        if (approach > all->settings.min_bounce_speed * all->metre && closes(all, touch, point, h))
            first =
                fmin(first, fmin(fmax(delayed_separation(touch, point, h) / (h * approach), 0), 1));
    }
    return first;
}

/* The velocities are those of the middle of the substep. */
static double speed_at_time(const contact *touch, const contact_point *point, double time) {
    const rigid_body *a = touch->a, *b = touch->b;
    vector half_change =
        minus(point_velocity(b, b->later_velocity, b->later_spin, point->position),
              point_velocity(a, a->later_velocity, a->later_spin, point->position));
    return parting_speed(touch, point) + (2 * time - 1) * dot(half_change, touch->normal);
}

/* The body keeps its old velocity until the time of impact. Records how much that lowers its mean
 * velocity over the substep. */
static void delay(rigid_body *body, const rigid_body *before, double time) {
    body->delay = plus(body->delay, scaled(minus(before->velocity, body->velocity), time));
    body->spin_delay = plus(body->spin_delay, scaled(minus(before->spin, body->spin), time));
}

/* Poisson's rule: 1 + e times the impulse that would stop the bodies, and the friction that goes
 * with that. None of it is warm started. */
bool pila_reference_bounce(const scene *all, contact *touch, double h) {
    double time = touch->restitution > 0 ? time_of_bounce(all, touch, h) : 2;
    if (time > 1 || touch->bounces == MAX_BOUNCES) return false;
    touch->bounces++;
    impact hit = {0};
    for (int i = 0; i < touch->point_count; i++)
        hit.excess[i] = closes(all, touch, &touch->points[i], h)
                            ? speed_at_time(touch, &touch->points[i], time)
                            : INFINITY;
    solve_impact(touch, &hit, BOUNCE_SWEEPS);

    rigid_body a = *touch->a, b = *touch->b;
    contact blow = *touch;
    scale_impulses(&blow, 0);
    for (int i = 0; i < touch->point_count; i++) {
        blow.points[i].impulse = (1 + touch->restitution) * hit.impulses[i];
        touch->points[i].total_impulse += blow.points[i].impulse;
    }
    pila_reference_warm_start(&blow);
    pila_reference_solve_friction(&blow);
    delay(touch->a, &a, time);
    delay(touch->b, &b, time);
    return true;
}
