# Debian's pytest belongs to this Python, whichever comes first on PATH.
set(KITHOST_PYTHON /usr/bin/python3 CACHE FILEPATH "The Python that has pytest")

file(GLOB files CONFIGURE_DEPENDS test_*.py)
if(KITHOST_SANITIZERS)
  # These only compile things or read symbols, to which the sanitizers add their own.
  list(FILTER files EXCLUDE
    REGEX "/test_(fetched_sdk|generated_headers|installed|new_kit|pack_web|structure)\\.py$")
endif()

set(environment
  KITHOST_SOURCE_DIR=${PROJECT_SOURCE_DIR}
  KITHOST_BUILD_DIR=${PROJECT_BINARY_DIR}
  KITHOST_SANITIZERS=${KITHOST_SANITIZERS}
  KITHOST_CMAKE=${CMAKE_COMMAND}
  CC=${CMAKE_C_COMPILER}
  CXX=${CMAKE_CXX_COMPILER}
  PYTHONDONTWRITEBYTECODE=1)
foreach(file IN LISTS files)
  get_filename_component(name ${file} NAME_WE)
  add_pytest(cli.${name} ${KITHOST_PYTHON} -p no:cacheprovider ${file})
  set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600)
endforeach()
if(KITHOST_SANITIZERS)  # It verifies every kit, each many times slower.
  set_tests_properties(cli.test_certified PROPERTIES TIMEOUT 1800)
endif()
