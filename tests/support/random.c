/* SplitMix64, by Steele, Lea and Flood, and the draws made from it. */
#include "support/random.h"

#include "support/check.h"

rng begin_trial(int trial) {
    describe_case("trial %d", trial);
    return (rng){(uint64_t)trial};
}

uint64_t random_bits(rng *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

int random_below(rng *random, int count) { return (int)(random_bits(random) % (uint64_t)count); }

double random_between(rng *random, double low, double high) {
    return low + (high - low) * (double)(random_bits(random) >> 11) * 0x1p-53;
}

double random_magnitude(rng *random, double low, double high) {
    return exp(random_between(random, log(low), log(high)));
}

bool random_chance(rng *random, double probability) {
    return random_between(random, 0, 1) < probability;
}
