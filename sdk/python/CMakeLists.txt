# The python3 on PATH is often not the one that has the system's NumPy and pytest.
if(NOT Python3_EXECUTABLE AND Python_EXECUTABLE)
  set(Python3_EXECUTABLE ${Python_EXECUTABLE})
elseif(NOT Python3_EXECUTABLE AND EXISTS /usr/bin/python3)
  set(Python3_EXECUTABLE /usr/bin/python3)
endif()
find_package(Python3 3.11 QUIET COMPONENTS Interpreter Development.Module)
set(PYBIND11_NOPYTHON ON)
find_package(pybind11 2.10 CONFIG QUIET)
if(NOT Python3_FOUND OR NOT pybind11_FOUND)
  message(WARNING "No Python package: it needs Python 3.11 or later, its headers and pybind11")
  return()
endif()

set(package ${PROJECT_BINARY_DIR}/python/kithost)
Python3_add_library(kithost_python MODULE WITH_SOABI
  native/batch.cpp native/guard.cpp native/module.cpp native/values.cpp)
target_link_libraries(kithost_python PRIVATE kithost_render pybind11::pybind11_headers)
# So that the host calls its own copies of standard templates directly, as it does in a program.
target_link_options(kithost_python PRIVATE LINKER:--exclude-libs,ALL)
add_dependencies(kithost_python bundled_kits)
set_target_properties(kithost_python PROPERTIES
  OUTPUT_NAME _native
  LIBRARY_OUTPUT_DIRECTORY ${package}
  KITHOST_INTERPRETER ${Python3_EXECUTABLE}
  KITHOST_PYTHON_VERSION ${Python3_VERSION_MAJOR}.${Python3_VERSION_MINOR})

# Links, so that an edit to the Python needs no build. A wheel has copies in the same places.
file(MAKE_DIRECTORY ${package})
file(GLOB links ${package}/*)
foreach(link IN LISTS links)
  if(IS_SYMLINK ${link} AND NOT EXISTS ${link})
    file(REMOVE ${link})
  endif()
endforeach()
file(GLOB sources CONFIGURE_DEPENDS kithost/*.py kithost/*.pyi kithost/py.typed)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()
foreach(name kits plugins)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/kithost/${name})
  file(CREATE_LINK ../../lib/kithost/${name} ${package}/${name} SYMBOLIC)
endforeach()
