if(NOT KITHOST_SANITIZERS)
  add_test(NAME browser COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh --project=desktop
    --grep-invert @public)
  # Apart from the others, so that it alone is skipped when there is no public test data.
  add_test(NAME browser-public COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh --project=desktop
    --grep @public --output ${PROJECT_BINARY_DIR}/browser-public-results)
  add_test(NAME web COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/web/run.sh --project=web)
  set_tests_properties(browser browser-public web PROPERTIES
    ENVIRONMENT KITHOST_BUILD_DIR=${PROJECT_BINARY_DIR}
    SKIP_RETURN_CODE 77 TIMEOUT 1200 COST 1000)
endif()
