/* Random solids, and the conversions between the tests' doubles and the shim's floats. */
#ifndef TESTS_INSIDE_SOLIDS_H
#define TESTS_INSIDE_SOLIDS_H

#include <string.h>

#include "shim.h"
#include "support/form.h"

/* What floats may lose on solids a few metres across. */
#define ROUNDING 2e-5

/* How much a face may be preferred to an axis that is barely better, which keeps stacks steady. */
#define AXIS_TOLERANCE 2e-3

enum { PAIRINGS = FORM_KINDS * FORM_KINDS };

static inline shim_vec to_shim(vec v) { return (shim_vec){{(float)v.x, (float)v.y, (float)v.z}}; }
static inline vec from_shim(shim_vec v) { return xyz(v.at[0], v.at[1], v.at[2]); }

static inline shim_shape shim_shape_of(form shape) {
    PILA(shape) made = to_shape(shape);
    shim_shape plain = {.kind = made.kind, .geometry = made.geometry};
    memcpy(plain.size, made.size, sizeof made.size);
    return plain;
}

static inline shim_body shim_body_of(solid body) {
    return (shim_body){shim_shape_of(body.form), to_shim(body.position),
                       to_shim(body.rotation.axis), (float)body.rotation.w};
}

static inline solid random_solid(rng *random, int kind) {
    solid body = {.form = random_form_of(random, (form_kind)kind, 0.1, 1)};
    body.position = random_vec(random, 1);
    body.rotation = random_rotation(random);
    return body;
}

#endif
