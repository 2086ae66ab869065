/* What every other header needs: version, errors, back ends, memory and small values. */
#ifndef PILA_COMMON_H
#define PILA_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Marks the names that a shared library exports. */
#if defined(_WIN32) && defined(PILA_EXPORTS)
#define PILA_API __declspec(dllexport)
#elif defined(__GNUC__) && defined(PILA_EXPORTS)
#define PILA_API __attribute__((visibility("default")))
#else
#define PILA_API
#endif

#define PILA_VERSION_MAJOR 0
#define PILA_VERSION_MINOR 2
#define PILA_VERSION_PATCH 0

/* The version of the linked library, as "major.minor.patch". */
PILA_API const char *pila_version(void);

/* A call that fails leaves the world as it was (for `advance`, as its last whole step left it). */
typedef enum pila_status {
    PILA_OK = 0,
    PILA_ERROR_ARGUMENT, /* NULL, not finite, or out of range */
    PILA_ERROR_HANDLE,   /* destroyed, never created, or from another world */
    PILA_ERROR_MEMORY,
    PILA_ERROR_LIMIT,      /* past a documented limit: see limits.h */
    PILA_ERROR_CAPACITY,   /* the caller's buffer is too small; its `count` says what is needed */
    PILA_ERROR_UNSUPPORTED /* for example a back end that this CPU cannot run */
} pila_status;

/* The calling thread's last failure: names the function, the field and the value. The library owns
 * the text, which is valid until that thread's next failure. */
PILA_API const char *pila_last_error(void);

/* Within one version, every back end gives the same bits. AUTO picks the widest that the CPU runs.
 */
typedef enum pila_backend {
    PILA_BACKEND_AUTO = 0,
    PILA_BACKEND_SCALAR,
    PILA_BACKEND_SIMD128, /* SSE2, NEON or WebAssembly SIMD */
    PILA_BACKEND_AVX2,
    PILA_BACKEND_AVX512
} pila_backend;

PILA_API bool pila_backend_available(pila_backend backend);

/* What AUTO stands for on this CPU. */
PILA_API pila_backend pila_backend_widest(void);

/* "auto", "scalar", "simd128", "avx2" or "avx512"; "unknown" for any other value. */
PILA_API const char *pila_backend_name(pila_backend backend);

/* A source of memory. Give both functions, or leave the struct zeroed for the C library's. Only the
 * thread that called Pila calls them. `allocate` returns NULL when it cannot serve; `alignment` is
 * a power of two, at most 64, and `size` is a multiple of it. */
typedef struct pila_allocator {
    void *(*allocate)(void *context, size_t size, size_t alignment);
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} pila_allocator;

typedef struct pila_vec2 {
    float x, y;
} pila_vec2;

typedef struct pila_vec3 {
    float x, y, z;
} pila_vec3;

typedef struct pila_quat {
    float x, y, z, w;
} pila_quat;

typedef struct pila3_pose {
    pila_vec3 position;
    pila_quat rotation;
} pila3_pose;

typedef struct pila2_pose {
    pila_vec2 position;
    float rotation; /* from +x toward +y, in [-pi, pi] */
} pila2_pose;

typedef struct pila3_world pila3_world;
typedef struct pila2_world pila2_world;

/* An opaque value, good in this process only; zero names no body. */
typedef struct pila_body {
    uint64_t id;
} pila_body;

/* Likewise. */
typedef struct pila_joint {
    uint64_t id;
} pila_joint;

/* The caller's array for a list of bodies. If it is too small the call fails with
 * PILA_ERROR_CAPACITY and `count` says what is needed. */
typedef struct pila_body_list {
    pila_body *bodies; /* may be NULL if `capacity` is 0 */
    size_t capacity;
    size_t count; /* out */
} pila_body_list;

/* Two bodies, or a query and a body, collide only if each one's category shares a bit with the
 * other's mask. */
typedef struct pila_filter {
    uint64_t category;
    uint64_t mask;
} pila_filter;

#ifdef __cplusplus
}
#endif

#endif
