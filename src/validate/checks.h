/* The parts of the validator. Each returns NULL, or the condition that does not hold. */
#ifndef PILA_VALIDATE_CHECKS_H
#define PILA_VALIDATE_CHECKS_H

#include "world/access.h"

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) return __FILE__ ": " #condition;                                         \
    } while (0)

#define REQUIRE_VALID(check)                                                                       \
    do {                                                                                           \
        const char *broken = (check);                                                              \
        if (broken) return broken;                                                                 \
    } while (0)

const char *PILA_N(validate_graph)(const pila_world *world);
const char *PILA_N(validate_tiles)(const pila_world *world);
const char *PILA_N(validate_trees)(const pila_world *world);

#endif
