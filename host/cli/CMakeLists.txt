# Its own CMake package insists on tools that Debian ships apart.
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(libseccomp REQUIRED IMPORTED_TARGET libseccomp)

# The page's own words, for the list of built-in messages.
set(words_file ${PROJECT_SOURCE_DIR}/host/viewport/src/words.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${words_file})
file(READ ${words_file} words)
file(CONFIGURE OUTPUT generated/page_words.inc @ONLY
  CONTENT "constexpr std::string_view page_words = R\"json(@words@)json\";\n")

add_executable(kithost
  browser.cpp
  built_in_messages.cpp
  check.cpp
  confinement/broker.cpp
  confinement/grants.cpp
  confinement/landlock.cpp
  confinement/process_confinement.cpp
  confinement/system_calls.cpp
  crash_guard.cpp
  docs.cpp
  event_printer.cpp
  folders/bundle_game.cpp
  folders/export_game.cpp
  folders/export_scenes.cpp
  folders/new_game.cpp
  folders/new_kit.cpp
  folders/output_folder.cpp
  folders/pack_game.cpp
  folders/schemas.cpp
  invocation.cpp
  kit_edit.cpp
  kit_hints.cpp
  kit_list.cpp
  kit_reference.cpp
  kit_show.cpp
  main.cpp
  mcp.cpp
  messages.cpp
  play.cpp
  plugin.cpp
  plugins/archive.cpp
  plugins/contents.cpp
  plugins/install.cpp
  plugins/mods_folder.cpp
  plugins/players_game.cpp
  plugins/set_aside.cpp
  plugins/source.cpp
  plugins/stage.cpp
  plugins/switching.cpp
  plugins/trial.cpp
  profile.cpp
  progress.cpp
  real_time.cpp
  replay.cpp
  run.cpp
  run_files.cpp
  save.cpp
  saves_folder.cpp
  scenes.cpp
  signatures.cpp
  verify/arguments.cpp
  verify/child.cpp
  verify/imports.cpp
  verify/long_run.cpp
  verify/old_saves.cpp
  verify/reference.cpp
  verify/report.cpp
  verify/script.cpp
  verify/trial_game.cpp
  verify/trial_run.cpp
  verify/trials.cpp
  verify/verify.cpp
  web/kit_module.cpp
  web/pack_for_web.cpp
  web/wasm.cpp
  web/zip.cpp)
target_include_directories(kithost PRIVATE .)
set_source_files_properties(built_in_messages.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(kithost PRIVATE
  kithost_editing kithost_gateway kithost_identifiers kithost_image kithost_manual kithost_mcp
  CLI11::CLI11 fmt::fmt PkgConfig::libseccomp PkgConfig::libzip Threads::Threads)
set_target_properties(kithost PROPERTIES UNITY_BUILD ON)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # CLI11 is slow.
