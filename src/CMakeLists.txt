include(cmake/platform.cmake)
include(cmake/simde.cmake)
include(cmake/sources.cmake)

add_library(pila ${pila_shared_sources} ${pila_system_sources})
add_library(pila::pila ALIAS pila)
target_include_directories(pila PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(pila PRIVATE ${pila_system_libraries})
# A minor version may add fields to structs that callers hold, so it is part of the binary's name.
set_target_properties(pila PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(MINGW)
  # So that the DLL needs no other beside it.
  target_link_options(pila PRIVATE -static)
endif()

function(pila_use_library_flags target)
  pila_use_project_flags(${target})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
  if(NOT PILA_IS_WASM)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  target_include_directories(${target} BEFORE PRIVATE
    ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(${target} PRIVATE ${pila_platform_flags})
  target_compile_definitions(${target} PRIVATE PILA_VERSION_TEXT="${PROJECT_VERSION}"
    $<$<BOOL:${BUILD_SHARED_LIBS}>:PILA_EXPORTS> $<$<BOOL:${PILA_ASSERTIONS}>:PILA_ASSERTIONS>)
endfunction()

# Compiles sources for one dimension and width, which the include path picks.
function(pila_add_part name dimension width)
  add_library(${name} OBJECT ${ARGN})
  pila_use_library_flags(${name})
  target_include_directories(${name} BEFORE PRIVATE space/${dimension}d lanes/${width})
  foreach(module hulls bodies joints contacts collide solve draw calls batch reference)
    target_include_directories(${name} BEFORE PRIVATE ${module}/${dimension}d)
  endforeach()
  target_compile_definitions(${name} PRIVATE PILA_KERNEL_PREFIX=pila${dimension}_lanes${width})
  target_sources(pila PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

function(pila_add_kernels dimension width)
  set(name pila${dimension}_kernels_${width})
  string(REPLACE @ ${dimension}d sources "${pila_kernel_sources}")
  if(width GREATER 4 AND pila_is_universal)
    pila_wrap_for_x86(sources)
  endif()
  pila_add_part(${name} ${dimension} ${width} ${sources})
  target_include_directories(${name} SYSTEM PRIVATE ${pila_simde_directory})
  target_compile_options(${name} PRIVATE ${pila_flags_${width}})
  if(width GREATER 4 AND NOT pila_is_universal AND NOT MSVC)
    # Parsing the intrinsics takes longer than compiling a small kernel. Pila's own headers stay out,
    # as a precompiled header gives no warnings.
    target_precompile_headers(${name} PRIVATE <simde/x86/avx2.h>)
  endif()
  if(width GREATER 1 AND CMAKE_C_FLAGS MATCHES "-fsanitize=[a-z,-]*undefined")
    # These checks of each pointer take four fifths of the time to compile a kernel. The same source
    # has them at one lane.
    target_compile_options(${name} PRIVATE
      -fno-sanitize=alignment,null,pointer-overflow,object-size)
  endif()
  if(NOT MSVC)
    # The lanes are the only vectors, so that the one-lane back end is honestly scalar.
    target_compile_options(${name} PRIVATE -fno-tree-vectorize -fno-tree-slp-vectorize
      $<$<C_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=8192>)
  endif()
endfunction()

pila_use_library_flags(pila)
foreach(dimension 2 3)
  string(REPLACE @ ${dimension}d sources "${pila_dimension_sources}")
  pila_add_part(pila${dimension}_calls ${dimension} 1 ${sources})
  foreach(width IN LISTS pila_widths)
    pila_add_kernels(${dimension} ${width})
  endforeach()
endforeach()
