/* Words, and records of them. */
#include "save/bytes.h"

size_t pila_pack(uint8_t *to, const void *record, const void *guess, size_t words) {
    uint8_t *next = to + tag_bytes(words);
    for (size_t first = 0; first < words; first += 4) {
        uint32_t tags = 0;
        UNROLL
        for (size_t i = 0; i < 4; i++) {
            if (first + i == words) break;
            uint32_t difference = word_at(record, first + i) ^ word_at(guess, first + i);
            uint32_t size = packed_bytes(difference);
            store_u32(next, difference);
            next += size;
            tags |= (size - (size != 0)) << 2 * i;
        }
        to[first / 4] = (uint8_t)tags;
    }
    return (size_t)(next - to);
}

void pila_put_words(pila_writer *out, const void *words, size_t count) {
    uint8_t *to = put_room(out, count * (uint64_t)sizeof(uint32_t));
    if (to) store_words(to, words, count);
}

bool pila_refuse_bytes(const pila_reader *in, const char *fault) {
    pila_call *call = in->call;
    if (!call->list)
        return pila_fail(call, PILA_ERROR_ARGUMENT, "bytes are inconsistent in their %s: %s",
                         in->section, fault);
    const char *list = call->list;
    call->list = NULL;
    return pila_fail(call, PILA_ERROR_ARGUMENT, "bytes are inconsistent at %s[%llu]: %s", list,
                     (unsigned long long)call->item, fault);
}

bool pila_take_words(pila_reader *in, void *words, size_t count) {
    const uint8_t *from = take_room(in, count, sizeof(uint32_t));
    if (from) load_words(words, from, count);
    return from;
}

bool pila_take_record(pila_reader *in, void *record, size_t words) {
    static const uint32_t masks[4] = {0, 0xffff, 0xffffff, 0xffffffff};
    const uint8_t *tags = take_room(in, tag_bytes(words), 1), *next = in->at;
    if (!tags) return false;
    for (size_t i = 0; i < words && next <= in->end; i++) {
        uint32_t tag = tags[i / 4] >> 2 * (i % 4) & 3;
        uint32_t word = word_at(record, i) ^ (load_u32(next) & masks[tag]);
        memcpy((char *)record + 4 * i, &word, sizeof word);
        next += tag + (tag != 0);
    }
    return take_room(in, (size_t)(next - in->at), 1);
}
