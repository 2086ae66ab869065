/* A small world at work, and the check that a refused call leaves it as it was. */
#ifndef TESTS_SUPPORT_REFUSAL_H
#define TESTS_SUPPORT_REFUSAL_H

#include "support/scene.h"

typedef struct witness {
    any_world *world;
    pila_body ground, cube, platform; /* static; dynamic and asleep; kinematic */
    uint64_t fingerprint;
} witness;

witness new_witness(void);

/* Of the hash, the counts, the settings, and all that can be read of the three bodies. */
uint64_t fingerprint_of(const witness *scene);

#define assert_harmless(scene, call, status, field)                                                \
    (assert_refused(call, status, field),                                                          \
     assert_that(fingerprint_of(&(scene)) == (scene).fingerprint))

/* A number that is refused, and how. */
typedef struct bad_number {
    float value;
    pila_status status;
} bad_number;

enum { BAD_NUMBERS = 5 };

/* NaN, the two infinities, and a value past each end of a range. */
bad_number bad_signed(int index, float limit);
bad_number bad_size(int index, float limit);              /* the range starts at 0 */
bad_number bad_bounded(int index, float low, float high); /* nothing outside has a meaning */

/* Zero, but for `value` in the last component. */
api_vec vec_ending_in(float value);
api_spin spin_ending_in(float value);

#endif
