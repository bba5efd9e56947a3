target_link_libraries(kithost-tests PRIVATE Kithost::embed)
add_dependencies(kithost-tests kithost)

# A C program on the player alone. tests/cli/test_bundles.py runs it.
add_executable(play-bundle play_bundle.c)
target_link_libraries(play-bundle PRIVATE Kithost::player)
set_target_properties(play-bundle PROPERTIES C_STANDARD 11 RUNTIME_OUTPUT_DIRECTORY .)

# Built here so that it is linted. tests/cli/test_installed.py builds and plays it as a user would.
find_package(SDL2 QUIET)
if(SDL2_FOUND)
  add_executable(sdl-example ${PROJECT_SOURCE_DIR}/sdk/examples/sdl/main.c)
  target_link_libraries(sdl-example PRIVATE Kithost::player SDL2::SDL2)
  set_target_properties(sdl-example PROPERTIES C_STANDARD 11 RUNTIME_OUTPUT_DIRECTORY .)
endif()
