/* The list of tests, and what a failure prints. */
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TESTS = 256 };

typedef struct added_test {
    void (*body)(void);
    double units_per_metre;
} added_test;

static added_test added[MAX_TESTS];
static struct CMUnitTest tests[MAX_TESTS];
static size_t test_count;
static double units = 1;
static char running_case[256];

static void run_added(void **state) {
    const added_test *test = *state;
    units = test->units_per_metre;
    running_case[0] = '\0';
    test->body();
}

void add_test(const char *name, void (*body)(void), double units_per_metre) {
    if (test_count == MAX_TESTS) abort();
    added[test_count] = (added_test){body, units_per_metre};
    tests[test_count] = (struct CMUnitTest){
        .name = name, .test_func = run_added, .initial_state = &added[test_count]};
    test_count++;
}

int run_added_tests(void) {
    if (test_count == 0) return EXIT_FAILURE;
    int failures = _cmocka_run_group_tests("tests", tests, test_count, NULL, NULL);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}

double test_units(void) { return units; }

void describe_case(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(running_case, sizeof running_case, format, arguments);
    va_end(arguments);
}

void fail_at(const char *file, int line, const char *format, ...) {
    char message[768];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    print_error("%s:%d: %s%s%s\n", file, line, running_case, *running_case ? ": " : "", message);
    _fail(file, line);
    abort();
}

void check_between(double value, double low, double high, const char *text, const char *file,
                   int line) {
    if (value >= low && value <= high) return;
    fail_at(file, line, "%s is %.9g, and should be from %.9g to %.9g", text, value, low, high);
}

void check_near(double value, double expected, double tolerance, const char *text, const char *file,
                int line) {
    if (fabs(value - expected) <= tolerance) return;
    fail_at(file, line, "%s is %.9g, and should be %.9g within %g", text, value, expected,
            tolerance);
}

void check_status(pila_status got, pila_status expected, const char *field, const char *text,
                  const char *file, int line) {
    if (got != expected)
        fail_at(file, line, "%s gave status %d, and should give %d (%s)", text, (int)got,
                (int)expected, got ? pila_last_error() : "no error");
    if (field && !strstr(pila_last_error(), field))
        fail_at(file, line, "%s left \"%s\", which should name \"%s\"", text, pila_last_error(),
                field);
}
