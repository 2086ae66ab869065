# pila-bench, which is built only where its dependencies are present. The scenes need none.
if(NOT TARGET pila_scenes)
  add_subdirectory(scenes)
endif()

if(NOT UNIX)
  message(STATUS "pila-bench is not built: it needs a POSIX system")
  return()
endif()

include(dependencies.cmake)
if(missing)
  list(JOIN missing ", " missing)
  message(STATUS "pila-bench is not built: it needs ${missing}")
  return()
endif()

function(pila_bench_target target)
  pila_use_project_flags(${target})
  set_target_properties(${target} PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON)
  target_compile_definitions(${target} PRIVATE $<$<COMPILE_LANGUAGE:C>:_POSIX_C_SOURCE=200809L>)
  target_link_libraries(${target} PUBLIC pila_scenes)
endfunction()

# The parts that tests call too. They are all C.
add_library(pila_bench_parts STATIC
  cli/fail.c cli/progress.c cli/report.c
  files/columns.c files/header.c files/number.c files/output.c files/rows.c
  files/scene_file.c files/scene_parse.c files/state_file.c files/table.c files/text.c
  files/world_file.c files/world_shapes.c files/world_surfaces.c
  measure/batch.c measure/core_model.c measure/errors.c measure/hitches.c measure/instances.c
  measure/job_trace.c measure/lockstep.c measure/overlap.c measure/poses.c measure/principal.c
  measure/quality.c measure/rays.c measure/reference.c measure/samples.c
  picture/canvas.c picture/drawing.c picture/facets.c picture/figures.c picture/plot.c
  picture/render.c picture/solid.c)
pila_bench_target(pila_bench_parts)
# Only job_trace.c looks inside the library.
target_include_directories(pila_bench_parts PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(pila_bench_parts PUBLIC bench::csv bench::stb Iconv::Iconv)

add_subdirectory(engines)

add_executable(pila-bench main.c cli/options.c
  commands/compare.c commands/cores.c commands/peers.c commands/run.c commands/run_files.c
  commands/shared.c commands/sweep.c commands/sweep_draw.c commands/time.c
  timing/fixture.c timing/geometry.c timing/levels.c timing/matrices.c timing/saving.c
  timing/shim.cpp timing/twins.c timing/worlds.c)
pila_bench_target(pila-bench)
target_link_libraries(pila-bench PRIVATE
  pila_bench_engines pila_bench_parts bench::benchmark bench::cglm Threads::Threads)
if(BUILD_SHARED_LIBS)
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(pila-bench PROPERTIES INSTALL_RPATH "$ORIGIN/${to_libraries}")
endif()
install(TARGETS pila-bench)
