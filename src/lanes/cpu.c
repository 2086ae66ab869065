/* Which back ends this CPU runs, and its floating-point modes. */
#include "base/cpu.h"

#include <pila/common.h>

#if defined(__x86_64__) || defined(__i386__) || defined(_M_X64) || defined(_M_IX86)

#include <xmmintrin.h>

/* The low six bits of MXCSR only record past exceptions. */
enum { MXCSR_FLAGS = 0x3f, STANDARD_MODES = 0x1f80 };

static uint64_t read_modes(void) { return _mm_getcsr() & ~(unsigned)MXCSR_FLAGS; }
static void write_modes(uint64_t bits) {
    _mm_setcsr((unsigned)bits | (_mm_getcsr() & MXCSR_FLAGS));
}
void pila_cpu_pause(void) { _mm_pause(); }

#elif defined(__aarch64__) && defined(__GNUC__)

enum { STANDARD_MODES = 0 };

static uint64_t read_modes(void) {
    uint64_t bits;
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
    return bits;
}
static void write_modes(uint64_t bits) { __asm__ volatile("msr fpcr, %0" : : "r"(bits)); }
void pila_cpu_pause(void) { __asm__ volatile("yield"); }

#elif defined(_M_ARM64)

#include <intrin.h>

enum { STANDARD_MODES = 0 };

static uint64_t read_modes(void) { return (uint64_t)_ReadStatusReg(ARM64_FPCR); }
static void write_modes(uint64_t bits) { _WriteStatusReg(ARM64_FPCR, (__int64)bits); }
void pila_cpu_pause(void) { __yield(); }

#else

enum { STANDARD_MODES = 0 };

static uint64_t read_modes(void) { return STANDARD_MODES; }
static void write_modes(uint64_t bits) { (void)bits; }
void pila_cpu_pause(void) {}

#endif

pila_float_modes pila_float_modes_enter(void) {
    pila_float_modes before = {read_modes()};
    if (before.bits != STANDARD_MODES) write_modes(STANDARD_MODES);
    return before;
}

void pila_float_modes_leave(pila_float_modes before) {
    if (before.bits != STANDARD_MODES) write_modes(before.bits);
}

void pila_float_modes_leave_with(pila_float_modes before, const void *results) {
    (void)results;
    pila_float_modes_leave(before);
}

#if !defined(PILA_HAS_AVX)

static bool has_avx2(void) { return false; }
static bool has_avx512(void) { return false; }

#elif defined(_MSC_VER)

#include <intrin.h>

/* The CPU must have the instructions, and the system must save their registers. */
static bool has(unsigned leaf7_bits, unsigned saved_registers) {
    int basic[4], leaf1[4], leaf7[4];
    __cpuid(basic, 0);
    __cpuid(leaf1, 1);
    if (basic[0] < 7 || !(leaf1[2] & 1 << 27)) return false;
    __cpuidex(leaf7, 7, 0);
    return ((unsigned)leaf7[1] & leaf7_bits) == leaf7_bits &&
           (_xgetbv(0) & saved_registers) == saved_registers;
}

static bool has_avx2(void) { return has(1u << 5, 0x06); }
static bool has_avx512(void) { return has(1u << 16 | 1u << 17 | 1u << 30 | 1u << 31, 0xe6); }

#else

static bool has_avx2(void) { return __builtin_cpu_supports("avx2"); }

static bool has_avx512(void) {
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
}

#endif

bool pila_backend_available(pila_backend backend) {
    switch (backend) {
    case PILA_BACKEND_AUTO:
    case PILA_BACKEND_SCALAR:
    case PILA_BACKEND_SIMD128: return true;
    case PILA_BACKEND_AVX2: return PILA_MAX_LANES >= 8 && has_avx2();
    case PILA_BACKEND_AVX512: return PILA_MAX_LANES >= 16 && has_avx512();
    }
    return false;
}

pila_backend pila_backend_widest(void) {
    return pila_backend_available(PILA_BACKEND_AVX512) ? PILA_BACKEND_AVX512
           : pila_backend_available(PILA_BACKEND_AVX2) ? PILA_BACKEND_AVX2
                                                       : PILA_BACKEND_SIMD128;
}

const char *pila_backend_name(pila_backend backend) {
    static const char *const names[] = {"auto", "scalar", "simd128", "avx2", "avx512"};
    return (unsigned)backend <= PILA_BACKEND_AVX512 ? names[backend] : "unknown";
}
