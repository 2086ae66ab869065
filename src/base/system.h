/* Threads and time: all that Pila asks of an operating system. CMake picks the files that serve it.
 */
#ifndef PILA_BASE_SYSTEM_H
#define PILA_BASE_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>

/* Room for the system's own types, so that its headers stay in one file. */
typedef struct pila_thread {
    void (*main)(void *argument);
    void *argument;
    uint64_t native[2];
} pila_thread;

/* A condition variable with a count of its signals, so that none is missed. */
typedef struct pila_condition {
    uint64_t signals;
    uint64_t native[24];
} pila_condition;

/* False where there are no threads: the caller then does all the work. */
bool pila_system_has_threads(void);

/* `thread` must not move until it is joined. */
bool pila_thread_start(pila_thread *thread);
void pila_thread_join(pila_thread *thread);
void pila_thread_yield(void);

bool pila_condition_create(pila_condition *condition);
void pila_condition_destroy(pila_condition *condition);
void pila_condition_signal(pila_condition *condition);
/* Sleeps until the count of signals differs from `*seen`, and updates that. */
void pila_condition_wait(pila_condition *condition, uint64_t *seen);

/* Monotonic, from any start. */
double pila_seconds_now(void);

#endif
