/* Jacobi's method: turn each pair of axes in turn so that their entry vanishes. */
#include "geometry/principal.h"

#include <math.h>

enum { SWEEPS = 16, PLANES = AXES == 3 ? 3 : 1 };

/* An entry this small beside its two diagonal ones is rounding, and would turn a cube at random. */
#define NEGLIGIBLE 1e-6

/* Turns axis p toward axis q. */
static void turn_matrix(double matrix[AXES][AXES], int p, int q, double cosine, double sine) {
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < AXES; i++) {
            double *at_p = side ? &matrix[p][i] : &matrix[i][p],
                   *at_q = side ? &matrix[q][i] : &matrix[i][q];
            double old = *at_p;
            *at_p = cosine * old + sine * *at_q;
            *at_q = cosine * *at_q - sine * old;
        }
    }
}

/* The same turn, after those of a quaternion whose scalar is last. */
static void turn_quaternion(double quaternion[4], int p, int q, double cosine, double sine) {
    double half_cosine = sqrt((1 + cosine) / 2), half_sine = sine / (2 * half_cosine);
    const int pairs[2][2] = {{p, q}, {3 - p - q, 3}};
    for (int i = 0; i < 2; i++) {
        double *a = &quaternion[pairs[i][0]], *b = &quaternion[pairs[i][1]], old = *a;
        *a = half_cosine * old + half_sine * *b;
        *b = half_cosine * *b - half_sine * old;
    }
}

principal_axes PILA_N(principal_axes_of)(double matrix[AXES][AXES]) {
    double quaternion[4] = {0, 0, 0, 1};
    for (int round = 0; round < SWEEPS * PLANES; round++) {
        int p = round % PLANES, q = (p + 1) % AXES;
        if (matrix[p][q] * matrix[p][q] <=
            NEGLIGIBLE * NEGLIGIBLE * fabs(matrix[p][p] * matrix[q][q]))
            continue;
        double ratio = (matrix[p][p] - matrix[q][q]) / (2 * matrix[p][q]);
        double tangent = (ratio < 0 ? -1 : 1) / (fabs(ratio) + sqrt(1 + ratio * ratio));
        double cosine = 1 / sqrt(1 + tangent * tangent);
        turn_matrix(matrix, p, q, cosine, tangent * cosine);
        turn_quaternion(quaternion, p, q, cosine, tangent * cosine);
    }
    principal_axes found;
    for (size_t i = 0; i < FLOATS(rotor); i++)
        ((float *)&found.rotation)[i] = flush((float)quaternion[4 - FLOATS(rotor) + i], 1e-15f);
    for (int axis = 0; axis < AXES; axis++) found.values[axis] = matrix[axis][axis];
    return found;
}

spin PILA_N(principal_inertia)(solid_moments solid, pose *frame) {
    double sum = 0;
    for (int i = 0; i < AXES; i++) {
        ((float *)&frame->position)[i] = (float)solid.centroid[i];
        for (int j = 0; j < AXES; j++) solid.second[i][j] /= solid.volume;
        sum += solid.second[i][i];
    }
    principal_axes axes = PILA_N(principal_axes_of)(solid.second);
    frame->rotation = axes.rotation;
    /* A symmetric solid's centroid is off its origin only by rounding. */
    frame->position = vec_flush(frame->position, (float)(1e-9 * sqrt(sum)));
#if AXES == 3
    const double *values = axes.values;
    return (spin){(float)(values[1] + values[2]), (float)(values[2] + values[0]),
                  (float)(values[0] + values[1])};
#else
    return (float)sum;
#endif
}
