kithost_add_layer(manifest USES platform SOURCES
  assistance.cpp
  builtin_documents.cpp
  catalog.cpp
  contracts.cpp
  declaration.cpp
  discovery.cpp
  field_parser.cpp
  manifest.cpp
  manifest_cache.cpp
  record_type.cpp
  resolution.cpp
  scalars.cpp
  semver.cpp
  shorthand.cpp
  shows.cpp
  spelling.cpp)

# The host's own manifest and schemas are built into it.
set(texts "")
foreach(name command game host manifest migrations patch)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS builtin/${name}.json)
  file(READ builtin/${name}.json json)
  string(APPEND texts "constexpr std::string_view ${name}_text = R\"json(${json})json\";\n")
endforeach()
file(CONFIGURE OUTPUT generated/builtin_texts.inc CONTENT "@texts@" @ONLY)
target_include_directories(kithost_manifest PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
