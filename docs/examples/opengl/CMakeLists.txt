# Needs an installed Pila, GLFW and libepoxy (on Debian, libglfw3-dev and libepoxy-dev).
cmake_minimum_required(VERSION 3.21)
project(pila_opengl C)

find_package(pila REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GL REQUIRED IMPORTED_TARGET glfw3 epoxy)

add_executable(towers towers.c)
target_link_libraries(towers PRIVATE pila::pila PkgConfig::GL)
