kithost_add_layer(saves USES runtime SOURCES
  carry_over.cpp
  columns.cpp
  description.cpp
  diff.cpp
  envelope.cpp
  fingerprint.cpp
  loader.cpp
  migration_plan.cpp
  outputs.cpp
  parked_data.cpp
  placement.cpp
  recorder.cpp
  replay_reader.cpp
  saved.cpp
  section_reader.cpp
  writer.cpp)
target_link_libraries(kithost_saves PRIVATE Boost::headers)
target_include_directories(kithost_saves SYSTEM PRIVATE ${xxhash_INCLUDE_DIRS})
