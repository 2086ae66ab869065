/* Error messages, and the checks of plain numbers. */
#include "base/call.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static PILA_THREAD_LOCAL char last_error[256];

const char *pila_last_error(void) { return last_error; }

pila_call pila_call_begin(const char *name) {
    return (pila_call){.name = name, .caller_modes = pila_float_modes_enter()};
}

pila_status pila_call_end(const pila_call *call) {
    pila_float_modes_leave(call->caller_modes);
    return call->status;
}

void pila_set_failure(pila_call *call, pila_status status, const char *format, ...) {
    call->status = status;
    int used = call->list ? snprintf(last_error, sizeof last_error, "%s: %s[%llu].", call->name,
                                     call->list, (unsigned long long)call->item)
                          : snprintf(last_error, sizeof last_error, "%s: ", call->name);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(last_error + used, sizeof last_error - (size_t)used, format, arguments);
    va_end(arguments);
}

bool pila_check_cookie(pila_call *call, const char *field, uint32_t cookie) {
    return cookie == PILA_COOKIE ||
           pila_fail(call, PILA_ERROR_ARGUMENT,
                     "%s is 0x%x: the struct must start from its _default() function", field,
                     (unsigned)cookie);
}

static bool check_finite(pila_call *call, const char *field, double value) {
    return fabs(value) <= DBL_MAX ||
           pila_fail(call, PILA_ERROR_ARGUMENT, "%s is %g, and must be finite", field, value);
}

bool pila_check_between(pila_call *call, const char *field, double value, double low, double high) {
    return (value >= low && value <= high) ||
           pila_fail(call, PILA_ERROR_ARGUMENT, "%s is %.9g, and must be from %.9g to %.9g", field,
                     value, low, high);
}

bool pila_check_signed(pila_call *call, const char *field, double value, double limit) {
    return check_finite(call, field, value) &&
           (fabs(value) <= limit ||
            pila_fail(call, PILA_ERROR_LIMIT, "%s is %.9g, past the limit of %g", field, value,
                      limit));
}

bool pila_check_not_negative(pila_call *call, const char *field, double value, double limit) {
    if (value < 0)
        return pila_fail(call, PILA_ERROR_ARGUMENT, "%s is %g, and must not be negative", field,
                         value);
    return pila_check_signed(call, field, value, limit);
}

bool pila_check_positive(pila_call *call, const char *field, double value, double least,
                         double limit) {
    if (value <= 0)
        return pila_fail(call, PILA_ERROR_ARGUMENT, "%s is %g, and must be above 0", field, value);
    if (value < least)
        return pila_fail(call, PILA_ERROR_LIMIT, "%s is %.9g, below the limit of %g", field, value,
                         least);
    return pila_check_signed(call, field, value, limit);
}

bool pila_check_components(pila_call *call, const char *field, const void *floats, size_t count,
                           double limit) {
    float values[4];
    memcpy(values, floats, count * sizeof(float));
    for (size_t i = 0; i < count; i++) {
        if (fabsf(values[i]) <= limit && isfinite(values[i])) continue;
        char name[64];
        snprintf(name, sizeof name, "%s.%c", field, "xyzw"[i]);
        return pila_check_signed(call, count > 1 ? name : field, values[i], limit);
    }
    return true;
}

bool pila_check_bits(pila_call *call, const char *field, uint32_t bits, uint32_t known) {
    return !(bits & ~known) ||
           pila_fail(call, PILA_ERROR_ARGUMENT, "%s is 0x%x, and may only have the bits 0x%x",
                     field, (unsigned)bits, (unsigned)known);
}

bool pila_check_capacity(pila_call *call, const char *field, size_t capacity, size_t needed) {
    return capacity >= needed ||
           pila_fail(call, PILA_ERROR_CAPACITY, "%s is %llu, and %llu are needed", field,
                     (unsigned long long)capacity, (unsigned long long)needed);
}

bool pila_check_backend(pila_call *call, const char *field, pila_backend *backend) {
    if (!pila_check_between(call, field, (int)*backend, PILA_BACKEND_AUTO, PILA_BACKEND_AVX512))
        return false;
    if (*backend == PILA_BACKEND_AUTO) *backend = pila_backend_widest();
    return pila_backend_available(*backend) ||
           pila_fail(call, PILA_ERROR_UNSUPPORTED, "%s is %s, which this CPU or build cannot run",
                     field, pila_backend_name(*backend));
}
