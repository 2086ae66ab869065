find_path(SIMDE_INCLUDE_DIR simde/x86/sse2.h REQUIRED)
find_package(Threads REQUIRED)

include(cmake/sources.cmake)

add_library(pila ${pila_shared_sources} base/system_posix.c)
add_library(pila::pila ALIAS pila)
target_include_directories(pila PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(pila PRIVATE Threads::Threads m)

set(widths 1 4)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  list(APPEND widths 8 16)
  set(has_avx ON)
endif()
set(flags_8 -mavx2)
set(flags_16 -mavx512f -mavx512dq -mavx512bw -mavx512vl)

function(pila_use_library_flags target)
  pila_use_project_flags(${target})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  target_compile_definitions(${target} PRIVATE PILA_VERSION_TEXT="${PROJECT_VERSION}"
    $<$<BOOL:${BUILD_SHARED_LIBS}>:PILA_EXPORTS> $<$<BOOL:${has_avx}>:PILA_HAS_AVX>)
endfunction()

# Compiles sources for one dimension and width, which the include path picks.
function(pila_add_part name dimension width)
  add_library(${name} OBJECT ${ARGN})
  pila_use_library_flags(${name})
  target_include_directories(${name} PRIVATE space/${dimension}d lanes/${width})
  foreach(module bodies graph collide solve draw world batch reference)
    target_include_directories(${name} PRIVATE ${module}/${dimension}d)
  endforeach()
  target_sources(pila PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

pila_use_library_flags(pila)
foreach(dimension 2 3)
  pila_add_part(pila${dimension}_calls ${dimension} 1 ${pila_dimension_sources})
  foreach(width IN LISTS widths)
    set(part pila${dimension}_kernels_${width})
    pila_add_part(${part} ${dimension} ${width} kernels/table.c)
    target_include_directories(${part} SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR})
    target_compile_definitions(${part} PRIVATE PILA_KERNEL_TABLE=${part})
    # The lanes are the only vectors, so that the one-lane back end is honestly scalar.
    target_compile_options(${part} PRIVATE ${flags_${width}} -fno-tree-vectorize -fno-tree-slp-vectorize
      $<$<C_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=8192>)
  endforeach()
endforeach()
