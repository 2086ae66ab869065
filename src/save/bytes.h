/* Writing and reading little-endian bytes. A word is 32 bits: an integer, or the bits of a float.
 *
 * A *record* is a fixed number of words, packed against a guess at each. Two bits for each word say
 * whether its exclusive or with its guess takes 0, 2, 3 or 4 bytes, and those low bytes follow.
 * Both ways, packing touches up to 4 bytes past its end, where at least the checksum lies. */
#ifndef PILA_SAVE_BYTES_H
#define PILA_SAVE_BYTES_H

#include <string.h>

#include "base/call.h"
#include "base/index.h"

#define WORDS(type) (sizeof(type) / sizeof(uint32_t))

INLINE uint32_t word_at(const void *words, size_t index) {
    uint32_t word;
    memcpy(&word, (const char *)words + index * sizeof word, sizeof word);
    return word;
}

INLINE void store_u32(uint8_t *to, uint32_t word) {
    const uint8_t bytes[4] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                              (uint8_t)(word >> 24)};
    memcpy(to, bytes, sizeof bytes);
}

INLINE uint32_t load_u32(const uint8_t *from) {
    return from[0] | (uint32_t)from[1] << 8 | (uint32_t)from[2] << 16 | (uint32_t)from[3] << 24;
}

INLINE uint64_t load_u64(const uint8_t *from) {
    return load_u32(from) | (uint64_t)load_u32(from + 4) << 32;
}

/* 64 bits within a record. */
typedef struct saved_u64 {
    uint32_t low, high;
} saved_u64;

INLINE saved_u64 split_u64(uint64_t value) {
    return (saved_u64){(uint32_t)value, (uint32_t)(value >> 32)};
}
INLINE uint64_t join_u64(saved_u64 value) { return value.low | (uint64_t)value.high << 32; }

INLINE saved_u64 split_double(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return split_u64(bits);
}

INLINE double join_double(saved_u64 saved) {
    uint64_t bits = join_u64(saved);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

INLINE size_t tag_bytes(size_t words) { return (words + 3) / 4; }

INLINE uint32_t packed_bytes(uint32_t difference) {
    return 2u * (difference != 0) + (difference >> 16 != 0) + (difference >> 24 != 0);
}

/* Returns how many bytes it took. */
size_t pila_pack(uint8_t *to, const void *record, const void *guess, size_t words);

/* ---- Writing ---- */

typedef struct pila_writer {
    uint8_t *bytes; /* NULL if they are only counted */
    uint64_t size;  /* so far */
} pila_writer;

/* Passes over so many bytes, which are the caller's to fill unless this returns NULL. */
INLINE uint8_t *put_room(pila_writer *out, uint64_t size) {
    out->size += size;
    return out->bytes ? out->bytes + (size_t)(out->size - size) : NULL;
}

INLINE void put_byte(pila_writer *out, unsigned value) {
    uint8_t *to = put_room(out, 1);
    if (to) *to = (uint8_t)value;
}

INLINE void store_words(uint8_t *to, const void *words, size_t count) {
    for (size_t i = 0; i < count; i++) store_u32(to + 4 * i, word_at(words, i));
}

void pila_put_words(pila_writer *out, const void *words, size_t count);

INLINE void put_u32(pila_writer *out, uint32_t word) { pila_put_words(out, &word, 1); }

INLINE void put_record(pila_writer *out, const void *record, const void *guess, size_t words) {
    if (out->bytes) {
        out->size += pila_pack(out->bytes + (size_t)out->size, record, guess, words);
        return;
    }
    uint32_t size = (uint32_t)tag_bytes(words);
    for (size_t i = 0; i < words; i++) size += packed_bytes(word_at(record, i) ^ word_at(guess, i));
    out->size += size;
}

/* ---- Reading. Each of these fails the call if the bytes run out. ---- */

typedef struct pila_reader {
    pila_call *call;
    const uint8_t *at, *end;
    const char *section; /* for messages */
} pila_reader;

/* Fails the call for bytes whose checksum is right, but which no world would have written. */
bool pila_refuse_bytes(const pila_reader *in, const char *fault);

INLINE bool require(const pila_reader *in, bool condition, const char *fault) {
    if (!condition) pila_refuse_bytes(in, fault);
    return condition;
}

/* Whether `count` items of at least `size` bytes each could follow. No memory is taken for items
 * before this, so none is out of proportion to the bytes. */
INLINE bool could_hold(const pila_reader *in, uint64_t count, size_t size) {
    return require(in, count <= (size_t)(in->end - in->at) / size, "it ends too soon");
}

/* Passes over `count` such items, and returns where they start, or NULL. */
INLINE const uint8_t *take_room(pila_reader *in, uint64_t count, size_t size) {
    if (!could_hold(in, count, size)) return NULL;
    in->at += (size_t)count * size;
    return in->at - (size_t)count * size;
}

INLINE void load_words(void *words, const uint8_t *from, size_t count) {
    for (size_t i = 0; i < count; i++)
        memcpy((char *)words + 4 * i, &(uint32_t){load_u32(from + 4 * i)}, sizeof(uint32_t));
}

bool pila_take_words(pila_reader *in, void *words, size_t count);

INLINE bool take_u32(pila_reader *in, uint32_t *word) { return pila_take_words(in, word, 1); }

/* A count of items, which passes `could_hold`. */
INLINE bool take_count(pila_reader *in, uint32_t *count, size_t size) {
    return take_u32(in, count) && could_hold(in, *count, size);
}

/* A byte that has none but the `known` bits. */
INLINE bool take_flags(pila_reader *in, unsigned *flags, unsigned known) {
    const uint8_t *byte = take_room(in, 1, 1);
    *flags = byte ? *byte : 0;
    return byte && require(in, !(*flags & ~known), "a flag is unknown");
}

/* `record` holds the guess, and takes the words. */
bool pila_take_record(pila_reader *in, void *record, size_t words);

#endif
