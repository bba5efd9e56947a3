cmake_minimum_required(VERSION 3.25)
project(Kithost VERSION 1.1.0 LANGUAGES C CXX)

if(EMSCRIPTEN)
  message(FATAL_ERROR "A kit for the web needs an installed Kithost, through find_package. "
    "To build Kithost's own web player, run ./dev web.")
endif()

option(KITHOST_HOST "Build the host and all that comes with it, and not only the SDK"
  ${PROJECT_IS_TOP_LEVEL})
option(KITHOST_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(KITHOST_PYTHON_PACKAGE "Build the Python package" ON)
option(KITHOST_WERROR "Treat warnings as errors" OFF)
set(KITHOST_SANITIZERS "" CACHE STRING "What to pass to -fsanitize=, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
endif()

include(host/generator/libraries.cmake)

add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
  -Wno-missing-field-initializers $<$<BOOL:${KITHOST_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # g++ 12 sees an overlap in every `"text" + std::string`.
endif()
if(KITHOST_SANITIZERS)
  add_compile_options(-fsanitize=${KITHOST_SANITIZERS} -fno-sanitize-recover=all
    -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${KITHOST_SANITIZERS})
endif()

# The build tree is laid out as an installed one, so the command finds its parts in the same way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(KITHOST_BUNDLED_KITS_DIR ${PROJECT_BINARY_DIR}/lib/kithost/kits)

add_subdirectory(sdk)
if(NOT KITHOST_HOST)
  add_subdirectory(host EXCLUDE_FROM_ALL)
  return()
endif()

find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(nettle REQUIRED IMPORTED_TARGET nettle)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)

add_subdirectory(host)
add_subdirectory(kits)
add_subdirectory(plugins)
add_subdirectory(games)
add_subdirectory(sdk/testing)
if(KITHOST_PYTHON_PACKAGE)
  add_subdirectory(sdk/python)
endif()
add_subdirectory(host/package)
if(KITHOST_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
