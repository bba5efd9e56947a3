kithost_add_layer(store USES manifest SOURCES
  arena.cpp
  cells.cpp
  component_type.cpp
  conversion.cpp
  details.cpp
  digest.cpp
  names.cpp
  parking.cpp
  state.cpp
  store.cpp
  streams.cpp
  table.cpp
  timers.cpp
  values.cpp)
target_include_directories(kithost_store SYSTEM PRIVATE ${xxhash_INCLUDE_DIRS})
