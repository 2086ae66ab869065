/* Finds a body's principal axes by Jacobi's method: each turn about one axis clears the product of
 * inertia of the other two, and the products shrink quadratically. */
#include "measure/principal.h"

#include "cli/fail.h"
#include "scenes/turning.h"

enum { TURNS = 18 };

/* `q`, and then a turn about one of its own axes. */
static pila_quat turned_about_own_axis(pila_quat q, int axis, double angle) {
    float turn[3] = {0}, w = (float)cos(angle / 2);
    turn[axis] = (float)sin(angle / 2);
    return composed(q, (pila_quat){turn[0], turn[1], turn[2], w});
}

principal_body principal_body_of(const sim *sim, size_t index) {
    principal_body body;
    sim_mass mass;
    must(sim_get_centre_motion(sim, index, &body.motion));
    must(sim_get_mass(sim, index, &mass));
    /* Product k is that of the two axes other than k. */
    double moments[3] = {mass.inertia.x, mass.inertia.y, mass.inertia.z};
    double products[3] = {mass.products.y, mass.products.z, mass.products.x};
    for (int turn = 0; turn < TURNS; turn++) {
        int k = turn % 3, i = (k + 1) % 3, j = (k + 2) % 3;
        if (products[k] == 0) continue;
        double angle = atan(2 * products[k] / (moments[i] - moments[j])) / 2;
        double shift = tan(angle) * products[k], ik = products[j], jk = products[i];
        moments[i] += shift;
        moments[j] -= shift;
        products[k] = 0;
        products[j] = cos(angle) * ik + sin(angle) * jk;
        products[i] = cos(angle) * jk - sin(angle) * ik;
        body.motion.rotation = turned_about_own_axis(body.motion.rotation, k, angle);
    }
    body.mass = mass.mass;
    body.inertia = (vec3){(float)moments[0], (float)moments[1], (float)moments[2]};
    return body;
}
