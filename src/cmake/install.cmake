# Installs the headers, the library, its CMake package and pila.pc, and packs them with CPack. No
# installed file names its prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/pila)
install(TARGETS pila EXPORT pila-targets
  ARCHIVE COMPONENT library
  LIBRARY COMPONENT library
  RUNTIME COMPONENT library
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/pila TYPE INCLUDE COMPONENT library)
install(EXPORT pila-targets NAMESPACE pila:: DESTINATION ${package_directory} COMPONENT library)

# Those who link a static library must link what it needs too.
get_target_property(libraries pila LINK_LIBRARIES)
set(needs_threads OFF)
set(system_flags "")
if(Threads::Threads IN_LIST libraries)
  string(APPEND system_flags " -pthread")
  if(NOT BUILD_SHARED_LIBS)
    set(needs_threads ON)
  endif()
endif()
if(m IN_LIST libraries)
  string(APPEND system_flags " -lm")
endif()
set(static_flags "")
if(NOT BUILD_SHARED_LIBS)
  set(static_flags ${system_flags})
endif()

set(pc_directory ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_headers ${pc_directory} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/pila.pc.in pila.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/pila.pc
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)

configure_file(${CMAKE_CURRENT_LIST_DIR}/pila-config.cmake.in for_cmake/pila-config.cmake @ONLY)
write_basic_package_version_file(for_cmake/pila-config-version.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/for_cmake/
  DESTINATION ${package_directory} COMPONENT library)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  # The library alone: pila-bench would bring its dependencies with it.
  set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} pila library /)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_PACKAGE_VENDOR Pila)
  set(CPACK_PACKAGE_CONTACT Pila CACHE STRING "The maintainer that a .deb names")
  set(CPACK_DEBIAN_PACKAGE_NAME libpila-dev)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libc6-dev)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  include(CPack)
endif()
