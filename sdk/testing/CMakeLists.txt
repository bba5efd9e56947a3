add_library(kithost-testing SHARED testing.cpp ${PROJECT_SOURCE_DIR}/host/saves/outputs.cpp)
target_include_directories(kithost-testing PUBLIC include)
target_link_libraries(kithost-testing PRIVATE Kithost::embed kithost_yaml fmt::fmt-header-only)
target_link_options(kithost-testing PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/testing.map)
set_target_properties(kithost-testing PROPERTIES
  SOVERSION 1 CXX_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
add_library(Kithost::testing ALIAS kithost-testing)
