# The web player, and the project's own kits for it. `./dev web` configures this with emcmake,
# against the native build, which has the generator and receives the results.
cmake_minimum_required(VERSION 3.25)
project(KithostWeb LANGUAGES C CXX)

set(KITHOST_NATIVE_BUILD "" CACHE PATH "The native build's folder")
option(KITHOST_WERROR "Treat warnings as errors" OFF)
get_filename_component(root ../.. ABSOLUTE)
set(stage ${KITHOST_NATIVE_BUILD}/lib/kithost)
find_package(Kithost REQUIRED PATHS ${KITHOST_NATIVE_BUILD} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
# Players wait for each byte, so only the code that every tick runs through is built for speed.
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG")
find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
endif()

# A size is 64 bits in the ABI and 32 here, so none may be narrowed without a check.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Werror=shorten-64-to-32
  $<$<BOOL:${KITHOST_WERROR}>:-Werror>)

# Compiling it is the test.
add_library(abi_layout OBJECT ${root}/tests/abi/layout.c)
target_link_libraries(abi_layout PRIVATE Kithost::abi)
target_include_directories(abi_layout PRIVATE ${root}/host/embed/include)

include(kits.cmake)
include(player.cmake)

# Builds for speed those sources of a target whose paths match `hot`, as a batch of their own.
function(build_for_speed target hot)
  get_target_property(sources ${target} SOURCES)
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(output ${target} BINARY_DIR)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    get_filename_component(source ${source} ABSOLUTE BASE_DIR ${folder})
    set(group cold)
    if(source MATCHES "(${hot})\\.cpp$")
      set(group hot)
    endif()
    set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${output}/CMakeFiles/${target}.dir/Unity/unity_hot_cxx.cxx
    TARGET_DIRECTORY ${target} PROPERTIES COMPILE_OPTIONS -O2)
endfunction()

build_for_speed(kithost_runtime "/(bus|calls|event_queue|boundary|(bus|store|world)_interfaces|\
scene_interface|paths|runtime|scenes|schedule|selection|structure|world)")
build_for_speed(kit_game_engine "/(arithmetic|dispatcher|engine|evaluation|execution|functions|\
neighbours|scripting|selection|signature|space|sweep|values|zones)")
build_for_speed(kit_grid "/(grid|occupants|terrain|walls)")
build_for_speed(kit_behavior "/src/behavior")
build_for_speed(kit_routing "/(planner|routing|search|walks)")
foreach(target kithost_store kit_logistics kit_motion kit_movement kit_world_racetrack)
  target_compile_options(${target} PRIVATE -O2)
endforeach()
