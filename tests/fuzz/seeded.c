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
