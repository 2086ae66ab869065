# bench/packages.sh installs only what is missing. The system's tools are mocks, alone on the path.
include(${CMAKE_CURRENT_LIST_DIR}/tool.cmake)

function(mock name body)
  file(WRITE ${SCRATCH}/${name} "#!/bin/sh\n${body}\n")
  file(CHMOD ${SCRATCH}/${name} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()

macro(require expected_status names)
  run_expecting(${expected_status} ${CMAKE_COMMAND} -E env PATH=${SCRATCH}
    /bin/sh -euc ". '${BENCH}/packages.sh' && require_packages ${names}")
endmacro()

foreach(name env head)
  find_program(${name}_path ${name} REQUIRED)
  file(CREATE_LINK ${${name}_path} ${SCRATCH}/${name} SYMBOLIC)
endforeach()

require(0 "present absent")
expect_match("${err}" "equivalents of these Debian packages: present absent")

mock(dpkg-query [[test "$3" = present && echo installed]])
mock(apt-get [[echo "apt-get $*" && test "$5" != unknown]])
mock(id "echo 0")
require(0 present)
expect_match("(${out}${err})" "^..$")
require(0 "present absent")
expect_match("${err}" "^Installing: absent\n.*apt-get install [-a-z ]*recommends absent\n$")
require(1 unknown)
expect_match("${err}" "Could not install: unknown")

mock(id "echo 1000")
require(1 "present absent")
expect_match("${err}" "^Missing packages. As root, run: apt-get install absent\n$")
mock(sudo [[echo "sudo $1" && "$@"]])
require(0 "present absent")
expect_match("${err}" "with sudo: absent\n.*sudo env\napt-get install")
