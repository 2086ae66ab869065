# What the scripts that run pila-bench share. Each starts in an empty directory.
cmake_minimum_required(VERSION 3.21)
file(REMOVE_RECURSE ${SCRATCH})
file(MAKE_DIRECTORY ${SCRATCH})

# Runs a command that must end with this status. Sets `out` and `err`.
macro(run_expecting expected_status)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${SCRATCH}
    RESULT_VARIABLE status OUTPUT_VARIABLE out ERROR_VARIABLE err)
  set(last_command "${ARGN}")
  if(NOT status STREQUAL ${expected_status})
    message(FATAL_ERROR "${last_command} ended with ${status}, not ${expected_status}:\n${out}\n${err}")
  endif()
endmacro()

macro(tool expected_status)
  run_expecting(${expected_status} ${TOOL} ${ARGN})
endmacro()

function(expect_match text pattern)
  if(NOT text MATCHES "${pattern}")
    message(FATAL_ERROR "${last_command}: '${pattern}' is not in:\n${text}")
  endif()
endfunction()

# The arguments after the others are a path into the JSON in `out`.
function(expect_field expected)
  string(JSON value GET "${out}" ${ARGN})
  if(NOT value STREQUAL expected)
    message(FATAL_ERROR "${last_command}: ${ARGN} is ${value}, not ${expected}")
  endif()
endfunction()

function(expect_between low high)
  string(JSON value GET "${out}" ${ARGN})
  if(NOT (value GREATER_EQUAL low AND value LESS_EQUAL high))
    message(FATAL_ERROR "${last_command}: ${ARGN} is ${value}, not from ${low} to ${high}")
  endif()
endfunction()

function(expect_picture name)
  file(READ ${SCRATCH}/${name} signature LIMIT 4 HEX)
  expect_match("${signature}" 89504e47)
  file(REMOVE ${SCRATCH}/${name})
endfunction()

# --save-scene writes a saved world, says why, and that file runs to the same hash.
function(expect_saved_as_world cause)
  tool(0 run ${ARGN} --steps 10 --no-picture --save-scene saved.csv --format json)
  expect_match("${err}" "CSV has no ${cause}, so saved.csv is a saved world")
  expect_field(world saved_scene_format)
  string(JSON hash GET "${out}" state_hash)
  tool(0 run saved.csv --steps 10 --no-picture --format json)
  expect_field(${hash} state_hash)
  file(REMOVE ${SCRATCH}/saved.csv)
endfunction()
