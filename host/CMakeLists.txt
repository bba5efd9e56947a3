if(KITHOST_SANITIZERS)
  add_compile_options(-O1)  # Unoptimised, opening a game takes seconds, and the tests take hours.
endif()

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

# Full optimisation takes long, and pays only on a tick's path.
foreach(target kithost kithost_authoring kithost_editing kithost_mcp)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
foreach(layer saves session view embed gateway)
  target_compile_options(kithost_${layer} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()
