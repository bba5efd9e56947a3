add_library(kithost_mcp STATIC
  content_tools.cpp
  inbox.cpp
  journal.cpp
  kit_tools.cpp
  lines.cpp
  manual_tool.cpp
  map_tool.cpp
  pager.cpp
  picture_tools.cpp
  prompts.cpp
  resources.cpp
  scene_tool.cpp
  server.cpp
  state_tools.cpp
  time_tools.cpp
  toolbox.cpp
  verb_tools.cpp
  workbench.cpp)
target_link_libraries(kithost_mcp PUBLIC kithost_editing kithost_gateway
  PRIVATE kithost_manual kithost_render fmt::fmt)
set_target_properties(kithost_mcp PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 9)
