# Builds each C or C++ kit that the project ships. Its module goes beside its native library.

function(add_web_kit folder stage)
  get_filename_component(id ${folder} NAME)
  string(REPLACE "." "_" library ${id})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/src/*.cpp ${folder}/src/*.c)
  if(sources)
    kithost_add_kit(kit_${library} SOURCES ${sources} FOLDER ${folder} LIBRARY ${library}
      KIT_PATHS ${root}/kits STAGE ${stage})
    set_target_properties(kit_${library} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
  endif()
endfunction()

file(GLOB manifests CONFIGURE_DEPENDS RELATIVE ${root}
  ${root}/kits/*/kit.yaml ${root}/plugins/*/kit.yaml ${root}/games/*/kits/*/kit.yaml)
foreach(manifest IN LISTS manifests)
  get_filename_component(folder ${manifest} DIRECTORY)
  if(folder MATCHES "^games/")
    add_web_kit(${root}/${folder} ${root}/${folder}/build-web)
  else()
    add_web_kit(${root}/${folder} ${stage}/${folder})
  endif()
endforeach()
