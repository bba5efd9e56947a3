#pragma once

#include <optional>

#include "project/project.hpp"

namespace kithost {

/// A document or a config, which may not exist.
struct Target {
  const Declaration* kind = nullptr;  ///< Null for a config.
  std::string id;

  /// "KIT.KIND/ID" or "config/KIT".
  [[nodiscard]] std::string text() const;
  /// As a user writes it, without the kit.
  [[nodiscard]] std::string shown() const;
  [[nodiscard]] const Value* find(const Project& project) const;
};

/// Reads "KIND/ID", where the kind's folder will do for KIND, or "config/KIT". `author` is the
/// plugin that wrote it, if one did. Nothing after a fault.
std::optional<Target> parse_target(const Catalog& catalog, std::string_view text,
                                   Diagnostics& faults, const Location& where = {},
                                   const Manifest* author = nullptr);

/// Whether an id fits a pattern, in which each `*` stands for any text.
bool fits_pattern(std::string_view pattern, std::string_view id);

void report_missing(const Project& project, const Target& target, Diagnostics& faults);

}  // namespace kithost
