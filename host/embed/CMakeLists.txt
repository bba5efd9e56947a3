kithost_add_layer(embed USES view SOURCES
  arguments.cpp
  callbacks.cpp
  game_api.cpp
  handles.cpp
  local_viewport.cpp
  message_api.cpp
  reporter.cpp
  state_api.cpp
  world_api.cpp)
target_include_directories(kithost_embed PUBLIC include)
if(EMSCRIPTEN)
  return()  # host/web links it.
endif()

# kithost_add_embed_library(<target> <file's name> <source that defines make_folder_environment>)
function(kithost_add_embed_library target name source)
  add_library(${target} SHARED ${source})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/host/embed/include)
  target_link_libraries(${target}
    PUBLIC Kithost::abi PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,kithost_embed>)
  target_link_options(${target} PRIVATE
    LINKER:--version-script=${PROJECT_SOURCE_DIR}/host/embed/exports.map)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endfunction()

# The player alone.
kithost_add_embed_library(libkithost-player kithost-player without_tools.cpp)
add_library(Kithost::player ALIAS libkithost-player)
