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

set(environment
  PYTHONPATH=${PROJECT_BINARY_DIR}/python:${CMAKE_CURRENT_SOURCE_DIR}:${borrowed}
  PYTHONDONTWRITEBYTECODE=1
  KITHOST_BUILD_DIR=${PROJECT_BINARY_DIR})

function(add_python_test name file)
  add_pytest(${name} ${python} -c ${CMAKE_CURRENT_SOURCE_DIR}/pytest.ini ${file})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT "${environment}")
endfunction()

file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
  get_filename_component(name ${file} NAME_WE)
  string(REGEX REPLACE "^test_" "Python." name ${name})
  add_python_test(${name} ${file})
endforeach()

# A bundled kit's, game's or plugin's own tests, which need no compiler.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/kits/*/tests/test_*.py ${PROJECT_SOURCE_DIR}/games/*/tests/test_*.py
  ${PROJECT_SOURCE_DIR}/plugins/*/tests/test_*.py
  ${PROJECT_SOURCE_DIR}/games/*/kits/*/tests/test_*.py)
foreach(file IN LISTS files)
  string(REGEX REPLACE "^(.*)/(.*)/tests/test_(.*)\\.py$" "\\1.\\2.\\3" name ${file})
  add_python_test(${name} ${PROJECT_SOURCE_DIR}/${file})
endforeach()
