# `cmake --install` and CPack. Every path in the result is relative, so a prefix can be moved.

set(share share/kithost)
set(python lib/python3/dist-packages)
set(runtime lib/kithost/runtime)

# A prefix or a packed game has the shared libraries that it needs in lib/kithost/runtime. Unlike
# the newer RUNPATH, an RPATH also serves the libraries that those need.
function(seek_runtime target way_to_lib)
  set_target_properties(${target} PROPERTIES
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON
    INSTALL_RPATH "$ORIGIN/${way_to_lib}/kithost/runtime")
  target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
endfunction()
seek_runtime(kithost ../lib)
seek_runtime(kithost-generate ../lib)
seek_runtime(libkithost .)
seek_runtime(kithost-testing .)
set_property(TARGET kithost-testing APPEND PROPERTY INSTALL_RPATH "$ORIGIN")  # For libkithost.

add_custom_target(products)  # All that is installed, without the tests.
add_dependencies(products kithost kithost-generate kithost-testing libkithost libkithost-player
  bundled_kits game_kits)

install(TARGETS kithost kithost-generate kithost-testing libkithost libkithost-player
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY ${KITHOST_BUNDLED_KITS_DIR} ${PROJECT_BINARY_DIR}/lib/kithost/plugins
  DESTINATION lib/kithost)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/kithost/web DESTINATION lib/kithost OPTIONAL)
configure_file(runtime.cmake.in runtime.cmake @ONLY)
install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/runtime.cmake)

# The SDK.
foreach(headers abi sdk/cpp sdk/testing/include host/embed/include)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/${headers}/kithost DESTINATION include)
endforeach()
set(package ${PROJECT_BINARY_DIR}/lib/cmake/Kithost)
install(FILES ${package}/KithostConfigVersion.cmake
  ${PROJECT_SOURCE_DIR}/sdk/cmake/KithostKit.cmake ${PROJECT_SOURCE_DIR}/sdk/cmake/kit.map
  ${PROJECT_SOURCE_DIR}/sdk/cmake/KithostWeb.cmake ${PROJECT_BINARY_DIR}/sdk/installed/KithostConfig.cmake
  DESTINATION lib/cmake/Kithost)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/sdk/cmake/web DESTINATION lib/cmake/Kithost)
install(FILES ${PROJECT_BINARY_DIR}/sdk/installed/kithost.pc
  ${PROJECT_BINARY_DIR}/sdk/installed/kithost-embed.pc
  ${PROJECT_BINARY_DIR}/sdk/installed/kithost-player.pc DESTINATION lib/pkgconfig)

# What `new`, `kit new`, `export` and `pack` copy from. The build tree has links in its place.
set(leavings REGEX "/(build|saved|target|__pycache__|\\.[a-z]*_cache)$" EXCLUDE)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${share})
foreach(part sdk/templates sdk/rust sdk/godot sdk/examples LICENSE)
  get_filename_component(name ${part} NAME)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${part} ${PROJECT_BINARY_DIR}/${share}/${name} SYMBOLIC)
  if(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/${part})
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/${part} DESTINATION ${share} ${leavings})
  else()
    install(FILES ${PROJECT_SOURCE_DIR}/${part} DESTINATION ${share})
  endif()
endforeach()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/games ${PROJECT_BINARY_DIR}/${share}/games SYMBOLIC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/games DESTINATION ${share} ${leavings}
  REGEX "/games/(CMakeLists\\.txt|[^/]*/(kits/[^/]*/)?tests/[^/]*\\.py)$" EXCLUDE)

# The manual keeps the tree's layout, so that the links between its pages hold.
set(manual share/doc/kithost)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
  ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${manual})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${manual} RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${manual})
set(pages plugins/*.md kits/*/README.md plugins/*/README.md games/*/README.md games/*/screenshot.png
  games/*/kits/*/README.md
  # The sources that pages link to, as references and examples.
  abi/kithost/abi/*.h sdk/cpp/kithost/sdk/* sdk/testing/include/kithost/*.h sdk/rust/*.rs
  host/embed/include/kithost/*.h sdk/examples/*/*.c
  sdk/cmake/KithostKit.cmake host/web/kit_imports.txt kits/*/kit.yaml kits/*/src/*.c kits/*/tests/game/kits/*/kit.yaml)
list(TRANSFORM pages PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${pages})
foreach(page IN LISTS pages)
  get_filename_component(folder ${page} DIRECTORY)
  install(FILES ${PROJECT_SOURCE_DIR}/${page} DESTINATION ${manual}/${folder})
endforeach()

if(TARGET kithost_python)
  add_dependencies(products kithost_python)
  seek_runtime(kithost_python ../../..)
  install(TARGETS kithost_python LIBRARY DESTINATION ${python}/kithost)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/sdk/python/kithost DESTINATION ${python} ${leavings})
  foreach(name kits plugins)
    file(CREATE_LINK ../../../kithost/${name} ${CMAKE_CURRENT_BINARY_DIR}/${name} SYMBOLIC)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${python}/kithost)
  endforeach()
  # By this pytest finds the plugin, as it does in a wheel.
  set(about ${CMAKE_CURRENT_BINARY_DIR}/kithost-${PROJECT_VERSION}.dist-info)
  file(WRITE ${about}/METADATA "Metadata-Version: 2.1\nName: kithost\nVersion: ${PROJECT_VERSION}\n")
  file(WRITE ${about}/entry_points.txt "[pytest11]\nkithost.pytest_plugin = kithost.pytest_plugin\n")
  install(DIRECTORY ${about} DESTINATION ${python})

  # The module fits one version of Python.
  get_target_property(version kithost_python KITHOST_PYTHON_VERSION)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python${version}, python3-cloudpickle, python3-numpy")
endif()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME kithost)
set(CPACK_PACKAGE_FILE_NAME kithost-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Kithost project" CACHE STRING "The Debian package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "game host whose features are separately built kits")
set(CPACK_PACKAGE_DESCRIPTION
  "The kithost command, its kits and example games, the SDK for C, C++ and Rust,\nthe Python package and the manual.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, python3-pytest")
include(CPack)
