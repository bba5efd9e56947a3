# Tests write the puppet kit's callbacks themselves, against the SDK and that kit's header.
target_link_libraries(kithost-tests PRIVATE Kithost::sdk Kithost::testing)
target_include_directories(kithost-tests PRIVATE ${PROJECT_BINARY_DIR}/tests/generated/fixture_puppet)

# The templates of `kithost kit new` are kits as they stand, so they are tested and linted here.
set(templates ${PROJECT_SOURCE_DIR}/sdk/templates)
foreach(language cpp c)
  kithost_add_kit(template_${language} SOURCES ${templates}/${language}/src/kit.${language}
    FOLDER ${templates}/common LIBRARY my_kit STAGE ${language}/my-kit)
  kithost_add_kit_test(template_${language}_test KIT template_${language}
    SOURCES ${templates}/${language}/tests/kit_test.${language} GAME ${templates}/common/tests/game)
endforeach()
