/* Threads on POSIX. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include "base/system.h"

#include <pthread.h>
#include <sched.h>

typedef struct native_condition {
    pthread_mutex_t mutex;
    pthread_cond_t variable;
} native_condition;

_Static_assert(sizeof(native_condition) <= sizeof((pila_condition){0}.native),
               "a condition variable must fit");
_Static_assert(sizeof(pthread_t) <= sizeof((pila_thread){0}.native), "a thread must fit");

static pthread_t *thread_of(pila_thread *thread) { return (void *)thread->native; }
static native_condition *condition_of(pila_condition *condition) {
    return (void *)condition->native;
}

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

bool pila_condition_create(pila_condition *condition) {
    native_condition *native = condition_of(condition);
    condition->signals = 0;
    if (pthread_mutex_init(&native->mutex, NULL) != 0) return false;
    if (pthread_cond_init(&native->variable, NULL) == 0) return true;
    pthread_mutex_destroy(&native->mutex);
    return false;
}

void pila_condition_destroy(pila_condition *condition) {
    pthread_cond_destroy(&condition_of(condition)->variable);
    pthread_mutex_destroy(&condition_of(condition)->mutex);
}

void pila_condition_signal(pila_condition *condition) {
    native_condition *native = condition_of(condition);
    pthread_mutex_lock(&native->mutex);
    condition->signals++;
    pthread_mutex_unlock(&native->mutex);
    pthread_cond_broadcast(&native->variable);
}

void pila_condition_wait(pila_condition *condition, uint64_t *seen) {
    native_condition *native = condition_of(condition);
    pthread_mutex_lock(&native->mutex);
    while (condition->signals == *seen) pthread_cond_wait(&native->variable, &native->mutex);
    *seen = condition->signals;
    pthread_mutex_unlock(&native->mutex);
}
