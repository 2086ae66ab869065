# The check of includes passes a small sound tree, and names each fault that is planted in it.
cmake_minimum_required(VERSION 3.21)

# Checks the sound tree with one more file. An empty `fault` means that the check must pass.
function(expect path text fault)
  file(REMOVE_RECURSE "${SCRATCH}")
  file(WRITE "${SCRATCH}/base/low.h" "#include <stdint.h>\n")
  file(WRITE "${SCRATCH}/lanes/4/width.h" "#include \"base/low.h\"\n")
  file(WRITE "${SCRATCH}/contacts/3d/frame.h" "#include \"width.h\"\n")
  file(WRITE "${SCRATCH}/world/high.h" "#include \"frame.h\"\n")
  file(WRITE "${SCRATCH}/${path}" "${text}\n")
  execute_process(
    COMMAND ${CMAKE_COMMAND} "-DSOURCES=${SCRATCH}" -P "${CMAKE_CURRENT_LIST_DIR}/check.cmake"
    RESULT_VARIABLE failed ERROR_VARIABLE output)
  if(fault STREQUAL "")
    if(failed)
      message(SEND_ERROR "${path} with `${text}` should pass:\n${output}")
    endif()
  elseif(NOT failed OR NOT output MATCHES "${path} ${fault}")
    message(SEND_ERROR "${path} with `${text}` should fail with `${fault}`:\n${output}")
  endif()
endfunction()

expect(world/own.c [[#include "world/high.h"]] "")
expect(step/down.c [[#include "world/high.h"]] "")

expect(base/up.c [[#include "world/high.h"]] "includes world/high.h, of a later")
expect(base/angled.h [[#include <world/high.h>]] "includes world/high.h, of a later")
expect(base/relative.inc [[ #  include "../world/high.h"]] "includes world/high.h, of a later")
expect(bodies/2d/bare.h [[#include "frame.h"]] "includes contacts/3d/frame.h, of a later")
expect(base/wide.c [[#include "width.h"]] "includes lanes/4/width.h, of a later")
expect(world/lost.c [[#include "missing.h"]] "includes missing.h, which is in no folder")
expect(extras/new.c "" "is in no listed folder")
expect(loose.c "" "is in no listed folder")
