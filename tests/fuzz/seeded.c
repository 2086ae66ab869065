/* Feeds the fuzz target seeded random bytes, in any build. */
#include "support/script.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

TEST(hostile_calls_leave_every_back_end_finite_and_equal) {
    static uint8_t room[2048];
    for (int trial = 0; trial < 100; trial++) {
        rng random = begin_trial(trial);
        script bytes = random_script(&random, room, sizeof room);
        LLVMFuzzerTestOneInput(bytes.bytes, bytes.size);
    }
}

/* In each of these, one thing that must not matter has a chance to. Random scripts seldom do that.
 */
TEST(rare_scripts_leave_them_equal_too) {
    static const uint64_t seeds[2][4] = {
        {438 /* a failed step's trees */, 19175 /* a reused id */,
         20628 /* a kinematic body's loan */, 44670 /* a step that stops among children */},
        {1840 /* the order of a ray's bodies */, 11667 /* the anchor's id */,
         21947 /* the other lanes of a far ray */, 22570 /* those of a bounce */}};
    static uint8_t room[4096];
    for (int i = 0; i < COUNT_OF(seeds[0]); i++) {
        script bytes =
            random_script(&(rng){7919 * seeds[DIMENSIONS - 2][i] + 1}, room, sizeof room);
        LLVMFuzzerTestOneInput(bytes.bytes, bytes.size);
    }
}
