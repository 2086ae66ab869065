/* Where there are no threads, as on WASI: none starts, so nobody is ever waited for. */
#include "base/system.h"

bool pila_system_has_threads(void) { return false; }

bool pila_thread_start(pila_thread *thread) {
    (void)thread;
    return false;
}

void pila_thread_join(pila_thread *thread) { (void)thread; }

void pila_thread_yield(void) {}

bool pila_condition_create(pila_condition *condition) {
    condition->signals = 0;
    return true;
}

void pila_condition_destroy(pila_condition *condition) { (void)condition; }

void pila_condition_signal(pila_condition *condition) { condition->signals++; }

void pila_condition_wait(pila_condition *condition, uint64_t *seen) { *seen = condition->signals; }
