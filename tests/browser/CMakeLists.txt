if(NOT KITHOST_SANITIZERS)
  add_test(NAME browser COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh --project=desktop)
  add_test(NAME web COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/web/run.sh --project=web)
  set_tests_properties(browser web PROPERTIES ENVIRONMENT KITHOST_BUILD_DIR=${PROJECT_BINARY_DIR}
    SKIP_RETURN_CODE 77 TIMEOUT 1200 COST 1000)
endif()
