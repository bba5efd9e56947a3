kithost_add_layer(editing USES authoring SOURCES
  asset_report.cpp
  content_edits.cpp
  game_edit.cpp
  image_checks.cpp
  image_files.cpp
  kit_config.cpp
  kit_edits.cpp
  match_items.cpp
  mirror.cpp
  new_file.cpp
  rearrange.cpp
  rewrite.cpp
  rollback.cpp
  scene_edits.cpp
  scene_report.cpp)
