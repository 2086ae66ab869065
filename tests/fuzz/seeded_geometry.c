/* Feeds a builder's fuzz target seeded random bytes, in any build. */
#include "support/script.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

TEST(hostile_points_give_sound_geometry_or_are_refused) {
    static uint8_t room[2048];
    for (int trial = 0; trial < 200; trial++) {
        rng random = begin_trial(trial);
        size_t size = (size_t)random_magnitude(&random, 8, sizeof room);
        script bytes = random_script(&random, room, size);
        LLVMFuzzerTestOneInput(bytes.bytes, bytes.size);
    }
}
