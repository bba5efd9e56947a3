# Each example is built by its own build file, as it would be anywhere else, and then copied to
# where the command finds bundled plugins.

# stage_plugin(<id> [<library>]): the library is a file, or a target that makes one.
function(stage_plugin id)
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${id})
  set(stage ${PROJECT_BINARY_DIR}/lib/kithost/plugins/${id})
  set(copy)
  foreach(part art content patches tests/game tests/saves)
    if(IS_DIRECTORY ${folder}/${part})
      list(APPEND copy COMMAND ${CMAKE_COMMAND} -E copy_directory ${folder}/${part} ${stage}/${part})
    endif()
  endforeach()
  set(library ${ARGN})
  if(TARGET "${library}")
    set(library $<TARGET_FILE:${library}>)
  endif()

  # The list is itself a dependency, so that a file that is deleted leaves the stage too.
  file(GLOB_RECURSE files CONFIGURE_DEPENDS
    ${folder}/art/* ${folder}/content/* ${folder}/patches/*
    ${folder}/tests/game/* ${folder}/tests/saves/*)
  set(listing ${CMAKE_CURRENT_BINARY_DIR}/${id}.files)
  file(CONFIGURE OUTPUT ${listing} CONTENT "${files}" @ONLY)
  add_custom_command(
    OUTPUT ${stage}/kit.yaml
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${stage}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${stage}
    ${copy}
    COMMAND ${CMAKE_COMMAND} -E copy ${library} ${folder}/kit.yaml ${stage}
    DEPENDS ${folder}/kit.yaml ${files} ${listing} ${ARGN}
    COMMENT "Bundling the plugin ${id}"
    VERBATIM)
  add_custom_target(plugin_${id} ALL DEPENDS ${stage}/kit.yaml)
  add_dependencies(bundled_kits plugin_${id})
endfunction()

stage_plugin(berries)

set(Kithost_DIR ${PROJECT_BINARY_DIR}/lib/cmake/Kithost)
add_subdirectory(fishing)
set_target_properties(fishing PROPERTIES UNITY_BUILD ON)
stage_plugin(fishing fishing)

# rustup's cargo is there, and fails, when no toolchain is installed.
find_program(KITHOST_CARGO cargo PATHS $ENV{HOME}/.cargo/bin)
execute_process(COMMAND ${KITHOST_CARGO} --version RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
if(status EQUAL 0)
  set(library ${CMAKE_CURRENT_BINARY_DIR}/moon/release/libmoon.so)
  file(GLOB sources CONFIGURE_DEPENDS moon/Cargo.* moon/kit.yaml moon/*.rs moon/src/*.rs
    ${PROJECT_SOURCE_DIR}/sdk/rust/*.rs)
  add_custom_command(
    OUTPUT ${library}
    COMMAND ${CMAKE_COMMAND} -E env KITHOST_ROOT=${PROJECT_BINARY_DIR}
      ${KITHOST_CARGO} build --release --frozen --quiet
      --manifest-path ${CMAKE_CURRENT_SOURCE_DIR}/moon/Cargo.toml
      --target-dir ${CMAKE_CURRENT_BINARY_DIR}/moon
    DEPENDS ${sources} kithost-generate kit_calendar
    COMMENT "Building the plugin moon with cargo"
    VERBATIM)
  stage_plugin(moon ${library})
else()
  message(STATUS "There is no cargo, so the plugin moon is left out")
endif()
