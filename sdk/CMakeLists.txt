include(cmake/KithostKit.cmake)
kithost_define_sdk(${PROJECT_SOURCE_DIR}/abi ${CMAKE_CURRENT_SOURCE_DIR}/cpp ${PROJECT_SOURCE_DIR}/kits)

# Lets a kit outside the tree use this build: `cmake -B build -DKithost_ROOT=<this build>`.
include(CMakePackageConfigHelpers)
set(package_dir ${PROJECT_BINARY_DIR}/lib/cmake/Kithost)
configure_file(cmake/KithostConfig.cmake.in ${package_dir}/KithostConfig.cmake @ONLY)
write_basic_package_version_file(${package_dir}/KithostConfigVersion.cmake
  COMPATIBILITY SameMajorVersion)
