# Sets pila_simde_directory to the include path of SIMDe: an installed one, or else a pinned release.

# SIMDe is only headers, so the host's copy serves any target.
find_path(SIMDE_INCLUDE_DIR simde/x86/avx512/xor.h
  PATHS /usr/local/include /usr/include /opt/homebrew/include CMAKE_FIND_ROOT_PATH_BOTH
  DOC "The directory that holds simde/")

if(NOT SIMDE_INCLUDE_DIR)
  message(STATUS "SIMDe is not installed (on Debian, libsimde-dev): fetching it")
  include(FetchContent)
  FetchContent_Declare(simde
    GIT_REPOSITORY https://github.com/simd-everywhere/simde.git
    GIT_TAG 71fd833d9666141edcd1d3c109a80e228303d8d7 # v0.8.2
    GIT_SUBMODULES ""
    SOURCE_SUBDIR simde) # which has no CMakeLists.txt, so nothing of it is built
  FetchContent_MakeAvailable(simde)
  FetchContent_GetProperties(simde SOURCE_DIR pila_simde_directory)
elseif(CMAKE_CROSSCOMPILING)
  # The host's C library may lie beside it, and must not hide the target's.
  set(pila_simde_directory ${CMAKE_CURRENT_BINARY_DIR}/simde_alone)
  file(COPY ${SIMDE_INCLUDE_DIR}/simde/ DESTINATION ${pila_simde_directory}/simde
    NO_SOURCE_PERMISSIONS)
else()
  set(pila_simde_directory ${SIMDE_INCLUDE_DIR})
endif()
