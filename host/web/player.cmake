# libkithost-player as WebAssembly, in lib/kithost/web.

# Only these are taken from the machine's own headers, since its C library's must stay unseen.
set(headers ${CMAKE_CURRENT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(name boost fast_float fmt nlohmann utf8 utf8.h xxhash.h)
  find_path(header_${name} ${name} PATHS /usr/include /usr/local/include PATH_SUFFIXES utf8cpp
    REQUIRED NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  file(CREATE_LINK ${header_${name}}/${name} ${headers}/${name} SYMBOLIC)
endforeach()
foreach(name Boost::headers fmt::fmt-header-only nlohmann_json::nlohmann_json Threads::Threads)
  add_library(${name} INTERFACE IMPORTED)
endforeach()

add_library(player_options INTERFACE)
target_include_directories(player_options SYSTEM INTERFACE ${root}/sdk/cmake/web ${headers})
target_compile_definitions(player_options INTERFACE FMT_HEADER_ONLY KITHOST_WEB_PLAYER
  "FMT_STATIC_THOUSANDS_SEPARATOR=','")  # Or fmt would bring in every locale facet.
target_compile_options(player_options INTERFACE ${KITHOST_WEB_FLAGS} ${KITHOST_EXACT_MATH_FLAGS})
link_libraries(player_options)  # For each target from here on.

set(KITHOST_HOST ON)
include(../layer.cmake)
foreach(layer documents platform manifest store project runtime saves session view embed)
  add_subdirectory(../${layer} ${layer})
endforeach()

find_program(ESBUILD_PROGRAM esbuild REQUIRED)
set(out ${stage}/web)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS src/* ../viewport/src/*)
set(bundle ${ESBUILD_PROGRAM} --bundle --minify --target=es2022 --log-level=warning)
add_custom_command(OUTPUT ${out}/page.js ${out}/page.css worker.js
  COMMAND ${bundle} page=src/page/main.ts page=src/page/style.css --outdir=${out}
  COMMAND ${bundle} src/worker/main.ts --outfile=${CMAKE_CURRENT_BINARY_DIR}/worker.js
  DEPENDS ${scripts}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Bundling the page and the worker"
  VERBATIM)

# The player exports embed.h for the worker, and kit_imports.txt for kits.
set(header ${root}/host/embed/include/kithost/embed.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  ${header} kit_imports.txt ../viewport/src/index.html)
file(STRINGS ${header} exports REGEX "^[a-z_0-9]+ kithost_[a-z_]+\\(")
string(REGEX MATCHALL " kithost_[a-z_]+\\(" exports "${exports}")
list(TRANSFORM exports REPLACE "[ (]" "")
file(STRINGS kit_imports.txt imports REGEX "^[^#]")
list(JOIN imports "\n" lines)
file(CONFIGURE OUTPUT ${out}/kit-abi.txt CONTENT "emscripten ${EMSCRIPTEN_VERSION}\n${lines}\n")
list(FIND imports malloc first_function)  # The loader gives those before it.
list(SUBLIST imports ${first_function} -1 imports)
list(APPEND exports ${imports} note_running_kit)
list(TRANSFORM exports PREPEND _)
list(JOIN exports "," exports)

add_executable(kithost ../embed/without_tools.cpp charconv.cpp running_kit.c)
target_link_libraries(kithost PRIVATE kithost_embed)
set_target_properties(kithost PROPERTIES C_VISIBILITY_PRESET default CXX_VISIBILITY_PRESET default)
target_link_options(kithost PRIVATE ${KITHOST_WEB_FLAGS} -O1 --no-entry
  -sMAIN_MODULE=2 -sEXPORTED_FUNCTIONS=${exports}
  -sEXPORTED_RUNTIME_METHODS=addFunction,loadWebAssemblyModule,wasmMemory,wasmTable
  -sMODULARIZE -sEXPORT_NAME=createRuntime -sENVIRONMENT=worker -sFILESYSTEM=0 -sASSERTIONS=0
  -sINCOMING_MODULE_JS_API=wasmBinary -sDYNAMIC_EXECUTION=0
  -sSTACK_SIZE=8MB -sINITIAL_MEMORY=32MB -sALLOW_MEMORY_GROWTH)

add_custom_command(OUTPUT ${out}/kithost.wasm
  COMMAND ${KITHOST_WASM_OPT} kithost.wasm -o ${out}/kithost.wasm
  DEPENDS kithost
  COMMENT "Optimising the web player")
add_custom_command(OUTPUT ${out}/worker.js
  COMMAND ${CMAKE_COMMAND} -E cat kithost.js worker.js > both.js
  COMMAND ${ESBUILD_PROGRAM} both.js --minify --target=es2022 --log-level=warning
    --outfile=${out}/worker.js
  DEPENDS kithost worker.js
  COMMENT "Joining the worker to Emscripten's runtime")
add_custom_target(web_player ALL DEPENDS ${out}/kithost.wasm ${out}/worker.js ${out}/page.js)

# The game's part of the page is the desktop's.
file(READ ../viewport/src/index.html game)
string(REGEX MATCH "<main.*</main>" game "${game}")
configure_file(src/index.html ${out}/index.html @ONLY)
configure_file(../viewport/src/icon.svg ${out}/icon.svg COPYONLY)
include(licences.cmake)
