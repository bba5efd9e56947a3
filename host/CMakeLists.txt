add_compile_options(${KITHOST_EXACT_MATH_FLAGS})
find_package(Threads REQUIRED)

include(layer.cmake)

# What the generator needs. A build of the SDK alone stops here, so kits do not wait for the rest.
foreach(folder documents platform manifest yaml generator)
  add_subdirectory(${folder})
endforeach()
if(NOT KITHOST_HOST)
  return()
endif()

foreach(folder store project runtime saves session view embed image authoring editing render viewport manual
    gateway gateway/mcp cli)
  add_subdirectory(${folder})
endforeach()
