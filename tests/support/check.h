/* Declaring tests, and the assertions that cmocka lacks. A NaN fails every comparison here. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <pila/pila.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* `TEST(name) { ... }` is all that a test needs: a program with no `main` of its own runs them in
 * order, or those that match a pattern given as its argument. */
#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void add_##name(void) { add_test(#name, name, 1); }        \
    static void name(void)

/* Runs in metres with y up, then at 32 and at 100 pixels a metre with y down. */
#define TEST_IN_ALL_UNITS(name)                                                                    \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void add_##name(void) {                                    \
        add_test(#name, name, 1);                                                                  \
        add_test(#name "_at_32_pixels", name, 32);                                                 \
        add_test(#name "_at_100_pixels", name, 100);                                               \
    }                                                                                              \
    static void name(void)

void add_test(const char *name, void (*body)(void), double units_per_metre);
int run_added_tests(void);

/* Those of the running test. */
double test_units(void);

/* Says which case of a loop is running; a failure prints it. */
void describe_case(const char *format, ...) __attribute__((format(printf, 1, 2)));

_Noreturn void fail_at(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

void check_between(double value, double low, double high, const char *text, const char *file,
                   int line);
void check_near(double value, double expected, double tolerance, const char *text, const char *file,
                int line);
void check_status(pila_status got, pila_status expected, const char *field, const char *text,
                  const char *file, int line);

#define assert_that(condition)                                                                     \
    ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, "%s is false", #condition))
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_below(value, high) check_between(value, -INFINITY, high, #value, __FILE__, __LINE__)
#define assert_above(value, low) check_between(value, low, INFINITY, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define assert_count(value, expected)                                                              \
    check_near((double)(value), (double)(expected), 0, #value, __FILE__, __LINE__)

#define assert_ok(call) check_status(call, PILA_OK, NULL, #call, __FILE__, __LINE__)

/* The call fails with this status, and its message names the field. */
#define assert_refused(call, status, field)                                                        \
    check_status(call, status, field, #call, __FILE__, __LINE__)

#endif
