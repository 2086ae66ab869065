/* Threads and time on Windows. */
#include "base/system.h"

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

typedef struct native_bell {
    SRWLOCK lock;
    CONDITION_VARIABLE rung;
} native_bell;

_Static_assert(sizeof(native_bell) <= sizeof(((pila_bell *)0)->native), "a bell must fit");

static HANDLE *handle_of(pila_thread *thread) { return (void *)thread->native; }
static native_bell *bell_of(pila_bell *bell) { return (void *)bell->native; }

bool pila_system_has_threads(void) { return true; }

static unsigned __stdcall thread_main(void *argument) {
    pila_thread *thread = argument;
    thread->main(thread->argument);
    return 0;
}

bool pila_thread_start(pila_thread *thread) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C runtime gives the handle as an integer */
    *handle_of(thread) = (HANDLE)_beginthreadex(NULL, 0, thread_main, thread, 0, NULL);
    return *handle_of(thread) != NULL;
}

void pila_thread_join(pila_thread *thread) {
    WaitForSingleObject(*handle_of(thread), INFINITE);
    CloseHandle(*handle_of(thread));
}

void pila_thread_yield(void) { SwitchToThread(); }

bool pila_bell_create(pila_bell *bell) {
    bell->rings = 0;
    InitializeSRWLock(&bell_of(bell)->lock);
    InitializeConditionVariable(&bell_of(bell)->rung);
    return true;
}

/* Neither the lock nor the condition holds a resource. */
void pila_bell_destroy(pila_bell *bell) { (void)bell; }

void pila_bell_ring(pila_bell *bell) {
    native_bell *native = bell_of(bell);
    AcquireSRWLockExclusive(&native->lock);
    bell->rings++;
    ReleaseSRWLockExclusive(&native->lock);
    WakeAllConditionVariable(&native->rung);
}

void pila_bell_wait(pila_bell *bell, uint64_t *heard) {
    native_bell *native = bell_of(bell);
    AcquireSRWLockExclusive(&native->lock);
    while (bell->rings == *heard)
        SleepConditionVariableSRW(&native->rung, &native->lock, INFINITE, 0);
    *heard = bell->rings;
    ReleaseSRWLockExclusive(&native->lock);
}

double pila_seconds_now(void) {
    LARGE_INTEGER ticks, ticks_per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_second);
    return (double)ticks.QuadPart / (double)ticks_per_second.QuadPart;
}
