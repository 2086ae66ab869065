# Builds pila.wasm, given `--toolchain <pila>/src/cmake/toolchains/wasm.cmake`.
cmake_minimum_required(VERSION 3.21)
project(pila_web C)

set(PILA_SOURCE ${CMAKE_CURRENT_SOURCE_DIR}/../../.. CACHE PATH "A checkout of Pila")
add_subdirectory(${PILA_SOURCE} pila EXCLUDE_FROM_ALL)

# The module links nothing of 2D, which would take two fifths of the time to build.
get_target_property(library_sources pila SOURCES)
list(FILTER library_sources EXCLUDE REGEX "TARGET_OBJECTS:pila2_")
set_target_properties(pila PROPERTIES SOURCES "${library_sources}")

file(GLOB sources CONFIGURE_DEPENDS bridge/*.c)
add_executable(pila_web ${sources})
set_target_properties(pila_web PROPERTIES OUTPUT_NAME pila SUFFIX .wasm)
pila_use_project_flags(pila_web)
target_link_libraries(pila_web PRIVATE pila::pila)
# A reactor has no main: it is a library for its host to call.
target_link_options(pila_web PRIVATE -mexec-model=reactor -Wl,--strip-debug)
