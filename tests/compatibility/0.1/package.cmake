# A project that asks for release 0.1 finds this one installed, and builds and runs with it.
include(${CMAKE_CURRENT_LIST_DIR}/../../bench/tool.cmake)

run_expecting(0 ${CMAKE_COMMAND} --install ${BUILD} --component library --prefix ${SCRATCH}/prefix)
run_expecting(0 ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR} -B built -DFROM=${SCRATCH}/prefix)
run_expecting(0 ${CMAKE_COMMAND} --build built)
run_expecting(0 ${SCRATCH}/built/game)
