/* One public call, from entry to return: its name, its status, and the caller's floating-point
 * modes. Checks take the call and return false once they have failed it, so they chain with &&. */
#ifndef PILA_BASE_CALL_H
#define PILA_BASE_CALL_H

#include <pila/common.h>

#include "base/compiler.h"
#include "base/cpu.h"

typedef struct pila_call {
    const char *name;
    pila_status status;
    pila_float_modes caller_modes;
    /* While `list` is set, messages start with "list[item].", for calls that take many things. */
    const char *list;
    size_t item;
} pila_call;

pila_call pila_call_begin(const char *name);
pila_status pila_call_end(const pila_call *call);

/* Sets the status and this thread's message, and returns false. */
void pila_set_failure(pila_call *call, pila_status status, const char *format, ...) PILA_PRINTF(3);
#define pila_fail(...) (pila_set_failure(__VA_ARGS__), false)

static inline bool pila_check_pointer(pila_call *call, const char *field, const void *pointer) {
    return pointer || pila_fail(call, PILA_ERROR_ARGUMENT, "%s is NULL", field);
}

/* An array of no items may be NULL. */
static inline bool pila_check_array(pila_call *call, const char *field, const void *items,
                                    size_t count) {
    return count == 0 || pila_check_pointer(call, field, items);
}

static inline bool pila_check_memory(pila_call *call, bool allocated) {
    return allocated || pila_fail(call, PILA_ERROR_MEMORY, "out of memory");
}

#define PILA_COOKIE 0x70696c61u
bool pila_check_cookie(pila_call *call, const char *field, uint32_t cookie);

/* A meaningless value fails with PILA_ERROR_ARGUMENT, and one that is only too large or too small
 * with PILA_ERROR_LIMIT. */
bool pila_check_between(pila_call *call, const char *field, double value, double low, double high);
bool pila_check_signed(pila_call *call, const char *field, double value, double limit);
bool pila_check_not_negative(pila_call *call, const char *field, double value, double limit);
bool pila_check_positive(pila_call *call, const char *field, double value, double least,
                         double limit);

/* Checks each of 1 to 4 components as signed, naming it "field.x" and so on if there are several.
 */
bool pila_check_components(pila_call *call, const char *field, const void *floats, size_t count,
                           double limit);

bool pila_check_bits(pila_call *call, const char *field, uint32_t bits, uint32_t known);
bool pila_check_capacity(pila_call *call, const char *field, size_t capacity, size_t needed);

/* Also turns AUTO into the back end that it stands for. */
bool pila_check_backend(pila_call *call, const char *field, pila_backend *backend);

#endif
