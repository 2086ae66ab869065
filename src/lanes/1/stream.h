/* Stores that bypass the cache, for output too large to stay there. One lane has none. */
#ifndef PILA_LANES_STREAM_H
#define PILA_LANES_STREAM_H

#include "width.h"

/* `to` is aligned to the size of a real. Fill each cache line before starting the next. */
INLINE void stream(float *to, real value) { store(to, value); }

/* Until this is called, other threads and devices may not see what was streamed. */
INLINE void stream_fence(void) {}

#endif
