# Several builds of one kit, which cannot lie on one search path. Tests install them by name.
function(add_farm build manifest)
  kithost_add_kit(save_farm_${build} SOURCES kits/farm.cpp FOLDER kits/${manifest}/save_farm
    LIBRARY save_farm STAGE ${PROJECT_BINARY_DIR}/test-kit-builds/farm-${build})
  target_compile_definitions(save_farm_${build} PRIVATE ${ARGN})
  target_compile_options(save_farm_${build} PRIVATE -O0 -g)
  add_dependencies(test_kits save_farm_${build})
endfunction()

add_farm(first v1 FARM_VERSION=10 FARM_GROWTH=1)
add_farm(rebuilt v1 FARM_VERSION=10 FARM_GROWTH=100)
add_farm(extended v1.1 FARM_VERSION=11 FARM_GROWTH=1)
add_farm(retyped v2 FARM_VERSION=20 FARM_GROWTH=1)
add_farm(migrating v2 FARM_VERSION=20 FARM_GROWTH=1 FARM_MIGRATES)

kithost_add_kit(save_farmhand SOURCES kits/farmhand.cpp FOLDER kits/v1/save_farmhand
  STAGE ${PROJECT_BINARY_DIR}/test-kit-builds/farmhand)
target_compile_options(save_farmhand PRIVATE -O0)
add_dependencies(test_kits save_farmhand)
