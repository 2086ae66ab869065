/* Numbers as people and spreadsheets write them. */
#ifndef BENCH_FILES_NUMBER_H
#define BENCH_FILES_NUMBER_H

#include <stddef.h>

/* Bits, since a file may show both. */
typedef enum decimal_mark { MARK_NONE = 0, MARK_POINT = 1, MARK_COMMA = 2 } decimal_mark;

typedef enum number_result {
    NUMBER_OK,
    NUMBER_INVALID,
    NUMBER_AMBIGUOUS /* 1.250 or 1,250: a fraction, or over a thousand */
} number_result;

/* The decimal mark that this text proves its writer to use, if it does. */
decimal_mark number_mark(const char *text);

/* `mark` is the file's, and settles a number that could be read in two ways; MARK_NONE does not. A
 * value too large for a float comes back infinite. */
number_result number_read(const char *text, decimal_mark mark, float *value);

/* A short text that reads back to the same bits. */
void number_write(float value, char *text, size_t size);

#endif
