/* Finds a scene file's header, and with it the delimiter. */
#ifndef BENCH_FILES_HEADER_H
#define BENCH_FILES_HEADER_H

#include <stddef.h>

enum { HEADER_SEARCH_LINES = 200 };

typedef struct header_place {
    const char *start; /* NULL if there is no header */
    size_t line;
    char delimiter;
} header_place;

/* The header is the first line that names the most columns. Empty lines are not counted against
 * HEADER_SEARCH_LINES. */
header_place header_find(const char *text);

#endif
