/* How the tool stops when it cannot go on: one line that names the cause, and an exit status. */
#ifndef BENCH_CLI_FAIL_H
#define BENCH_CLI_FAIL_H

#include <pila/common.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    EXIT_CHECK_FAILED = 1, /* the command ran, and what it checks does not hold */
    EXIT_ERROR = 2         /* it could not run */
};

__attribute__((noreturn, format(printf, 1, 2))) void fail(const char *format, ...);

/* A line on standard error, after which the tool goes on. */
__attribute__((format(printf, 1, 2))) void complain(const char *format, ...);

/* Fails with the library's message unless the call went well. */
void must(pila_status status);

/* Zeroed memory, for `free`; or failure. */
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);

/* Doubles an array's capacity if `count` has reached it. */
__attribute__((returns_nonnull)) void *grow(void *items, size_t count, size_t *capacity,
                                            size_t size);

#ifdef __cplusplus
}
#endif

#endif
