/* Messages on standard error, and the calls that stop the tool when they fail. */
#include "cli/fail.h"

#include "cli/progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void say(const char *format, va_list arguments) {
    progress_clear();
    fputs("pila-bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    fflush(NULL);
    _Exit(EXIT_ERROR); /* worlds and their threads may be alive, so no exit handler is safe */
}

void must(pila_status status) {
    if (status == PILA_ERROR_MEMORY) fail("out of memory");
    if (status != PILA_OK) fail("%s", pila_last_error());
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) fail("out of memory");
    return memory;
}

void *grow(void *items, size_t count, size_t *capacity, size_t size) {
    if (items && count < *capacity) return items;
    *capacity = 2 * count + 16;
    void *grown = realloc(items, *capacity * size);
    if (!grown) fail("out of memory");
    return grown;
}
