# A user's project, which asks for release 0.1 under the prefix FROM.
cmake_minimum_required(VERSION 3.21)
project(game C)

find_package(pila 0.1 REQUIRED PATHS ${FROM} NO_DEFAULT_PATH)

add_executable(game game.c)
target_compile_definitions(game PRIVATE DIMENSION=3)
target_compile_options(game PRIVATE -Wall -Wextra -Werror)
target_link_libraries(game PRIVATE pila::pila)
