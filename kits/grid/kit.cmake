# Debian's archives are position independent, so the importer needs none of these where it is
# installed. The kit's own library links none of them.
foreach(name expat z zstd)
  find_library(KITHOST_GRID_LIB_${name} NAMES lib${name}.a ${name} REQUIRED)
  target_link_libraries(kit_grid_importer PRIVATE ${KITHOST_GRID_LIB_${name}})
endforeach()
set_target_properties(kit_grid kit_grid_importer PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
