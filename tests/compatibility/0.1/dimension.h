/* Names that let one program serve both dimensions, of which DIMENSION picks one, and its check. */
#ifndef COMPATIBILITY_DIMENSION_H
#define COMPATIBILITY_DIMENSION_H

#include <pila/pila.h>

#include <stdio.h>
#include <stdlib.h>

#if DIMENSION == 2
#define PILA(name) pila2_##name
#define IN_2D(...) __VA_ARGS__
#define IN_3D(...)
typedef pila_vec2 vec;
typedef float rotation, spin;
#else
#define PILA(name) pila3_##name
#define IN_2D(...)
#define IN_3D(...) __VA_ARGS__
typedef pila_vec3 vec, spin;
typedef pila_quat rotation;
#endif

static inline void check_at(bool holds, const char *text, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: %s is false (last error: %s)\n", file, line, text, pila_last_error());
    exit(EXIT_FAILURE);
}

#define CHECK(condition) check_at(condition, #condition, __FILE__, __LINE__)
#define CHECK_OK(call) CHECK((call) == PILA_OK)

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a type takes none */
#define HAS_TYPE(value, type) _Generic(value, type : true, default : false)

#endif
