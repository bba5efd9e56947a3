cmake_policy(VERSION 3.25)

# A fused multiply-add rounds once where the source rounds twice, and so changes the state hash.
# -ffp-contract=off is not enough: g++ 12 still fuses in vectorised loops when the target has FMA.
set(flags -ffp-contract=off -fno-fast-math -fno-math-errno)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT EMSCRIPTEN)
  list(APPEND flags -mno-fma -mno-fma4 -mno-avx512f)
endif()
set(KITHOST_EXACT_MATH_FLAGS ${flags} CACHE INTERNAL "")
unset(flags)

if(EMSCRIPTEN)
  include("${CMAKE_CURRENT_LIST_DIR}/KithostWeb.cmake")
endif()

# Defines Kithost::abi and Kithost::sdk. `bundled_kits` holds the bundled kits' manifests.
function(kithost_define_sdk abi_headers cpp_headers bundled_kits)
  add_library(kithost_abi INTERFACE)
  target_include_directories(kithost_abi INTERFACE "${abi_headers}")
  add_library(Kithost::abi ALIAS kithost_abi)

  add_library(kithost_sdk INTERFACE)
  target_include_directories(kithost_sdk INTERFACE "${cpp_headers}")
  target_compile_options(kithost_sdk INTERFACE ${KITHOST_EXACT_MATH_FLAGS})
  target_link_libraries(kithost_sdk INTERFACE kithost_abi)
  add_library(Kithost::sdk ALIAS kithost_sdk)

  set_property(GLOBAL PROPERTY KITHOST_BUNDLED_MANIFESTS "${bundled_kits}")
endfunction()

