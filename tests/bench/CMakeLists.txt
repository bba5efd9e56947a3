find_package(benchmark QUIET)
find_package(box2d QUIET)
find_package(EnTT QUIET)
if(NOT benchmark_FOUND OR NOT box2d_FOUND OR NOT EnTT_FOUND)
  message(STATUS "No kithost-bench: it needs Google Benchmark, Box2D and EnTT (see EnTT_ROOT)")
  return()
endif()

# EnTT may share its prefix with other builds of our libraries, so only its own folder is shown.
get_target_property(entt_includes EnTT::EnTT INTERFACE_INCLUDE_DIRECTORIES)
list(GET entt_includes 0 entt_include)
set(peer_headers ${CMAKE_CURRENT_BINARY_DIR}/peers)
file(MAKE_DIRECTORY ${peer_headers})
file(CREATE_LINK ${entt_include}/entt ${peer_headers}/entt SYMBOLIC)

# Each NAME_rows.cpp defines `std::vector<Row> NAME_rows()`. A NAME_rows.cmake gives it libraries.
file(GLOB families CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_rows.cpp)
list(REMOVE_ITEM families python_rows.cpp)
add_executable(kithost-bench EXCLUDE_FROM_ALL main.cpp measure.cpp peers.cpp ${families})
target_include_directories(kithost-bench SYSTEM PRIVATE ${peer_headers})
target_compile_options(kithost-bench PRIVATE ${KITHOST_EXACT_MATH_FLAGS})
target_link_libraries(kithost-bench PRIVATE
  kithost_authoring kithost_gateway benchmark::benchmark fmt::fmt)
target_compile_definitions(kithost-bench PRIVATE
  KITHOST_BENCH_DIR="${CMAKE_CURRENT_BINARY_DIR}"
  KITHOST_BENCH_GAMES="${CMAKE_CURRENT_SOURCE_DIR}/games"
  KITHOST_BUNDLED_KITS_DIR="${KITHOST_BUNDLED_KITS_DIR}"
  KITHOST_TEST_KITS_DIR="${KITHOST_TEST_KITS_DIR}")
add_dependencies(kithost-bench bundled_kits fixture_play_fleet)

if(TARGET kithost_python)
  get_target_property(Python3_EXECUTABLE kithost_python KITHOST_INTERPRETER)
  find_package(Python3 QUIET COMPONENTS Interpreter Development.Embed)
  set(PYBIND11_NOPYTHON ON)
  find_package(pybind11 CONFIG QUIET)
endif()
if(TARGET Python3::Python)
  target_sources(kithost-bench PRIVATE python_rows.cpp)
  target_link_libraries(kithost-bench PRIVATE Python3::Python pybind11::pybind11_headers)
  add_dependencies(kithost-bench kithost_python)
  list(APPEND families python_rows.cpp)
  set_property(SOURCE python_rows.cpp PROPERTY COMPILE_DEFINITIONS
    KITHOST_INTERPRETER="${Python3_EXECUTABLE}"
    KITHOST_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KITHOST_BINARY_DIR="${PROJECT_BINARY_DIR}")
endif()

list(TRANSFORM families REPLACE "\\.cpp$" "")
list(JOIN families "(), " declared)
list(JOIN families ", " listed)
set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS
  "KITHOST_DECLARE_FAMILIES=${declared}()" "KITHOST_FAMILIES=${listed}")

# Builds the kit bench.<name> from kits/<folder>/. Its manifest may use CMake's @variables@.
function(add_bench_kit name folder)
  set(stage ${CMAKE_CURRENT_BINARY_DIR}/kits/bench.${name})
  configure_file(kits/${folder}/kit.yaml.in ${stage}/kit.yaml @ONLY)
  kithost_add_kit(bench_${name} SOURCES kits/${folder}/${folder}.cpp FOLDER ${stage} STAGE ${stage})
  target_include_directories(bench_${name} PRIVATE .)
  set_target_properties(bench_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(kithost-bench bench_${name})
endfunction()

# Writes a game of these kits, for `start(name)`.
function(add_bench_game name)
  list(JOIN ARGN ": {}, " kits)
  file(CONFIGURE OUTPUT games/${name}/game.yaml
    CONTENT "id: ${name}\nversion: 1.0.0\nkits: {${kits}: {}}\n")
endfunction()

add_bench_kit(store store)
add_bench_game(store bench.store)

# A kit listens to an event once, so eight subscribers are eight kits.
add_bench_kit(events events)
set(listeners)
foreach(number RANGE 1 8)
  add_bench_kit(listener${number} listener)
  target_compile_definitions(bench_listener${number} PRIVATE LISTENER=bench_listener${number})
  list(APPEND listeners bench.listener${number})
endforeach()
add_bench_game(one-listener bench.listener1)
add_bench_game(eight-listeners ${listeners})

set(systems)
foreach(tens RANGE 9)
  foreach(units RANGE 9)
    string(APPEND systems "\n  system${tens}${units}: {phase: update, summary: Counts its runs.}")
  endforeach()
endforeach()
add_bench_kit(systems systems)
add_bench_game(systems bench.systems)

foreach(family IN LISTS families)
  include(${family}.cmake OPTIONAL)
endforeach()
