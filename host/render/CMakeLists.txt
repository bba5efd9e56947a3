kithost_add_layer(render USES editing image view SOURCES
  camera.cpp
  canvas.cpp
  colors.cpp
  layers.cpp
  level.cpp
  overlays.cpp
  pictures.cpp
  renderer.cpp
  sprites.cpp
  things.cpp)
