/* Coulomb friction: a twist about the normal, then a slide at the centre of the contact. */
#include "reference/impulses.h"

/* Each point can resist with its own friction, at its own distance from the centre. */
static void resist_twist(contact *touch) {
    vector n = touch->normal;
    double inverse_inertia = dot(n, plus(spin_from(touch->a, n), spin_from(touch->b, n)));
    double limit = 0;
    for (int i = 0; i < touch->point_count; i++) {
        vector arm = along_surface(touch, minus(touch->points[i].position, touch->centre));
        limit += touch->friction * touch->points[i].impulse * length(arm);
    }
    double impulse = touch->twist_impulse;
    if (inverse_inertia > 0)
        impulse -= dot(minus(touch->b->spin, touch->a->spin), n) / inverse_inertia;
    impulse = clamped(impulse, limit);
    exchange_twist(touch, impulse - touch->twist_impulse);
    touch->twist_impulse = impulse;
}

/* The change of sliding velocity for a unit impulse: a symmetric matrix, on any two axes u and v of
 * the surface. */
typedef struct slide_matrix {
    vector u, v;
    double uu, uv, vv;
} slide_matrix;

static slide_matrix slide_matrix_of(const contact *touch) {
    vector n = touch->normal;
    vector u = unit(cross(n, fabs(n.z) < 0.5 ? (vector){0, 0, 1} : (vector){1, 0, 0}));
    vector v = cross(n, u);
    vector from_u = response(touch, u, touch->centre), from_v = response(touch, v, touch->centre);
    return (slide_matrix){u, v, dot(from_u, u), dot(from_u, v), dot(from_v, v)};
}

/* The impulse that would cause this slide, by Cramer's rule. */
static vector impulse_for(slide_matrix k, vector slide) {
    double determinant = k.uu * k.vv - k.uv * k.uv, u = dot(slide, k.u), v = dot(slide, k.v);
    return plus(scaled(k.u, (k.vv * u - k.uv * v) / determinant),
                scaled(k.v, (k.uu * v - k.uv * u) / determinant));
}

static double largest_eigenvalue(slide_matrix k) {
    return (k.uu + k.vv) / 2 + hypot((k.uu - k.vv) / 2, k.uv);
}

/* The contact sticks if the impulse that stops it lies within the disc of friction. Otherwise the
 * impulse takes a step straight against the slide, too short to overshoot, and is brought back to
 * the disc. Repeated, that settles exactly opposite to the slide. */
static void resist_slide(contact *touch) {
    double limit = 0;
    for (int i = 0; i < touch->point_count; i++)
        limit += touch->friction * touch->points[i].impulse;
    slide_matrix k = slide_matrix_of(touch);
    vector slide =
        along_surface(touch, plus(relative_velocity(touch, touch->centre), touch->chord_slide));
    vector impulse = minus(touch->friction_impulse, impulse_for(k, slide));
    if (length(impulse) > limit)
        impulse =
            capped(minus(touch->friction_impulse, scaled(slide, 1 / largest_eigenvalue(k))), limit);
    exchange(touch, minus(impulse, touch->friction_impulse), touch->centre);
    touch->friction_impulse = impulse;
}

void pila_reference_solve_friction(contact *touch) {
    resist_twist(touch);
    resist_slide(touch);
}
