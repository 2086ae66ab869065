/* The validator: checks every invariant of a world between calls. Only builds with assertions have
 * it, and the fuzzer runs it after each call. */
#ifndef PILA_VALIDATE_VALIDATE_H
#define PILA_VALIDATE_VALIDATE_H

#include <pila/common.h>

/* NULL if the world is sound, and otherwise the text of the first condition that does not hold. */
PILA_API const char *pila3_world_validate(const pila3_world *world);
PILA_API const char *pila2_world_validate(const pila2_world *world);

#endif
