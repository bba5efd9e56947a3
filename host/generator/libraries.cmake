# The libraries that reading a manifest takes. The host needs them installed. A build of the SDK
# alone fetches those that are not, so that a kit's author needs only a compiler.

include(FetchContent)

# kithost_fetch(<name> <repository> <tag> [<option to turn off>...])
function(kithost_fetch name repository tag)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
  foreach(option IN LISTS ARGN ITEMS BUILD_SHARED_LIBS BUILD_TESTING)
    set(${option} OFF)
  endforeach()
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON SYSTEM)
  FetchContent_MakeAvailable(${name})
endfunction()

if(KITHOST_HOST)
  set(need REQUIRED)
else()
  set(need QUIET)
endif()
find_package(fmt ${need})
find_package(nlohmann_json 3.11 ${need})
find_package(yaml-cpp ${need})
find_package(utf8cpp ${need})

if(NOT TARGET fmt::fmt)
  kithost_fetch(fmt https://github.com/fmtlib/fmt 9.1.0)
endif()
if(NOT TARGET nlohmann_json::nlohmann_json)
  kithost_fetch(nlohmann_json https://github.com/nlohmann/json v3.11.2)
endif()
if(NOT TARGET yaml-cpp AND NOT TARGET yaml-cpp::yaml-cpp)
  kithost_fetch(yaml_cpp https://github.com/jbeder/yaml-cpp yaml-cpp-0.7.0
    YAML_CPP_BUILD_TOOLS YAML_CPP_BUILD_CONTRIB)
endif()
if(NOT TARGET utf8cpp AND NOT TARGET utf8cpp::utf8cpp)
  kithost_fetch(utf8cpp https://github.com/nemtrif/utfcpp v3.2.3 UTF8_TESTS UTF8_SAMPLES UTF8_INSTALL)
endif()

# Each by whichever name its package or its own build gives it.
set(KITHOST_YAML_LIBRARY $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
set(KITHOST_UTF8_LIBRARY $<IF:$<TARGET_EXISTS:utf8cpp::utf8cpp>,utf8cpp::utf8cpp,utf8cpp>)
