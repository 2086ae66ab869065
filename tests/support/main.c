/* The entry point of every test program that has none of its own. */
#include "support/check.h"

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    return run_added_tests();
}
