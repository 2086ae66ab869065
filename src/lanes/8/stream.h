/* Stores that bypass the cache, at eight lanes. */
#ifndef PILA_LANES_STREAM_H
#define PILA_LANES_STREAM_H

#include "width.h"

INLINE void stream(float *to, real value) { simde_mm256_stream_ps(to, value); }
INLINE void stream_fence(void) { simde_mm_sfence(); }

#endif
