find_package(GTest REQUIRED)
include(GoogleTest)

# The tests themselves gain nothing from optimisation, and compile in half the time without it.
set(test_flags -O0 ${KITHOST_EXACT_MATH_FLAGS})
set(KITHOST_TEST_KITS_DIR ${PROJECT_BINARY_DIR}/test-kits)

# Each folder of tests/fixtures/ with a kit.yaml is a small real kit, staged under test-kits/.
file(GLOB manifests CONFIGURE_DEPENDS fixtures/*/kit.yaml)
add_custom_target(test_kits)
foreach(manifest IN LISTS manifests)
  get_filename_component(folder ${manifest} DIRECTORY)
  get_filename_component(id ${folder} NAME)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.c)
  file(GLOB importer CONFIGURE_DEPENDS ${folder}/importer/*.cpp)
  kithost_add_kit(fixture_${id} SOURCES ${sources} IMPORTER_SOURCES ${importer}
    FOLDER ${folder} LIBRARY ${id} STAGE ${KITHOST_TEST_KITS_DIR}/${id})
  target_compile_options(fixture_${id} PRIVATE -O1)
  add_dependencies(test_kits fixture_${id})
endforeach()

add_library(test_support STATIC support/sandbox.cpp)
target_include_directories(test_support PUBLIC .)
target_compile_options(test_support PUBLIC ${test_flags})
target_link_libraries(test_support PUBLIC kithost_editing kithost_view GTest::gmock fmt::fmt)
set_source_files_properties(support/sandbox.cpp PROPERTIES COMPILE_DEFINITIONS
  "KITHOST_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";KITHOST_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp ${PROJECT_SOURCE_DIR}/kits/*/tests/*_test.cpp)
add_executable(kithost-tests ${sources})
target_link_libraries(kithost-tests PRIVATE test_support GTest::gtest_main)
# Most of a test file's time goes on GoogleMock's headers, which a batch reads once.
set_target_properties(kithost-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 7)
add_dependencies(kithost-tests bundled_kits test_kits)
gtest_discover_tests(kithost-tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

# One pytest file as one ctest entry, which counts as skipped when all of its tests are.
function(add_pytest name python)
  add_test(NAME ${name} COMMAND ${python} -m pytest -q -rfEs -p ctest_status ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT_MODIFICATION PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/tests/pytest_plugins)
endfunction()

# Suites with build rules of their own.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
