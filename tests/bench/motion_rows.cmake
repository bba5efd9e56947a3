target_link_libraries(kithost-bench PRIVATE box2d::box2d)
# The library's own b2_version is out of date in 2.4.1.
set_property(SOURCE peers.cpp PROPERTY COMPILE_DEFINITIONS KITHOST_BOX2D_VERSION="${box2d_VERSION}")
