# clang-cl on Linux, with Debian's clang-tools, lld, llvm and mingw-w64-common. It compiles the library
# and links nothing, since Microsoft's headers and libraries are not at hand. It is for checks: on
# Windows, clang-cl needs no toolchain file. PILA_WINDOWS_CPU is x86_64 or aarch64.
set(PILA_WINDOWS_CPU x86_64 CACHE STRING "x86_64 or aarch64")
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PILA_WINDOWS_CPU)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR ${PILA_WINDOWS_CPU})

# Debian gives clang-cl its plain name only in clang's own directory.
file(REAL_PATH /usr/bin/clang clang)
cmake_path(GET clang PARENT_PATH tools)
set(CMAKE_C_COMPILER ${tools}/clang-cl)
set(CMAKE_C_COMPILER_TARGET ${PILA_WINDOWS_CPU}-pc-windows-msvc)
set(CMAKE_C_FLAGS_INIT
  "-imsvc /usr/share/mingw-w64/include /FI\"${CMAKE_CURRENT_LIST_DIR}/mingw_headers.h\"")
