/* Sealing a saved world, and telling what is wrong with one that does not open. */
#include "save/envelope.h"

#include <pila/save.h>

static const char magic[8] = {'P', 'I', 'L', 'A', 'W', 'R', 'L', 'D'};

enum { AT_VERSION = 8, AT_DIMENSION = 12, AT_SIZE = 16, HEADER_BYTES = 24, CHECKSUM_BYTES = 8 };
enum { TAG_BYTES = 4, LENGTH_BYTES = 8 };

static void store_u64(uint8_t *to, uint64_t value) {
    store_u32(to, (uint32_t)value);
    store_u32(to + 4, (uint32_t)(value >> 32));
}

void pila_envelope_begin(pila_writer *out, uint32_t dimension) {
    uint8_t *header = put_room(out, HEADER_BYTES);
    if (!header) return;
    memcpy(header, magic, sizeof magic);
    store_u32(header + AT_VERSION, SAVE_VERSION);
    store_u32(header + AT_DIMENSION, dimension);
}

void pila_envelope_end(pila_writer *out) {
    uint8_t *checksum = put_room(out, CHECKSUM_BYTES);
    if (!checksum) return;
    store_u64(out->bytes + AT_SIZE, out->size);
    store_u64(checksum, pila_checksum(out->bytes, (size_t)(checksum - out->bytes)));
}

uint64_t pila_section_begin(pila_writer *out, const char *tag) {
    uint8_t *head = put_room(out, TAG_BYTES + LENGTH_BYTES);
    if (head) memcpy(head, tag, TAG_BYTES);
    return out->size;
}

void pila_section_end(pila_writer *out, uint64_t start) {
    if (out->bytes) store_u64(out->bytes + (size_t)start - LENGTH_BYTES, out->size - start);
}

static bool refuse_cut(pila_call *call, size_t size, uint64_t whole, const char *qualifier) {
    return pila_fail(call, PILA_ERROR_ARGUMENT,
                     "bytes are cut short: size is %llu, and the saved world takes %s%llu",
                     (unsigned long long)size, qualifier, (unsigned long long)whole);
}

/* A newer version may have changed all that follows its number. */
static bool check_header(pila_call *call, const uint8_t *bytes, size_t size) {
    if (size && memcmp(bytes, magic, size < sizeof magic ? size : sizeof magic) != 0)
        return pila_fail(call, PILA_ERROR_ARGUMENT,
                         "bytes are not a saved world, which would start with PILAWRLD");
    if (size >= AT_DIMENSION && load_u32(bytes + AT_VERSION) > SAVE_VERSION)
        return pila_fail(call, PILA_ERROR_UNSUPPORTED,
                         "bytes are of format version %u, which is newer than this library: Pila "
                         "%s reads up to version %d",
                         (unsigned)load_u32(bytes + AT_VERSION), pila_version(), SAVE_VERSION);
    if (size < HEADER_BYTES + CHECKSUM_BYTES)
        return refuse_cut(call, size, HEADER_BYTES + CHECKSUM_BYTES, "more than ");
    uint64_t whole = load_u64(bytes + AT_SIZE);
    if (size < whole) return refuse_cut(call, size, whole, "");
    return size == whole ||
           pila_fail(call, PILA_ERROR_ARGUMENT,
                     "bytes go on past their end: size is %llu, and the saved world takes %llu",
                     (unsigned long long)size, (unsigned long long)whole);
}

bool pila_envelope_open(pila_call *call, const void *bytes, size_t size, pila_envelope *opened) {
    const uint8_t *start = bytes;
    if (!pila_check_array(call, "bytes", bytes, size) || !check_header(call, start, size))
        return false;
    const uint8_t *end = start + size - CHECKSUM_BYTES;
    *opened = (pila_envelope){
        load_u32(start + AT_DIMENSION), load_u64(end), {call, start + HEADER_BYTES, end, "layout"}};
    if (opened->checksum != pila_checksum(start, size - CHECKSUM_BYTES))
        return pila_fail(call, PILA_ERROR_ARGUMENT, "bytes are damaged: their checksum is wrong");
    return require(&opened->sections, load_u32(start + AT_VERSION) > 0, "the version is 0") &&
           require(&opened->sections, opened->dimension == 2 || opened->dimension == 3,
                   "the dimension is neither 2 nor 3");
}

bool pila_section_open(pila_reader *sections, const char *tag, const char *name, pila_reader *in) {
    sections->section = name;
    const uint8_t *head = take_room(sections, 1, TAG_BYTES + LENGTH_BYTES);
    if (!head || !require(sections, memcmp(head, tag, TAG_BYTES) == 0, "the section is missing"))
        return false;
    const uint8_t *start = take_room(sections, load_u64(head + TAG_BYTES), 1);
    *in = (pila_reader){sections->call, start, sections->at, name};
    return start;
}

bool pila_section_close(pila_reader *in) {
    in->call->list = NULL;
    return require(in, in->at == in->end, "something is left over");
}

pila_status pila_saved_world_get_dimension(const void *bytes, size_t size, int *dimension) {
    pila_call call = pila_call_begin(__func__);
    pila_envelope opened;
    if (pila_check_pointer(&call, "dimension", dimension) &&
        pila_envelope_open(&call, bytes, size, &opened))
        *dimension = (int)opened.dimension;
    return pila_call_end(&call);
}
