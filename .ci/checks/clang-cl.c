/* Runs the CPU detection of MSVC and clang-cl on made-up CPUs, each in a process of its own. */
#include <pila/common.h>

#include <stdatomic.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xmmintrin.h>

typedef struct machine {
    const char *name;
    int highest_leaf;
    unsigned leaf1_ecx, leaf7_ebx, saved_registers;
    pila_backend widest;
} machine;

#define OSXSAVE (1u << 27)
#define AVX2 0x20u
#define AVX512 0xc0030000u

static const machine machines[] = {
    {"no leaf 7", 6, OSXSAVE, ~0u, 0xe7, PILA_BACKEND_SIMD128},
    {"no xgetbv", 13, 0, ~0u, 0xe7, PILA_BACKEND_SIMD128},
    {"only AVX", 13, OSXSAVE, 0, 0x07, PILA_BACKEND_SIMD128},
    {"AVX2, not saved", 13, OSXSAVE, AVX2, 0x03, PILA_BACKEND_SIMD128},
    {"AVX2", 13, OSXSAVE, AVX2, 0x07, PILA_BACKEND_AVX2},
    {"only AVX-512F", 13, OSXSAVE, AVX2 | 1u << 16, 0xe7, PILA_BACKEND_AVX2},
    {"AVX-512, not saved", 13, OSXSAVE, AVX2 | AVX512, 0x07, PILA_BACKEND_AVX2},
    {"AVX-512", 13, OSXSAVE, AVX2 | AVX512, 0xe7, PILA_BACKEND_AVX512},
};

static const machine *current;
static int cpuid_calls;

static void made_up_cpuid(int registers[4], int leaf) {
    cpuid_calls++;
    registers[0] = leaf == 0 ? current->highest_leaf : 0;
    registers[1] = leaf == 7 ? (int)current->leaf7_ebx : 0;
    registers[2] = leaf == 1 ? (int)current->leaf1_ecx : 0;
    registers[3] = 0;
}

#define PILA_HAS_AVX
#define PILA_MAX_LANES 16
/* NOLINTBEGIN(bugprone-reserved-identifier): these stand in for the compiler's own */
#define _MSC_VER 1935
#define __cpuid made_up_cpuid
#define __cpuidex(registers, leaf, subleaf) made_up_cpuid(registers, leaf)
#define _xgetbv(index) current->saved_registers
/* NOLINTEND(bugprone-reserved-identifier) */
#include "lanes/cpu.c"

static int complain(const char *fault) {
    fprintf(stderr, "%s: %s\n", current->name, fault);
    return 1;
}

static int check_machine(void) {
    if (pila_backend_widest() != current->widest) return complain("the wrong back end");
    cpuid_calls = 0;
    if (pila_backend_widest() != current->widest) return complain("the answer changed");
    return cpuid_calls ? complain("cpuid ran again") : 0;
}

int main(void) {
    int failures = 0;
    for (size_t i = 0; i < sizeof machines / sizeof *machines; i++) {
        current = &machines[i];
        if (fork() == 0) return check_machine();
        int status = 1;
        wait(&status);
        failures += status != 0;
    }
    return failures != 0;
}
