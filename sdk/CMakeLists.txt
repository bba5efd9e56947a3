include(cmake/KithostKit.cmake)
kithost_define_sdk(${PROJECT_SOURCE_DIR}/abi ${CMAKE_CURRENT_SOURCE_DIR}/cpp ${PROJECT_SOURCE_DIR}/kits)
if(NOT KITHOST_HOST)
  return()
endif()

# The package twice over: for this build, as in `cmake -DKithost_ROOT=<this build>`, and for a prefix.
function(write_package config pc module abi cpp testing embed)
  list(JOIN KITHOST_EXACT_MATH_FLAGS " " exact_math)
  configure_file(cmake/KithostConfig.cmake.in ${config}/KithostConfig.cmake @ONLY)
  configure_file(cmake/kithost.pc.in ${pc}/kithost.pc @ONLY)
  foreach(name embed player)
    string(REPLACE kithost-embed kithost library kithost-${name})
    configure_file(cmake/kithost-embed.pc.in ${pc}/kithost-${name}.pc @ONLY)
  endforeach()
endfunction()
set(package ${PROJECT_BINARY_DIR}/lib/cmake/Kithost)
write_package(${package} ${PROJECT_BINARY_DIR}/lib/pkgconfig ${CMAKE_CURRENT_SOURCE_DIR}/cmake
  ${PROJECT_SOURCE_DIR}/abi ${CMAKE_CURRENT_SOURCE_DIR}/cpp ${CMAKE_CURRENT_SOURCE_DIR}/testing/include
  ${PROJECT_SOURCE_DIR}/host/embed/include)
write_package(installed installed [[${prefix}/lib/cmake/Kithost]]
  [[${prefix}/include]] [[${prefix}/include]] [[${prefix}/include]] [[${prefix}/include]])

include(CMakePackageConfigHelpers)
write_basic_package_version_file(${package}/KithostConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)  # A kit for the web has 32-bit pointers.