# Adds <target> as the library <stage>/<name>.so or .wasm, which exports only the entry point.
function(_kithost_add_library target name stage)
  if(EMSCRIPTEN)
    _kithost_add_web_module(${target} ${ARGN})
  else()
    set(exports "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/kit.map")
    add_library(${target} MODULE ${ARGN})
    target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}")
    set_target_properties(${target} PROPERTIES LINK_DEPENDS "${exports}")
  endif()
  target_link_libraries(${target} PRIVATE Kithost::sdk)
  set_target_properties(${target} PROPERTIES
    PREFIX ""
    OUTPUT_NAME "${name}"
    LIBRARY_OUTPUT_DIRECTORY "${stage}"
    RUNTIME_OUTPUT_DIRECTORY "${stage}"
    C_STANDARD 11
    CXX_STANDARD 20
    C_VISIBILITY_PRESET hidden
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
  # With no build type CMake would not optimise at all, and column loops would be many times slower.
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    target_compile_options(${target} PRIVATE -O3 -g)
  endif()
endfunction()

# kithost_add_kit(<target> SOURCES <file>...
#                 [FOLDER <dir>] [KIT_PATHS <dir>...] [LIBRARY <name>] [STAGE <dir>]
#                 [IMPORTER_SOURCES <file>... [IMPORTER <name>]])
#
# Generates "kit.hpp" and "kit.h" from FOLDER/kit.yaml, and builds the kit's library, <LIBRARY>.so.
#
#   FOLDER            The folder that contains kit.yaml. Default: the current source folder.
#   KIT_PATHS         Folders to search for the manifests of dependencies. The folders beside
#                     FOLDER and the bundled kits are also searched.
#   LIBRARY           Must match `library` in the manifest. Default: the target's name.
#   STAGE             Receives the library and a copy of the manifest, and is then a complete kit.
#                     Default: the current build folder. The host also finds a library in
#                     FOLDER/build.
#   IMPORTER_SOURCES  Built as the target <target>_importer, into STAGE/<IMPORTER>.so.
#   IMPORTER          Must match the `importer` of a content kind in the manifest.
#                     Default: <LIBRARY>_importer.
#
# Under `emcmake cmake`, it builds <LIBRARY>.wasm for the web instead, with no importer or test.
# `kithost pack --web` finds that file in FOLDER/build-web, or beside the manifest.
function(kithost_add_kit target)
  cmake_parse_arguments(PARSE_ARGV 1 kit "" "FOLDER;LIBRARY;STAGE;IMPORTER"
    "SOURCES;KIT_PATHS;IMPORTER_SOURCES")
  if(kit_UNPARSED_ARGUMENTS OR NOT kit_SOURCES OR (kit_IMPORTER AND NOT kit_IMPORTER_SOURCES))
    message(FATAL_ERROR "usage: kithost_add_kit(<target> SOURCES <file>... [FOLDER <dir>] "
      "[KIT_PATHS <dir>...] [LIBRARY <name>] [STAGE <dir>] "
      "[IMPORTER_SOURCES <file>... [IMPORTER <name>]])")
  endif()
  if(NOT kit_LIBRARY)
    set(kit_LIBRARY ${target})
  endif()
  get_filename_component(folder "${kit_FOLDER}" ABSOLUTE)
  get_filename_component(stage "${kit_STAGE}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(siblings "${folder}" DIRECTORY)
  get_property(bundled GLOBAL PROPERTY KITHOST_BUNDLED_MANIFESTS)
  set(search)
  foreach(path IN LISTS kit_KIT_PATHS siblings bundled)
    get_filename_component(path "${path}" ABSOLUTE)
    list(APPEND search "${path}")
  endforeach()

  set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated/${target}")
  add_custom_command(
    OUTPUT "${generated}/kit.hpp" "${generated}/kit.h"
    COMMAND Kithost::generate "${folder}" "${kit_LIBRARY}" "${generated}" ${search}
    DEPENDS Kithost::generate "${folder}/kit.yaml"
    DEPFILE "${generated}/kit.d"
    COMMENT "Generating the headers of ${target}"
    VERBATIM)
  _kithost_add_library(${target} "${kit_LIBRARY}" "${stage}"
    ${kit_SOURCES} "${generated}/kit.hpp" "${generated}/kit.h")
  target_include_directories(${target} PRIVATE "${generated}")

  if(EMSCRIPTEN)
    _kithost_add_stamp(${target} "${folder}" "${generated}" ${kit_SOURCES})
  elseif(NOT stage STREQUAL folder)
    add_custom_command(
      OUTPUT "${stage}/kit.yaml"
      COMMAND "${CMAKE_COMMAND}" -E copy "${folder}/kit.yaml" "${stage}/kit.yaml"
      DEPENDS "${folder}/kit.yaml"
      COMMENT "Copying the manifest of ${target}"
      VERBATIM)
    target_sources(${target} PRIVATE "${stage}/kit.yaml")
  endif()

  if(kit_IMPORTER_SOURCES)
    if(NOT kit_IMPORTER)
      set(kit_IMPORTER "${kit_LIBRARY}_importer")
    endif()
    _kithost_add_library(${target}_importer "${kit_IMPORTER}" "${stage}" ${kit_IMPORTER_SOURCES})
    if(EMSCRIPTEN)
      set_target_properties(${target}_importer PROPERTIES EXCLUDE_FROM_ALL ON)
    else()
      add_dependencies(${target} ${target}_importer)
    endif()
  endif()
endfunction()

# kithost_add_kit_test(<target> KIT <kit's target> SOURCES <file>... [GAME <dir>])
#
# Builds a test program that uses <kithost/testing.h>, and adds it to ctest. In the program, the
# macro KH_TEST_KIT is the folder of the built kit, and KH_TEST_GAME is GAME. GAME defaults to
# tests/game.
function(kithost_add_kit_test target)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "KIT;GAME" "SOURCES")
  if(test_UNPARSED_ARGUMENTS OR NOT test_SOURCES OR NOT TARGET "${test_KIT}")
    message(FATAL_ERROR
      "usage: kithost_add_kit_test(<target> KIT <kit's target> SOURCES <file>... [GAME <dir>])")
  endif()
  if(EMSCRIPTEN)
    add_executable(${target} EXCLUDE_FROM_ALL ${test_SOURCES})  # For any lines that refer to it.
    return()
  endif()
  if(NOT TARGET Kithost::testing)
    message(WARNING "${target} is left out, since a test needs the host and only the SDK was "
      "fetched. Install Kithost and use find_package, or set KITHOST_HOST to build it here.")
    return()
  endif()
  if(NOT test_GAME)
    set(test_GAME tests/game)
  endif()
  get_filename_component(game "${test_GAME}" ABSOLUTE)

  add_executable(${target} ${test_SOURCES})
  target_link_libraries(${target} PRIVATE Kithost::testing)
  target_compile_definitions(${target} PRIVATE
    "KH_TEST_GAME=\"${game}\"" "KH_TEST_KIT=\"$<TARGET_FILE_DIR:${test_KIT}>\"")
  set_target_properties(${target} PROPERTIES C_STANDARD 11 CXX_STANDARD 20)
  add_dependencies(${target} ${test_KIT})
  add_test(NAME ${target} COMMAND ${target})
endfunction()
