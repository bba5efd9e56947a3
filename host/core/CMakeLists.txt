add_subdirectory(documents)

# What reading manifests takes. The generator needs no more, so kits do not rebuild with the host.
add_library(kithost_manifests STATIC
  kits/assistance.cpp
  kits/builtin_documents.cpp
  kits/catalog.cpp
  kits/contracts.cpp
  kits/declaration.cpp
  kits/discovery.cpp
  kits/field_parser.cpp
  kits/folders.cpp
  kits/manifest.cpp
  kits/manifest_cache.cpp
  kits/record_type.cpp
  kits/resolution.cpp
  kits/scalars.cpp
  kits/semver.cpp
  kits/shows.cpp
  kits/spelling.cpp)
target_include_directories(kithost_manifests PRIVATE .)
find_package(Threads REQUIRED)
target_link_libraries(kithost_manifests
  PUBLIC kithost_documents Kithost::abi
  PRIVATE fmt::fmt Threads::Threads)
# Most of a source's time goes on the headers, which a batch reads once.
set_target_properties(kithost_documents kithost_manifests PROPERTIES UNITY_BUILD ON)
if(NOT KITHOST_HOST)
  return()
endif()

add_library(kithost_core STATIC
  bus/bus.cpp
  bus/calls.cpp
  bus/commands.cpp
  bus/event_queue.cpp
  bus/host_verbs.cpp
  interfaces/boundary.cpp
  interfaces/bus_interfaces.cpp
  interfaces/content_interfaces.cpp
  interfaces/game_interfaces.cpp
  interfaces/import_interface.cpp
  interfaces/plugin_interface.cpp
  interfaces/save_interface.cpp
  interfaces/scene_interface.cpp
  interfaces/store_interfaces.cpp
  interfaces/world_interfaces.cpp
  kits/content.cpp
  kits/content_schemas.cpp
  kits/elf.cpp
  kits/file_watch.cpp
  kits/files.cpp
  kits/game.cpp
  kits/host.cpp
  kits/importer.cpp
  kits/imports.cpp
  kits/library.cpp
  kits/linking.cpp
  kits/migration_checks.cpp
  kits/migrations.cpp
  kits/project.cpp
  kits/runtime.cpp
  kits/targets.cpp
  kits/variants.cpp
  loop/accumulator.cpp
  loop/callback_counts.cpp
  loop/driver.cpp
  loop/driver_saves.cpp
  loop/history.cpp
  loop/profiler.cpp
  loop/save_keeper.cpp
  loop/schedule.cpp
  loop/settings.cpp
  loop/simulation.cpp
  loop/watchers.cpp
  plugins/document_patch.cpp
  plugins/layout.cpp
  plugins/moddable.cpp
  plugins/opening.cpp
  plugins/patches.cpp
  plugins/plugins.cpp
  plugins/provenance.cpp
  plugins/roster.cpp
  plugins/trust.cpp
  saves/atomic_file.cpp
  saves/bytes.cpp
  saves/carry_over.cpp
  saves/columns.cpp
  saves/description.cpp
  saves/diff.cpp
  saves/envelope.cpp
  saves/fingerprint.cpp
  saves/folder_storage.cpp
  saves/loader.cpp
  saves/migration_plan.cpp
  saves/outputs.cpp
  saves/parked_data.cpp
  saves/placement.cpp
  saves/recorder.cpp
  saves/recording_file.cpp
  saves/replay.cpp
  saves/replay_reader.cpp
  saves/replay_stop.cpp
  saves/save_slots.cpp
  saves/saved.cpp
  saves/section_reader.cpp
  saves/slots.cpp
  saves/writer.cpp
  scenes/assets.cpp
  scenes/plans.cpp
  scenes/scenes.cpp
  view/changes.cpp
  view/things.cpp
  view/view.cpp
  world/arena.cpp
  world/cells.cpp
  world/component_type.cpp
  world/conversion.cpp
  world/details.cpp
  world/digest.cpp
  world/inspection.cpp
  world/names.cpp
  world/parking.cpp
  world/paths.cpp
  world/references.cpp
  world/selection.cpp
  world/state.cpp
  world/state_hash.cpp
  world/store.cpp
  world/streams.cpp
  world/structure.cpp
  world/table.cpp
  world/timers.cpp
  world/update.cpp
  world/values.cpp
  world/world.cpp)
target_include_directories(kithost_core PRIVATE .)
set_target_properties(kithost_core PROPERTIES UNITY_BUILD ON)
target_link_libraries(kithost_core
  PUBLIC kithost_manifests
  PRIVATE Boost::headers fmt::fmt spdlog::spdlog PkgConfig::nettle PkgConfig::xxhash ${CMAKE_DL_LIBS})
# With the standard filesystem, Boost.DLL needs no compiled Boost library.
set_source_files_properties(kits/library.cpp PROPERTIES COMPILE_DEFINITIONS BOOST_DLL_USE_STD_FS)
set_source_files_properties(kits/host.cpp PROPERTIES
  COMPILE_DEFINITIONS KITHOST_VERSION="${PROJECT_VERSION}")
