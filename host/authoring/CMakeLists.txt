kithost_add_layer(authoring USES session yaml SOURCES
  bundler.cpp
  confinement.cpp
  file_watch.cpp
  folder_environment.cpp
  host.cpp
  importer.cpp
  slot_files.cpp
  trust.cpp)
target_link_libraries(kithost_authoring PRIVATE PkgConfig::nettle)

# The player with the tools, so that it can open a game's folder too.
kithost_add_embed_library(libkithost kithost embedding.cpp)
target_link_libraries(libkithost PRIVATE kithost_authoring)
add_dependencies(libkithost bundled_kits)
add_library(Kithost::embed ALIAS libkithost)
