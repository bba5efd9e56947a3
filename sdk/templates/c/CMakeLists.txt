cmake_minimum_required(VERSION 3.25)
project(my_kit LANGUAGES C)

# The path is where Kithost was when it made this kit. It is tried last, and may be removed.
# NO_CMAKE_FIND_ROOT_PATH lets a build for the web look outside Emscripten's own folders.
find_package(Kithost 1.0 REQUIRED NO_CMAKE_FIND_ROOT_PATH PATHS "KITHOST_WAS_HERE")

kithost_add_kit(kit_my_kit LIBRARY my_kit SOURCES src/kit.c)

enable_testing()
kithost_add_kit_test(test_my_kit KIT kit_my_kit SOURCES tests/kit_test.c)
