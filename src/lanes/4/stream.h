/* Stores that bypass the cache, at four lanes; SIMDe makes them ordinary where a CPU has none. */
#ifndef PILA_LANES_STREAM_H
#define PILA_LANES_STREAM_H

#include "width.h"

INLINE void stream(float *to, real value) { simde_mm_stream_ps(to, value); }
INLINE void stream_fence(void) { simde_mm_sfence(); }

#endif
