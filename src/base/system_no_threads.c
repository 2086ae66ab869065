/* Where there are no threads, as on WASI: none starts, so nobody is ever waited for. */
#include "base/system.h"

bool pila_system_has_threads(void) { return false; }

bool pila_thread_start(pila_thread *thread) {
    (void)thread;
    return false;
}

void pila_thread_join(pila_thread *thread) { (void)thread; }

void pila_thread_yield(void) {}

bool pila_bell_create(pila_bell *bell) {
    bell->rings = 0;
    return true;
}

void pila_bell_destroy(pila_bell *bell) { (void)bell; }

void pila_bell_ring(pila_bell *bell) { bell->rings++; }

void pila_bell_wait(pila_bell *bell, uint64_t *heard) { *heard = bell->rings; }
