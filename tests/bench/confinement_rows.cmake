add_dependencies(kithost-bench kithost)
set_property(SOURCE confinement_rows.cpp PROPERTY COMPILE_DEFINITIONS
  KITHOST_COMMAND="$<TARGET_FILE:kithost>" KITHOST_VALLEY="${PROJECT_SOURCE_DIR}/games/valley")
