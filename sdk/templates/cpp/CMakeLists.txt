cmake_minimum_required(VERSION 3.25)
project(my_kit LANGUAGES CXX)

# PATHS names the folder where Kithost was installed when this kit was created. CMake searches that
# folder last, and you can remove it.
# NO_CMAKE_FIND_ROOT_PATH lets a web build search outside Emscripten's own folders.
find_package(Kithost 1.0 REQUIRED NO_CMAKE_FIND_ROOT_PATH PATHS "KITHOST_WAS_HERE")

kithost_add_kit(kit_my_kit LIBRARY my_kit SOURCES src/kit.cpp)

enable_testing()
kithost_add_kit_test(test_my_kit KIT kit_my_kit SOURCES tests/kit_test.cpp)
