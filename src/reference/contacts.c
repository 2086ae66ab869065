/* Keeping bodies apart, by Gauss-Seidel: each point in turn takes the impulse that would meet its
 * own condition, given all that the others have done so far. */
#include "bodies/tolerances.h"
#include "reference/impulses.h"

/* Replaces an impulse that has been applied by another. */
static void change_impulse(const contact *touch, const contact_point *point, double *impulse,
                           double to) {
    exchange(touch, scaled(touch->normal, to - *impulse), point->position);
    *impulse = to;
}

static double least_separation(const contact *touch) {
    double least = INFINITY;
    for (int i = 0; i < touch->point_count; i++) least = fmin(least, touch->points[i].separation);
    return least;
}

/* A point of a turning ground goes along the chord of its arc in a step, and not the tangent. */
static vector toward_chord(const scene *all, const rigid_body *body, vector point) {
    if (body->inverse_mass > 0) return (vector){0, 0, 0};
    vector half =
        scaled(body->spin, all->settings.step_seconds * (1 + 1.0 / all->settings.substeps) / 2);
    half = (vector){clamped(half.x, MAX_CHORD_TURN), clamped(half.y, MAX_CHORD_TURN),
                    clamped(half.z, MAX_CHORD_TURN)};
    return cross(half, cross(body->spin, minus(point, body->position)));
}

/* The centre is a mean of the points, in which the more open ones count for less. */
void pila_reference_prepare(const scene *all, contact *touch) {
    double closest = least_separation(touch);
    vector sum = {0, 0, 0};
    double weights = 0;
    for (int i = 0; i < touch->point_count; i++) {
        contact_point *point = &touch->points[i];
        double opening = point->separation - closest;
        double weight = fmax(0, 1 - opening / (CONTACT_MARGIN * all->metre));
        sum = plus(sum, scaled(point->position, weight));
        weights += weight;
        touch->warm_impulse += point->impulse;
    }
    touch->centre = scaled(sum, 1 / weights);
    touch->chord_slide = minus(toward_chord(all, touch->b, touch->centre),
                               toward_chord(all, touch->a, touch->centre));
    touch->friction_impulse = along_surface(touch, touch->friction_impulse);
}

/* The impulses of the substep before are the first guess at those of this one. */
void pila_reference_warm_start(const contact *touch) {
    for (int i = 0; i < touch->point_count; i++)
        exchange(touch, scaled(touch->normal, touch->points[i].impulse), touch->points[i].position);
    exchange(touch, touch->friction_impulse, touch->centre);
    exchange_twist(touch, touch->twist_impulse);
}

/* The further impulse with which a point just closes its gap in this substep, or stops if it has
 * none. */
static double rigid_increment(const contact *touch, const contact_point *point, double h) {
    return -effective_mass(touch, point) *
           (parting_speed(touch, point) + fmax(point->separation, 0) / h);
}

/* A point in overlap is a damped spring of angular frequency w and damping ratio z, stepped
 * implicitly. With m its effective mass, s its separation and v its speed after the impulse P,
 *
 *     P = -h m (w^2 (s + h v) + 2 z w v).
 *
 * Put in v = (the speed now) + (the increment) / m, and solve for the increment. This is Erin
 * Catto's soft constraint. The part that pushes the bodies out of overlap has a limit. */
static double spring_increment(const scene *all, const contact *touch, const contact_point *point,
                               double h) {
    double hertz = fmin(all->settings.contact_hertz, 1 / (8 * h));
    double z = all->settings.contact_damping_ratio;
    if (touch->a->inverse_mass == 0 || touch->b->inverse_mass == 0) {
        hertz *= 2;
        z /= 2;
    }
    double w = FULL_TURN * hertz, m = effective_mass(touch, point);
    double drag = h * w * (h * w + 2 * z);
    double push = fmin(-h * w * w * point->separation / (1 + drag),
                       all->settings.max_push_speed * all->metre);
    return m * push - (m * drag * parting_speed(touch, point) + point->impulse) / (1 + drag);
}

/* A contact can only push, so the sum of its increments is clamped at zero. */
void pila_reference_solve_biased(const scene *all, contact *touch, double h) {
    pila_reference_stop_flat_impact(all, touch, h);
    for (int i = 0; i < touch->point_count; i++) {
        contact_point *point = &touch->points[i];
        bool open = point->separation > CLOSED_DISTANCE * all->metre;
        double increment =
            open ? rigid_increment(touch, point, h) : spring_increment(all, touch, point, h);
        change_impulse(touch, point, &point->impulse, fmax(point->impulse + increment, 0));
    }
}

void pila_reference_track(contact *touch, double h) {
    for (int i = 0; i < touch->point_count; i++)
        touch->points[i].separation += h * parting_speed(touch, &touch->points[i]);
}

/* With no spring, this removes the speed that the bias gave. A point that is still open lets go.
 * Then comes friction. */
void pila_reference_relax(const scene *all, contact *touch, double h) {
    pila_reference_stop_flat_impact(all, touch, h);
    for (int i = 0; i < touch->point_count; i++) {
        contact_point *point = &touch->points[i];
        bool open = point->separation > RELAXED_DISTANCE * all->metre;
        change_impulse(
            touch, point, &point->impulse,
            open ? 0
                 : fmax(point->impulse - effective_mass(touch, point) * parting_speed(touch, point),
                        0));
    }
    pila_reference_solve_friction(touch);
}

/* To apply an impact's impulse again would throw the bodies apart. So the warm start grows in a
 * substep by no more than the impulse that would stop IMPACT_SPEED. */
void pila_reference_limit_warm_start(const scene *all, contact *touch) {
    double impulse = 0;
    for (int i = 0; i < touch->point_count; i++) impulse += touch->points[i].impulse;
    double most = touch->warm_impulse +
                  IMPACT_SPEED * all->metre / (touch->a->inverse_mass + touch->b->inverse_mass);
    touch->warm_impulse = fmin(impulse, most);
    if (impulse > most) scale_impulses(touch, most / impulse);
}

/* The textbook solver clamps each increment instead, so it can never take an impulse back. */
void pila_reference_plain(contact *touch, double h) {
    for (int i = 0; i < touch->point_count; i++) {
        contact_point *point = &touch->points[i];
        change_impulse(touch, point, &point->impulse,
                       point->impulse + fmax(rigid_increment(touch, point, h), 0));
    }
}
