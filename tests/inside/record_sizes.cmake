# `gather` and `scatter` compile only for a record that is a multiple of four floats.
cmake_minimum_required(VERSION 3.21)

foreach(call "gather(record,at)" "scatter(at,record)")
  foreach(floats 3 4 6 32 33 36)
    execute_process(
      COMMAND ${COMPILER} -std=c17 -fsyntax-only -I${ROOT}/src -I${ROOT}/src/lanes/1
        -DRECORD_FLOATS=${floats} -DCALL=${call} ${CMAKE_CURRENT_LIST_DIR}/record_size.c
      RESULT_VARIABLE failed ERROR_VARIABLE output)
    math(EXPR spare "${floats} % 4")
    if(spare EQUAL 0 AND failed)
      message(SEND_ERROR "${call} of ${floats} floats should compile:\n${output}")
    elseif(spare AND NOT (failed AND output MATCHES "error[^\n]*a multiple of four floats"))
      message(SEND_ERROR "${call} of ${floats} floats should be refused for its size:\n${output}")
    endif()
  endforeach()
endforeach()
