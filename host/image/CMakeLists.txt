pkg_check_modules(libpng REQUIRED IMPORTED_TARGET libpng>=1.6)
kithost_add_layer(image USES project SOURCES assets.cpp png.cpp)
target_link_libraries(kithost_image PRIVATE PkgConfig::libpng)
