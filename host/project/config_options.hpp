#pragma once

#include <string>
#include <vector>

#include "manifest/manifest.hpp"

namespace kithost {

/// A value of a plugin's config that a menu can change.
struct ConfigOption {
  std::vector<std::string> path;
  std::string key;  ///< The path, with dots.
  /// {key, type, label, description, min, max, step, choices}, as docs/protocol.md has them.
  Value shown;

  /// Null when the config has no such value.
  [[nodiscard]] const Value& value_in(const Value& config) const;
  /// The merge patch that sets it.
  [[nodiscard]] Value patch_for(Value value) const;
};

/// The booleans, numbers and enumerations of the plugin's config schema, in the order written.
std::vector<ConfigOption> list_config_options(const Manifest& plugin);

}  // namespace kithost
