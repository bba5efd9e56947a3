# `kithost kit new` must spell names as the generated headers will.
add_library(kithost_identifiers STATIC identifiers.cpp)
target_include_directories(kithost_identifiers PUBLIC include)
target_link_libraries(kithost_identifiers PUBLIC kithost_manifest PRIVATE fmt::fmt)

add_executable(kithost-generate
  c_header.cpp
  cpp_header.cpp
  documents.cpp
  main.cpp
  model.cpp
  rust_api.cpp
  rust_module.cpp
  rust_spelling.cpp)
target_link_libraries(kithost-generate PRIVATE kithost_identifiers kithost_yaml fmt::fmt)
set_target_properties(kithost-generate PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_executable(Kithost::generate ALIAS kithost-generate)
