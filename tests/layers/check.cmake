# Checks that includes point one way: a folder of SOURCES may include only its own headers and those
# of the folders before it. Usage: cmake -DSOURCES=src -P tests/layers/check.cmake
cmake_minimum_required(VERSION 3.21)

# Lowest first.
set(order
  base lanes space hulls shapes geometry bodies surfaces graph joints contacts broad collide solve loads draw query publish kernels
  world probes characters continuous schedule step validate calls save batch reference)

get_filename_component(root "${SOURCES}" ABSOLUTE)
file(GLOB_RECURSE sources RELATIVE "${root}" "${root}/*.c" "${root}/*.h" "${root}/*.inc")
list(FILTER sources EXCLUDE REGEX "^cmake/") # toolchains, which the library does not include
if(NOT sources)
  message(FATAL_ERROR "There are no sources in ${root}")
endif()

# The place in the order of a file's top folder, or -1.
function(rank_of result path)
  string(REGEX REPLACE "/.*" "" folder "${path}")
  list(FIND order "${folder}" rank)
  set(${result} ${rank} PARENT_SCOPE)
endfunction()

# Every file that an include could name: beside its source, from the root, or in one of the
# subfolders for a dimension or a width, which the build puts on the include path.
function(resolve result source name)
  cmake_path(GET source PARENT_PATH beside)
  file(GLOB variants RELATIVE "${root}" "${root}/*/[23]d" "${root}/lanes/[0-9]*")
  set(found "")
  foreach(directory "${beside}" . ${variants})
    cmake_path(SET path NORMALIZE "${directory}/${name}")
    if(path IN_LIST sources)
      list(APPEND found "${path}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES found)
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

set(faults "")
foreach(source IN LISTS sources)
  rank_of(own_rank "${source}")
  if(own_rank EQUAL -1)
    string(APPEND faults "  ${source} is in no listed folder\n")
    continue()
  endif()
  file(STRINGS "${root}/${source}" lines REGEX "^[ \t]*#[ \t]*include")
  foreach(line IN LISTS lines)
    if(NOT line MATCHES "include[ \t]*([\"<])([^\">]+)")
      continue()
    endif()
    set(opening "${CMAKE_MATCH_1}")
    set(name "${CMAKE_MATCH_2}")
    resolve(headers "${source}" "${name}")
    if(NOT headers AND NOT opening STREQUAL "<")
      string(APPEND faults "  ${source} includes ${name}, which is in no folder\n")
    endif()
    foreach(header IN LISTS headers)
      rank_of(rank "${header}")
      if(rank GREATER own_rank)
        string(APPEND faults "  ${source} includes ${header}, of a later folder\n")
      endif()
    endforeach()
  endforeach()
endforeach()

if(faults)
  message(FATAL_ERROR "These break the order of folders in ${CMAKE_CURRENT_LIST_FILE}:\n${faults}")
endif()
