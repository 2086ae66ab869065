# The flags of every target of the project. They are private, so none reaches a user's target.
function(pila_use_project_flags target)
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(MSVC AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
    # clang-cl's /fp:precise fuses a product with a sum, so it gets clang's own flags, as below.
    target_compile_options(${target} PRIVATE
      /clang:-fno-fast-math /clang:-ffp-contract=off /clang:-fno-math-errno
      /W3 $<$<BOOL:${PILA_WERROR}>:/WX>)
  elseif(MSVC)
    # Since Visual Studio 2022, /fp:precise fuses nothing.
    target_compile_options(${target} PRIVATE /W3 /fp:precise $<$<BOOL:${PILA_WERROR}>:/WX>)
  else()
    # Equal bits on every CPU need each operation rounded by itself, in the order written.
    target_compile_options(${target} PRIVATE
      -fno-fast-math -ffp-contract=off -fno-math-errno
      -Wall -Wextra -Wconversion $<$<BOOL:${PILA_WERROR}>:-Werror>)
    # The straight-line vectoriser of gcc 12 drops the rounding in (double)(float)x.
    target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  endif()
endfunction()
