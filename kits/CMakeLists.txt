# Each folder with a kit.yaml is a bundled kit, built as anyone's would be. Its library is named
# after it, with "_" for ".".
file(GLOB manifests CONFIGURE_DEPENDS */kit.yaml)
foreach(manifest IN LISTS manifests)
  get_filename_component(folder ${manifest} DIRECTORY)
  get_filename_component(id ${folder} NAME)
  string(REPLACE "." "_" library ${id})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/src/*.cpp ${folder}/src/*.c)
  kithost_add_kit(kit_${library} SOURCES ${sources} FOLDER ${folder} LIBRARY ${library}
    STAGE ${KITHOST_BUNDLED_KITS_DIR}/${id})
  set_property(GLOBAL APPEND PROPERTY KITHOST_BUNDLED_KIT_TARGETS kit_${library})
endforeach()

get_property(targets GLOBAL PROPERTY KITHOST_BUNDLED_KIT_TARGETS)
add_custom_target(bundled_kits DEPENDS ${targets})
