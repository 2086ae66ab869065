/* Picks the table of kernels for a back end. */
#include "kernels/kernels.h"
#include "names.h"

extern const pila_kernels PILA_N(kernels_1), PILA_N(kernels_4), PILA_N(kernels_8),
    PILA_N(kernels_16);

const pila_kernels *PILA_N(kernels_for)(pila_backend backend) {
    switch (backend) {
    case PILA_BACKEND_SIMD128: return &PILA_N(kernels_4);
#if defined(PILA_HAS_AVX)
    case PILA_BACKEND_AVX2: return &PILA_N(kernels_8);
    case PILA_BACKEND_AVX512: return &PILA_N(kernels_16);
#endif
    default: return &PILA_N(kernels_1);
    }
}
