kithost_add_layer(yaml USES platform SOURCES
  editor.cpp
  outline.cpp
  reader.cpp
  scalars.cpp
  screen.cpp
  splice_bytes.cpp
  splices.cpp
  writer.cpp
  yaml.cpp
  yaml_file_system.cpp)
target_link_libraries(kithost_yaml PRIVATE ${KITHOST_YAML_LIBRARY})
