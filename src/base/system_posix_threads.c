/* Threads on POSIX. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include "base/system.h"

#include <pthread.h>
#include <sched.h>

typedef struct native_bell {
    pthread_mutex_t mutex;
    pthread_cond_t rung;
} native_bell;

_Static_assert(sizeof(native_bell) <= sizeof((pila_bell){0}.native), "a bell must fit");
_Static_assert(sizeof(pthread_t) <= sizeof((pila_thread){0}.native), "a thread must fit");

static pthread_t *thread_of(pila_thread *thread) { return (void *)thread->native; }
static native_bell *bell_of(pila_bell *bell) { return (void *)bell->native; }

bool pila_system_has_threads(void) { return true; }

static void *thread_main(void *argument) {
    pila_thread *thread = argument;
    thread->main(thread->argument);
    return NULL;
}

bool pila_thread_start(pila_thread *thread) {
    return pthread_create(thread_of(thread), NULL, thread_main, thread) == 0;
}

void pila_thread_join(pila_thread *thread) { pthread_join(*thread_of(thread), NULL); }

void pila_thread_yield(void) { sched_yield(); }

bool pila_bell_create(pila_bell *bell) {
    native_bell *native = bell_of(bell);
    bell->rings = 0;
    if (pthread_mutex_init(&native->mutex, NULL) != 0) return false;
    if (pthread_cond_init(&native->rung, NULL) == 0) return true;
    pthread_mutex_destroy(&native->mutex);
    return false;
}

void pila_bell_destroy(pila_bell *bell) {
    pthread_cond_destroy(&bell_of(bell)->rung);
    pthread_mutex_destroy(&bell_of(bell)->mutex);
}

void pila_bell_ring(pila_bell *bell) {
    native_bell *native = bell_of(bell);
    pthread_mutex_lock(&native->mutex);
    bell->rings++;
    pthread_mutex_unlock(&native->mutex);
    pthread_cond_broadcast(&native->rung);
}

void pila_bell_wait(pila_bell *bell, uint64_t *heard) {
    native_bell *native = bell_of(bell);
    pthread_mutex_lock(&native->mutex);
    while (bell->rings == *heard) pthread_cond_wait(&native->rung, &native->mutex);
    *heard = bell->rings;
    pthread_mutex_unlock(&native->mutex);
}
