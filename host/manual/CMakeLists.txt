file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md
  ${PROJECT_SOURCE_DIR}/kits/*/README.md ${PROJECT_SOURCE_DIR}/games/*/README.md
  ${PROJECT_SOURCE_DIR}/plugins/*/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md)
add_custom_command(OUTPUT pages.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DPAGES=${pages}"
    -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/pages.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${pages} embed.cmake
  COMMENT "Embedding the manual"
  VERBATIM)

add_library(kithost_manual STATIC manual.cpp ${CMAKE_CURRENT_BINARY_DIR}/pages.cpp)
target_include_directories(kithost_manual PUBLIC include)
target_link_libraries(kithost_manual PRIVATE kithost_documents fmt::fmt)
