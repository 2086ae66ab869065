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

/* The number of the system register S3_3_C4_C4_0, for which clang-cl's <intrin.h> has no name. */
enum { FPCR = 0x5a20, STANDARD_MODES = 0 };

static uint64_t read_modes(void) { return (uint64_t)_ReadStatusReg(FPCR); }
static void write_modes(uint64_t bits) { _WriteStatusReg(FPCR, (__int64)bits); }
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
#include <stdatomic.h>

enum { FEATURES_KNOWN = 1, FEATURE_AVX2 = 2, FEATURE_AVX512 = 4 };

static bool has_all(uint64_t bits, uint64_t wanted) { return (bits & wanted) == wanted; }

/* The CPU must have the instructions, and the system must save their registers. */
static unsigned detect_features(void) {
    const unsigned osxsave = 1u << 27, avx2 = 1u << 5;
    const unsigned avx512 = 1u << 16 | 1u << 17 | 1u << 30 | 1u << 31; /* F, DQ, BW and VL */
    int basic[4], leaf1[4], leaf7[4];
    __cpuid(basic, 0);
    __cpuid(leaf1, 1);
    if (basic[0] < 7 || !has_all((unsigned)leaf1[2], osxsave)) return 0;
    __cpuidex(leaf7, 7, 0);
    uint64_t instructions = (unsigned)leaf7[1], saved_registers = (uint64_t)_xgetbv(0);
    unsigned features = 0;
    if (has_all(instructions, avx2) && has_all(saved_registers, 0x06)) features |= FEATURE_AVX2;
    if (has_all(instructions, avx512) && has_all(saved_registers, 0xe6)) features |= FEATURE_AVX512;
    return features;
}

/* Every call that takes a back end asks, and under a hypervisor each cpuid traps. Threads that race
 * to be first store the same value. */
static bool has_feature(unsigned feature) {
    static atomic_uint cached;
    unsigned features = atomic_load_explicit(&cached, memory_order_relaxed);
    if (!features) {
        features = FEATURES_KNOWN | detect_features();
        atomic_store_explicit(&cached, features, memory_order_relaxed);
    }
    return (features & feature) != 0;
}

static bool has_avx2(void) { return has_feature(FEATURE_AVX2); }
static bool has_avx512(void) { return has_feature(FEATURE_AVX512); }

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
