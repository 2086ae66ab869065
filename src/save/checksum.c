/* XXH64, from its published formulas. Four independent sums keep pace with memory, and common tools
 * can check the result. */
#include "save/envelope.h"

static const uint64_t primes[5] = {0x9e3779b185ebca87u, 0xc2b2ae3d27d4eb4fu, 0x165667b19e3779f9u,
                                   0x85ebca77c2b2ae63u, 0x27d4eb2f165667c5u};

enum { STRIPE_BYTES = 32 };

INLINE uint64_t rotated(uint64_t bits, int by) { return bits << by | bits >> (64 - by); }

INLINE uint64_t absorbed(uint64_t sum, uint64_t input) {
    return rotated(sum + input * primes[1], 31) * primes[0];
}

static uint64_t hash_stripes(const uint8_t *bytes, size_t count) {
    uint64_t sums[4] = {primes[0] + primes[1], primes[1], 0, 0 - primes[0]};
    for (; count > 0; count--, bytes += STRIPE_BYTES) {
        UNROLL
        for (size_t i = 0; i < 4; i++) sums[i] = absorbed(sums[i], load_u64(bytes + 8 * i));
    }
    uint64_t hash =
        rotated(sums[0], 1) + rotated(sums[1], 7) + rotated(sums[2], 12) + rotated(sums[3], 18);
    for (int i = 0; i < 4; i++) hash = (hash ^ absorbed(0, sums[i])) * primes[0] + primes[3];
    return hash;
}

uint64_t pila_checksum(const uint8_t *bytes, size_t size) {
    size_t stripes = size / STRIPE_BYTES, at = stripes * STRIPE_BYTES;
    uint64_t hash = (stripes ? hash_stripes(bytes, stripes) : primes[4]) + size;
    for (; size - at >= 8; at += 8)
        hash = rotated(hash ^ absorbed(0, load_u64(bytes + at)), 27) * primes[0] + primes[3];
    for (; size - at >= 4; at += 4)
        hash = rotated(hash ^ load_u32(bytes + at) * primes[0], 23) * primes[1] + primes[2];
    for (; at < size; at++) hash = rotated(hash ^ bytes[at] * primes[4], 11) * primes[0];
    hash = (hash ^ hash >> 33) * primes[1];
    hash = (hash ^ hash >> 29) * primes[2];
    return hash ^ hash >> 32;
}
