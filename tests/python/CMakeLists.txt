if(NOT TARGET kithost_python)
  return()
endif()
get_target_property(python kithost_python KITHOST_INTERPRETER)

# Debian has no Gymnasium. conda-forge's is pure Python, and is linked here by itself, so that the
# NumPy beside it shadows nothing.
set(borrowed ${CMAKE_CURRENT_BINARY_DIR}/borrowed)
file(REMOVE_RECURSE ${borrowed})
file(MAKE_DIRECTORY ${borrowed})
foreach(name gymnasium farama_notifications)
  file(GLOB found ${PROJECT_SOURCE_DIR}/.deps/conda/lib/python3.*/site-packages/${name})
  if(found)
    list(GET found -1 found)
    file(CREATE_LINK ${found} ${borrowed}/${name} SYMBOLIC)
  endif()
endforeach()

file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
  get_filename_component(name ${file} NAME_WE)
  string(REGEX REPLACE "^test_" "Python." name ${name})
  add_test(NAME ${name} COMMAND ${python} -m pytest -q -rs ${file})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT
    "PYTHONPATH=${PROJECT_BINARY_DIR}/python:${borrowed};KITHOST_BUILD_DIR=${PROJECT_BINARY_DIR}")
endforeach()
