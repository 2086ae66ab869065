/* The state of the CPU that results depend on. */
#ifndef PILA_BASE_CPU_H
#define PILA_BASE_CPU_H

#include <stdint.h>

typedef struct pila_float_modes {
    uint64_t bits;
} pila_float_modes;

/* Sets rounding to nearest, with no flushing to zero and no traps, and returns what was set before.
 * WebAssembly cannot flush, so that is the one mode in which every platform can agree. */
pila_float_modes pila_float_modes_enter(void);
void pila_float_modes_leave(pila_float_modes before);

/* A compiler may put off arithmetic until its result is used, past a change of modes. So a result
 * that is still in a local variable is shown to this, which it cannot see into. */
void pila_float_modes_leave_with(pila_float_modes before, const void *results);

/* A hint, for one turn of a busy wait. */
void pila_cpu_pause(void);

#endif
