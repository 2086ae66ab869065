/* How a body turns in a step. bodies/3d/tumbling.h derives the method. */
#include "reference/step.h"

#define MAX_PIECE_TURN 0.3
enum { MAX_PIECES = 64 };

static double energy_of(vector spin, vector moments) { return dot(spin, by_axis(moments, spin)); }

/* The turn of a free body in unit time, seen from its axes at the start. The moments are in units
 * of the middle one. Updates `momentum`, which is in the body's own axes. */
static quaternion turn_freely(vector *momentum, vector inverse) {
    static const int axes[] = {0, 1, 2, 1, 0};
    double pieces =
        fmin(floor(length(by_axis(*momentum, inverse)) / MAX_PIECE_TURN) + 1, MAX_PIECES);
    quaternion turned = about(*momentum);
    for (int i = 0; i < 5 * (int)pieces; i++) {
        vector axis = unit_axis(axes[i % 5]);
        double time = (i % 5 == 2 ? 1 : 0.5) / pieces;
        quaternion part =
            about(scaled(axis, time * dot(*momentum, axis) * (dot(inverse, axis) - 1)));
        turned = product(turned, part);
        *momentum = rotated(conjugate(part), *momentum);
    }
    return turned;
}

/* A spin that the body did not turn with keeps its angular momentum, but gives little to a thin
 * body's long axis. */
static vector left_behind(vector spin, quaternion turned, vector moments) {
    vector held = by_axis(moments, spin);
    vector shares = {fmin(1 / moments.x, 1), fmin(1 / moments.y, 1), fmin(1 / moments.z, 1)};
    return plus(spin, by_axis(shares, minus(rotated(conjugate(turned), held), held)));
}

static vector within_energy(vector spin, vector moments, double most) {
    double energy = energy_of(spin, moments);
    return energy > most ? scaled(spin, sqrt(most / energy)) : spin;
}

void pila_reference_tumble(rigid_body *body, double seconds) {
    vector a = body->inverse_inertia;
    if (a.x == 0 || a.y == 0 || a.z == 0) {
        body->rotation =
            body->is_jointed ? body->attitude : product(about(body->turn), body->rotation);
        return;
    }
    vector inverse = scaled(a, 1 / fmax(fmin(a.x, a.y), fmin(fmax(a.x, a.y), a.z)));
    vector moments = {1 / inverse.x, 1 / inverse.y, 1 / inverse.z};
    vector last = rotated(conjugate(body->rotation), body->spin), spin;
    double most = energy_of(last, moments);
    quaternion turned = product(conjugate(body->rotation), body->attitude);
    if (body->is_jointed) {
        spin = left_behind(last, turned, moments);
    } else {
        vector mean = scaled(rotated(conjugate(body->rotation), body->turn), 1 / seconds);
        vector momentum = scaled(by_axis(moments, mean), seconds);
        turned = turn_freely(&momentum, inverse);
        vector freely = scaled(by_axis(inverse, momentum), 1 / seconds);
        spin = plus(freely, left_behind(minus(last, mean), turned, moments));
        most = fmax(most + energy_of(freely, moments) - energy_of(mean, moments), 0);
    }
    body->rotation = product(body->rotation, turned);
    body->spin = rotated(body->rotation, within_energy(spin, moments, most));
}
