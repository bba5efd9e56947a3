# Beside the library, so that every bundle and site that has CLDR's data has its notice too.
configure_file(${folder}/LICENSE-CLDR ${KITHOST_BUNDLED_KITS_DIR}/${id}/LICENSE-CLDR COPYONLY)
