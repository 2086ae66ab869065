/* Text from outside: whatever its encoding, and whatever it holds. */
#ifndef BENCH_FILES_TEXT_H
#define BENCH_FILES_TEXT_H

#include <stddef.h>

/* The text in UTF-8, for `free`, with no byte-order mark and every line ended by a line feed. It
 * may come as UTF-8, UTF-16, UTF-32 or Windows-1252. NULL if it is not lines of text. */
char *text_decode(const void *bytes, size_t size);

/* The bytes of the space that starts here, or 0. Spreadsheets bring several kinds. */
size_t text_space_length(const char *text);

void text_trim(char *text);

/* Puts '?' for each control character and each byte that is not part of valid UTF-8. */
void text_make_printable(char *text);

#endif
