# Part of the tests, or by itself a project that links an installed Pila for another platform.
cmake_minimum_required(VERSION 3.21)
project(platform_probe C)

if(NOT TARGET pila::pila)
  find_package(pila REQUIRED)
  include(../../../src/cmake/flags.cmake)
endif()
if(NOT TARGET pila_scenes)
  add_subdirectory(../../../bench/scenes scenes)
endif()

add_executable(platform_probe geometry.c layers.c main.c saving.c worlds.c)
target_link_libraries(platform_probe PRIVATE pila_scenes)
pila_use_project_flags(platform_probe)
