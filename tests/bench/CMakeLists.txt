if(NOT TARGET pila_scenes)
  return()
endif()
foreach(name scenes shapes twin_costs twins untidy)
  pila_add_plain_test(bench_${name} ${name}.c)
  target_link_libraries(bench_${name}_test PRIVATE pila_scenes)
endforeach()

if(NOT TARGET pila-bench)
  return()
endif()

enable_language(CXX) # to link the adapters of Bullet and Jolt
foreach(name centres core_model engines hitches lockstep picture read_back report scene_file)
  pila_add_plain_test(bench_${name} ${name}.c)
  target_link_libraries(bench_${name}_test PRIVATE pila_bench_parts)
  target_compile_definitions(bench_${name}_test PRIVATE _POSIX_C_SOURCE=200809L)
endforeach()
target_link_libraries(bench_engines_test PRIVATE pila_bench_engines)

# An emulator stands for a CPU that lacks a back end. Sanitizers do not run under it.
find_program(PILA_QEMU_X86_64 qemu-x86_64)
set(emulator "")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT CMAKE_C_FLAGS MATCHES sanitize)
  set(emulator ${PILA_QEMU_X86_64})
endif()

add_executable(bench_game_worlds game_worlds.c)
pila_use_project_flags(bench_game_worlds)
target_link_libraries(bench_game_worlds PRIVATE pila::pila)

# The tool as a user runs it: each script gets a directory of its own.
foreach(name run sweep compare cores peers shapes joints untidy time refusals packages
    saved_worlds scenes studies old_benchmark)
  add_test(NAME bench_command_${name} COMMAND ${CMAKE_COMMAND}
    -DTOOL=$<TARGET_FILE:pila-bench> -DBENCH=${PROJECT_SOURCE_DIR}/bench -DVERSION=${PROJECT_VERSION}
    -DEMULATOR=${emulator} -DGAME_WORLDS=$<TARGET_FILE:bench_game_worlds>
    -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/${name} -P ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake)
endforeach()
set_tests_properties(bench_command_scenes bench_command_old_benchmark PROPERTIES LABELS once)

# The reader's sources are built again, as libFuzzer must see into them.
include(CheckCSourceCompiles)
set(fuzz_flags -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
list(JOIN fuzz_flags " " CMAKE_REQUIRED_FLAGS)
set(CMAKE_REQUIRED_QUIET ON)
check_c_source_compiles("int LLVMFuzzerTestOneInput(void) { return 0; }" PILA_HAS_LIBFUZZER)
if(PILA_HAS_LIBFUZZER)
  file(GLOB reader_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bench/files/*.c)
  add_executable(scene_file_fuzz scene_file_fuzz.c ${reader_sources})
  pila_bench_target(scene_file_fuzz)
  target_compile_options(scene_file_fuzz PRIVATE ${fuzz_flags})
  target_link_options(scene_file_fuzz PRIVATE ${fuzz_flags})
  target_link_libraries(scene_file_fuzz PRIVATE pila_bench_parts)
  add_test(NAME bench_scene_file_fuzz COMMAND scene_file_fuzz -seed=1 -runs=20000 -max_len=600
    -dict=${CMAKE_CURRENT_SOURCE_DIR}/scene_file.dict
    -seed_inputs=${PROJECT_SOURCE_DIR}/bench/sample.csv)
endif()
