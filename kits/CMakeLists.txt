# Puts a kit's sample game where `kithost kit verify` looks for it, and builds that game's own kits.
function(stage_sample_game target folder stage)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder}
    ${folder}/tests/game/* ${folder}/tests/saves/*)
  list(FILTER files EXCLUDE REGEX "^tests/game/(kits|saved)/")
  foreach(file IN LISTS files)
    configure_file(${folder}/${file} ${stage}/${file} COPYONLY)
  endforeach()

  file(GLOB manifests CONFIGURE_DEPENDS ${folder}/tests/game/kits/*/kit.yaml)
  foreach(manifest IN LISTS manifests)
    get_filename_component(own ${manifest} DIRECTORY)
    get_filename_component(id ${own} NAME)
    file(GLOB sources CONFIGURE_DEPENDS ${own}/*.cpp ${own}/*.c)
    kithost_add_kit(${target}_${id} SOURCES ${sources} FOLDER ${own} LIBRARY ${id}
      STAGE ${stage}/tests/game/kits/${id})
    add_dependencies(${target} ${target}_${id})
  endforeach()
endfunction()

# Each folder with a kit.yaml is a bundled kit, built as anyone's would be. Its library is named
# after it, with "_" for ".".
file(GLOB manifests CONFIGURE_DEPENDS */kit.yaml)
foreach(manifest IN LISTS manifests)
  get_filename_component(folder ${manifest} DIRECTORY)
  get_filename_component(id ${folder} NAME)
  string(REPLACE "." "_" library ${id})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/src/*.cpp ${folder}/src/*.c)
  file(GLOB importer CONFIGURE_DEPENDS ${folder}/importer/*.cpp ${folder}/importer/*.c)
  kithost_add_kit(kit_${library} SOURCES ${sources} IMPORTER_SOURCES ${importer}
    FOLDER ${folder} LIBRARY ${library}
    STAGE ${KITHOST_BUNDLED_KITS_DIR}/${id})
  # Most of a small source's time goes on the headers, which a batch reads once.
  set_target_properties(kit_${library} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
  include(${folder}/kit.cmake OPTIONAL)  # For an importer that links libraries.
  stage_sample_game(kit_${library} ${folder} ${KITHOST_BUNDLED_KITS_DIR}/${id})
  set_property(GLOBAL APPEND PROPERTY KITHOST_BUNDLED_KIT_TARGETS kit_${library})
endforeach()

get_property(targets GLOBAL PROPERTY KITHOST_BUNDLED_KIT_TARGETS)
add_custom_target(bundled_kits DEPENDS ${targets})
