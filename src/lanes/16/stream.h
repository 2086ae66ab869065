/* Stores that bypass the cache, at sixteen lanes. */
#ifndef PILA_LANES_STREAM_H
#define PILA_LANES_STREAM_H

#include "width.h"

INLINE void stream(float *to, real value) { _mm512_stream_ps(to, value); }
INLINE void stream_fence(void) { _mm_sfence(); }

#endif
