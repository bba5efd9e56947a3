# kithost_add_layer(<name> [USES <layer>...] SOURCES <file>...)
#
# A layer is a folder here, and the static library kithost_<name>. docs/architecture.md has their
# order, and tests/cli/test_structure.py enforces it.
function(kithost_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;SOURCES")
  list(TRANSFORM layer_USES PREPEND kithost_)
  add_library(kithost_${name} STATIC ${layer_SOURCES})
  target_compile_features(kithost_${name} PUBLIC cxx_std_20)
  target_include_directories(kithost_${name} PUBLIC ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  target_link_libraries(kithost_${name} PUBLIC ${layer_USES} PRIVATE fmt::fmt-header-only)
  # Most of a source's time goes on the headers, which a batch reads once.
  set_target_properties(kithost_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
endfunction()
