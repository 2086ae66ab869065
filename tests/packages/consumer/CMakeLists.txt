# A user's project. WAY says how it gets Pila, and FROM where.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(WAY STREQUAL "subdirectory")
  add_subdirectory(${FROM} pila)
elseif(WAY STREQUAL "fetch_content")
  include(FetchContent)
  FetchContent_Declare(pila GIT_REPOSITORY ${FROM} GIT_TAG main)
  FetchContent_MakeAvailable(pila)
else()
  find_package(pila 0.1 REQUIRED PATHS ${FROM} NO_DEFAULT_PATH)
endif()

add_executable(consumer main.c)
target_link_libraries(consumer PRIVATE pila::pila)
