/* Threads and time on Windows. */
#include "base/system.h"

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

typedef struct native_condition {
    SRWLOCK lock;
    CONDITION_VARIABLE variable;
} native_condition;

_Static_assert(sizeof(native_condition) <= sizeof(((pila_condition *)0)->native),
               "a condition variable must fit");

static HANDLE *handle_of(pila_thread *thread) { return (void *)thread->native; }
static native_condition *condition_of(pila_condition *condition) {
    return (void *)condition->native;
}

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

bool pila_condition_create(pila_condition *condition) {
    condition->signals = 0;
    InitializeSRWLock(&condition_of(condition)->lock);
    InitializeConditionVariable(&condition_of(condition)->variable);
    return true;
}

/* Neither the lock nor the condition holds a resource. */
void pila_condition_destroy(pila_condition *condition) { (void)condition; }

void pila_condition_signal(pila_condition *condition) {
    native_condition *native = condition_of(condition);
    AcquireSRWLockExclusive(&native->lock);
    condition->signals++;
    ReleaseSRWLockExclusive(&native->lock);
    WakeAllConditionVariable(&native->variable);
}

void pila_condition_wait(pila_condition *condition, uint64_t *seen) {
    native_condition *native = condition_of(condition);
    AcquireSRWLockExclusive(&native->lock);
    while (condition->signals == *seen)
        SleepConditionVariableSRW(&native->variable, &native->lock, INFINITE, 0);
    *seen = condition->signals;
    ReleaseSRWLockExclusive(&native->lock);
}

double pila_seconds_now(void) {
    LARGE_INTEGER ticks, ticks_per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_second);
    return (double)ticks.QuadPart / (double)ticks_per_second.QuadPart;
}
