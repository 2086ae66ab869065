/* Picks the table of kernels for a back end. */
#include "kernels/kernels.h"
#include "names.h"

extern const pila_kernels PILA_N(lanes1_kernels), PILA_N(lanes4_kernels), PILA_N(lanes8_kernels),
    PILA_N(lanes16_kernels);

const pila_kernels *PILA_N(kernels_for)(pila_backend backend) {
    switch (backend) {
    case PILA_BACKEND_SIMD128: return &PILA_N(lanes4_kernels);
#if defined(PILA_HAS_AVX) && PILA_MAX_LANES >= 8
    case PILA_BACKEND_AVX2: return &PILA_N(lanes8_kernels);
#endif
#if defined(PILA_HAS_AVX) && PILA_MAX_LANES >= 16
    case PILA_BACKEND_AVX512: return &PILA_N(lanes16_kernels);
#endif
    default: return &PILA_N(lanes1_kernels);
    }
}
