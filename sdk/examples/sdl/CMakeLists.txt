cmake_minimum_required(VERSION 3.25)
project(sdl_example LANGUAGES C)

find_package(Kithost 1 REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(window main.c)
# It plays only bundles, so the player alone will do. Kithost::embed also opens a game's folder.
target_link_libraries(window PRIVATE Kithost::player SDL2::SDL2)
