kithost_add_layer(project USES store SOURCES
  bundle_file_system.cpp
  bundle_index.cpp
  content.cpp
  content_schemas.cpp
  document_patch.cpp
  document_schemas.cpp
  imports.cpp
  layout.cpp
  migrations.cpp
  moddable.cpp
  name_sets.cpp
  patches.cpp
  plugins.cpp
  project.cpp
  provenance.cpp
  roster.cpp
  targets.cpp)
