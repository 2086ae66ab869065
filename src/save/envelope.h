/* What surrounds a saved world of either dimension: its header, its sections and its checksum.
 * docs/save-format.md describes the format. Once released, it changes only with its version. */
#ifndef PILA_SAVE_ENVELOPE_H
#define PILA_SAVE_ENVELOPE_H

#include "save/bytes.h"

enum { SAVE_VERSION = 1 };

/* Yann Collet's XXH64, with a seed of 0. */
uint64_t pila_checksum(const uint8_t *bytes, size_t size);

void pila_envelope_begin(pila_writer *out, uint32_t dimension);
void pila_envelope_end(pila_writer *out);

/* The first returns what the second needs. A tag is four letters. */
uint64_t pila_section_begin(pila_writer *out, const char *tag);
void pila_section_end(pila_writer *out, uint64_t start);

typedef struct pila_envelope {
    uint32_t dimension;
    uint64_t checksum;
    pila_reader sections;
} pila_envelope;

bool pila_envelope_open(pila_call *call, const void *bytes, size_t size, pila_envelope *opened);

/* Gives a reader of the next section, which must have this tag. `name` is for messages. */
bool pila_section_open(pila_reader *sections, const char *tag, const char *name, pila_reader *in);

/* Whether all of it was read. */
bool pila_section_close(pila_reader *in);

#endif
