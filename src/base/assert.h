/* Assertions of the library's own invariants. Only test and fuzz builds evaluate them, and none
 * depends on a caller's input. */
#ifndef PILA_BASE_ASSERT_H
#define PILA_BASE_ASSERT_H

#if defined(PILA_ASSERTIONS)
#undef NDEBUG
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#endif
