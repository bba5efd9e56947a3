# Builds a kit for the web. docs/web-abi.md specifies the result.

# The web player is built with this version. `kithost pack --web` rejects kits built with any other.
set(KITHOST_EMSCRIPTEN_VERSION 4.0.9 CACHE INTERNAL "")
if(NOT EMSCRIPTEN_VERSION VERSION_EQUAL KITHOST_EMSCRIPTEN_VERSION)
  message(FATAL_ERROR "Kithost needs Emscripten ${KITHOST_EMSCRIPTEN_VERSION}, but this is "
    "${EMSCRIPTEN_VERSION}. `kithost docs web` says how to install it.")
endif()

# Every module's code is compiled with these.
set(KITHOST_WEB_FLAGS -fPIC -fwasm-exceptions CACHE INTERNAL "")

function(_kithost_ask_emscripten result setting)
  execute_process(COMMAND "${EMSCRIPTEN_ROOT_PATH}/em-config" ${setting}
    OUTPUT_VARIABLE value OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${value}" CACHE INTERNAL "")
endfunction()
_kithost_ask_emscripten(KITHOST_EMSCRIPTEN_CACHE CACHE)
_kithost_ask_emscripten(KITHOST_BINARYEN BINARYEN_ROOT)

# Emscripten's libraries rely on wasm-opt for inlining. Linking at -O2 would run wasm-opt with
# options that conda-forge's version is too old for, so modules link at -O1 and then run this
# command. Large functions are not merged, because a browser compiles each function on its first
# call.
set(KITHOST_WASM_OPT "${KITHOST_BINARYEN}/bin/wasm-opt" -O2 --strip-producers
  --one-caller-inline-max-function-size=100
  --enable-bulk-memory --enable-exception-handling --enable-multivalue --enable-mutable-globals
  --enable-nontrapping-float-to-int --enable-reference-types --enable-sign-ext CACHE INTERNAL "")

# Finds some of Emscripten's own libraries, which it builds when they are first needed.
function(_kithost_find_web_libraries result)
  set(files)
  foreach(name IN LISTS ARGN)
    set(file "${KITHOST_EMSCRIPTEN_CACHE}/sysroot/lib/wasm32-emscripten/pic/${name}.a")
    if(NOT EXISTS "${file}")
      message(NOTICE "Building Emscripten's ${name}. This is done once, and can take a minute.")
      execute_process(COMMAND "${EMSCRIPTEN_ROOT_PATH}/embuilder" --pic build ${name}
        COMMAND_ERROR_IS_FATAL ANY)
    endif()
    list(APPEND files "${file}")
  endforeach()
  set(${result} "${files}" PARENT_SCOPE)
endfunction()

# A kit statically links the parts of the C and C++ libraries that it uses. The web player therefore
# need not contain those libraries in full, and shares only a short list of functions with kits.
function(_kithost_add_web_module target)
  _kithost_find_web_libraries(libraries
    libc++-legacyexcept libc++abi-legacyexcept libunwind-legacyexcept libc libcompiler_rt-legacysjlj)
  add_executable(${target} ${ARGN})  # Emscripten's toolchain file allows no MODULE library.
  set_target_properties(${target} PROPERTIES SUFFIX .wasm)
  target_compile_options(${target} PRIVATE ${KITHOST_WEB_FLAGS})
  target_include_directories(${target} SYSTEM BEFORE PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/web")
  # With -sSIDE_MODULE, each call of a template in those libraries would go through JavaScript, so
  # that another module could replace it. This makes the same kind of module, with direct calls.
  target_link_options(${target} PRIVATE ${KITHOST_WEB_FLAGS} -O1 -sRELOCATABLE -nostdlib --no-entry
    --oformat=bare -Wno-experimental -sEXPORTED_FUNCTIONS=_kithost_kit
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB)  # So that it fits any memory that a player has.
  target_link_libraries(${target} PRIVATE ${libraries})
  if(NOT CMAKE_BUILD_TYPE STREQUAL Debug)
    target_link_options(${target} PRIVATE LINKER:--strip-debug)
    add_custom_command(TARGET ${target} POST_BUILD
      COMMAND ${KITHOST_WASM_OPT} $<TARGET_FILE:${target}> -o $<TARGET_FILE:${target}> VERBATIM)
  endif()
endfunction()

# Records the module's sources in the module, so that `kithost pack` can detect a stale build.
function(_kithost_add_stamp target folder generated)
  set(files "${folder}/kit.yaml")
  foreach(source IN LISTS ARGN)
    get_filename_component(source "${source}" ABSOLUTE)
    get_filename_component(beside "${source}" DIRECTORY)
    file(GLOB headers CONFIGURE_DEPENDS "${beside}/*.h" "${beside}/*.hpp")
    get_source_file_property(is_generated "${source}" GENERATED)
    if(NOT is_generated)
      list(APPEND files "${source}" ${headers})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES files)

  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  set(stamp "${generated}/stamp.cpp")
  if("C" IN_LIST languages)
    set(stamp "${generated}/stamp.c")
  endif()
  add_custom_command(OUTPUT "${stamp}"
    COMMAND "${CMAKE_COMMAND}" "-DTOOLCHAIN=emscripten ${EMSCRIPTEN_VERSION}" "-DFOLDER=${folder}"
      "-DFILES=${files}" "-DOUTPUT=${stamp}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/web/stamp.cmake"
    DEPENDS ${files}
    COMMENT "Noting the sources of ${target}"
    VERBATIM)
  target_sources(${target} PRIVATE "${stamp}")
  set_source_files_properties("${stamp}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
