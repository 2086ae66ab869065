/* Feeds the loader's fuzz target seeded random bytes, in any build. */
#include "support/script.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

TEST(hostile_saves_are_refused_or_give_sound_worlds) {
    uint8_t room[256];
    for (int trial = 0; trial < 600; trial++) {
        rng random = begin_trial(trial);
        script bytes = random_script(&random, room, sizeof room);
        LLVMFuzzerTestOneInput(bytes.bytes, bytes.size);
    }
}
