# Tests write the puppet kit's callbacks themselves, against the SDK and that kit's header.
target_link_libraries(kithost-tests PRIVATE Kithost::sdk)
target_include_directories(kithost-tests PRIVATE ${PROJECT_BINARY_DIR}/tests/generated/fixture_puppet)
