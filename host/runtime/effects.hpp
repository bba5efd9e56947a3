#pragma once

#include <string>

#include "documents/value.hpp"

namespace kithost {

/// Something that a world wants done outside itself. The world only asks. A session acts on it, and
/// a replay or a rewind does not.
struct Effect {
  enum class Kind : std::uint8_t {
    save,
    load,
    new_game,
    write_settings,
    update_assets  ///< The scenes have changed, or one of them waits for its assets.
  };

  Kind kind = Kind::update_assets;
  std::string slot;
  std::string label;
  Value settings;  ///< The user's new choices. Null returns a setting to its default.
};

}  // namespace kithost
