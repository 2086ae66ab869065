/* Included ahead of every file, so that clang-cl can read mingw-w64's C library in place of
 * Microsoft's. Those headers are written for gcc, so clang-cl poses as gcc while it reads them. */
#pragma clang system_header

#pragma push_macro("_MSC_VER")
#undef _MSC_VER
#define __GNUC__ 4
#define __GNUC_MINOR__ 2
#define __MINGW32__ 1
#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#undef __GNUC__
#undef __GNUC_MINOR__
#undef __MINGW32__
#undef __forceinline
#pragma pop_macro("_MSC_VER")

/* clang's <intrin.h> declares _setjmp as Microsoft does, which mingw-w64's <setjmp.h> does not. */
#define _INC_SETJMP
typedef int jmp_buf[64];
