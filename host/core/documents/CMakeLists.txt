add_library(kithost_documents STATIC
  character_set.cpp
  compare.cpp
  diagnostics.cpp
  editor.cpp
  encoding.cpp
  files.cpp
  json_reader.cpp
  json_writer.cpp
  numbers.cpp
  outline.cpp
  parsing.cpp
  regex.cpp
  regex_compiler.cpp
  render.cpp
  schema.cpp
  schema_branches.cpp
  schema_budget.cpp
  schema_compiler.cpp
  schema_defaults.cpp
  schema_keywords.cpp
  schema_messages.cpp
  schema_node.cpp
  schema_objects.cpp
  schema_validator.cpp
  splice_bytes.cpp
  splices.cpp
  suggest.cpp
  syntax.cpp
  text_index.cpp
  tree_builder.cpp
  unicode.cpp
  uri.cpp
  value.cpp
  yaml_reader.cpp
  yaml_scalars.cpp
  yaml_screen.cpp
  yaml_writer.cpp)
target_compile_features(kithost_documents PUBLIC cxx_std_20)
target_include_directories(kithost_documents
  PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/../include
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(kithost_documents PRIVATE ${KITHOST_DOCUMENT_LIBRARIES})
