# What the target's CPU, system and compiler ask of the library:
#   pila_platform_flags                            for every file
#   pila_widths, pila_flags_<width>                the back ends, and the flags of each
#   pila_is_universal                              whether only one of several CPUs has AVX
#   pila_system_sources, pila_system_libraries     threads and time
include(CheckCCompilerFlag)
include(CheckCSourceCompiles)

# The compiler is asked, since CMAKE_SYSTEM_PROCESSOR knows nothing of -m32 or -arch.
function(pila_check_target result condition)
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_c_source_compiles("#if !(${condition})\n#error\n#endif\nint probe;" ${result})
endfunction()

pila_check_target(PILA_IS_X86_64 "(__x86_64__ || _M_X64) && !_M_ARM64EC")
pila_check_target(PILA_IS_X86_32 "__i386__")
pila_check_target(PILA_IS_WINDOWS_ARM64 "_M_ARM64")
pila_check_target(PILA_IS_WASM "__wasm__")
pila_check_target(PILA_LACKS_THREADS "__wasm__ && !_REENTRANT")

# ---- The CPU ----

set(pila_platform_flags "")
set(pila_widths 1 4)
set(pila_is_universal OFF)
set(pila_flags_8 -mavx2)
set(pila_flags_16 -mavx512f -mavx512dq -mavx512bw -mavx512vl)
set(has_avx ${PILA_IS_X86_64})

if(MSVC)
  set(pila_flags_8 /arch:AVX2)
  set(pila_flags_16 /arch:AVX512)
  set(pila_platform_flags $<$<C_COMPILER_ID:MSVC>:/experimental:c11atomics>)
  if(PILA_IS_WINDOWS_ARM64)
    # There SIMDe uses these two headers without including them. It does include <windows.h>, whose
    # macros `near` and `far` would erase the kernels' names, so that header's guard is set.
    set(pila_flags_4 /FIintrin.h /FIstdatomic.h /D_WINDOWS_)
  endif()
elseif(PILA_IS_WASM)
  # SIMDe 0.8 takes any clang off x86 to have _Float16, which WebAssembly lacks. Pila uses no such
  # type, and 1 chooses SIMDe's portable stand-in.
  set(pila_platform_flags -msimd128 -mnontrapping-fptoint -msign-ext -DSIMDE_FLOAT16_API=1)
elseif(PILA_IS_X86_32)
  # The x87 unit would keep more bits than a float has.
  set(pila_platform_flags -msse2 -mfpmath=sse)
elseif(has_avx AND (WIN32 OR CYGWIN) AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # On Windows gcc aligns the stack to 16 bytes, yet spills wider vectors as if they were aligned
  # (gcc bug 54412). Since binutils 2.38 the assembler can mend that.
  set(unaligned -Wa,-muse-unaligned-vector-move)
  check_c_compiler_flag(${unaligned} PILA_HAS_UNALIGNED_MOVES)
  set(has_avx ${PILA_HAS_UNALIGNED_MOVES})
  list(APPEND pila_flags_8 ${unaligned})
  list(APPEND pila_flags_16 ${unaligned})
endif()

if(has_avx AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # gcc would clear a struct of a few vectors with `rep stos`, which is slow to start.
  list(APPEND pila_flags_8 -mstringop-strategy=vector_loop)
  list(APPEND pila_flags_16 -mstringop-strategy=vector_loop)
  if(CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    # And it would copy one 16 bytes at a time, which stalls the next load of a whole vector.
    list(APPEND pila_flags_8 -mmove-max=256 -mstore-max=256)
    list(APPEND pila_flags_16 -mmove-max=512 -mstore-max=512)
  endif()
endif()

if(has_avx)
  list(APPEND pila_widths 8 16)
  list(APPEND pila_platform_flags -DPILA_HAS_AVX)
elseif(APPLE AND "x86_64" IN_LIST CMAKE_OSX_ARCHITECTURES)
  # A universal binary compiles every file for each CPU, and only one of them has AVX.
  list(APPEND pila_widths 8 16)
  list(APPEND pila_platform_flags "SHELL:-Xarch_x86_64 -DPILA_HAS_AVX")
  list(TRANSFORM pila_flags_8 PREPEND "SHELL:-Xarch_x86_64 ")
  list(TRANSFORM pila_flags_16 PREPEND "SHELL:-Xarch_x86_64 ")
  set(pila_is_universal ON)
endif()

if(NOT PILA_MAX_LANES MATCHES "^(4|8|16)$")
  message(FATAL_ERROR "PILA_MAX_LANES is ${PILA_MAX_LANES}, and must be 4, 8 or 16")
endif()
foreach(width 8 16)
  if(width GREATER PILA_MAX_LANES)
    list(REMOVE_ITEM pila_widths ${width})
  endif()
endforeach()
list(APPEND pila_platform_flags -DPILA_MAX_LANES=${PILA_MAX_LANES})

# Replaces each source in a list by one that is empty for a CPU with no AVX.
function(pila_wrap_for_x86 list)
  set(wrappers "")
  foreach(source IN LISTS ${list})
    list(APPEND wrappers ${CMAKE_CURRENT_BINARY_DIR}/x86/${source})
    file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/x86/${source} CONTENT
      "#ifdef PILA_HAS_AVX\n#include <${source}>\n#endif\n")
  endforeach()
  set(${list} ${wrappers} PARENT_SCOPE)
endfunction()

# ---- The system ----

if(WIN32)
  set(pila_system_sources base/system_windows.c)
  set(pila_system_libraries "")
elseif(PILA_LACKS_THREADS)
  set(pila_system_sources base/system_no_threads.c base/system_posix_time.c)
  set(pila_system_libraries m)
else()
  find_package(Threads REQUIRED)
  set(pila_system_sources base/system_posix_threads.c base/system_posix_time.c)
  set(pila_system_libraries Threads::Threads m)
endif()
