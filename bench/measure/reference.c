/* How far the kernels' results lie from those of the reference in doubles. */
#include "measure/reference.h"

#include "measure/vector.h"

static double *error_of_field(reference_errors *errors, int field) {
    return field <= FIELD_Z       ? &errors->position
           : field <= FIELD_ANGLE ? &errors->rotation
           : field <= FIELD_VZ    ? &errors->velocity
                                  : &errors->spin;
}

static double relative_impulse_error(const batch *reference, const batch *got) {
    double error = 0, largest = 0;
    for (size_t m = 0; m < reference->manifold_count; m++) {
        pila3_manifold a = batch_get_manifold(reference, m), b = batch_get_manifold(got, m);
        for (int i = 0; i < a.point_count; i++) {
            double impulse = a.points[i].total_impulse, other = b.points[i].total_impulse;
            error = max_keeping_nan(fabs(other - impulse), error);
            largest = fmax(largest, fmax(fabs(impulse), fabs(other)));
        }
    }
    return largest > 0 ? error / largest : error;
}

static void add_joint_errors(reference_errors *errors, const batch *reference, const batch *got) {
    for (size_t i = 0; i < reference->joint_count; i++) {
        vec3 force = batch_get_joint(reference, i).force;
        errors->joint_force = max_keeping_nan(
            length_of(minus(batch_get_joint(got, i).force, force)), errors->joint_force);
        errors->largest_joint_force = fmax(errors->largest_joint_force, length_of(force));
    }
}

void add_solve_errors(reference_errors *errors, const batch *reference, const batch *got) {
    const double turn = 6.283185307179586;
    for (int field = 0; field < FIELD_COUNT; field++) {
        double *error = error_of_field(errors, field);
        const float *expected = reference->motions.columns[field],
                    *values = got->motions.columns[field];
        for (size_t body = 0; body < reference->motions.count; body++) {
            double difference = (double)values[body] - expected[body];
            if (field == FIELD_ANGLE) difference = remainder(difference, turn);
            *error = max_keeping_nan(fabs(difference), *error);
        }
    }
    errors->impulse = max_keeping_nan(relative_impulse_error(reference, got), errors->impulse);
    add_joint_errors(errors, reference, got);
}

void add_matrix_errors(reference_errors *errors, const float *reference, const float *got,
                       size_t count) {
    for (size_t i = 0; i < 16 * count; i++) {
        double *error = i % 16 < 12 ? &errors->matrix_rotation : &errors->matrix_translation;
        *error = max_keeping_nan(fabs((double)got[i] - reference[i]), *error);
    }
}
