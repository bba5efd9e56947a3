#pragma once

#include <optional>
#include <string_view>

#include "manifest/manifest.hpp"

/// The rules for ids, versions and ranges that kit.yaml and game.yaml share.
namespace kithost {

/// Letters, digits, "_", "-" and any of `extra`, starting with a letter. Reports any other name.
bool check_name(std::string_view name, std::string_view what, std::string_view extra,
                const Location& location, Diagnostics& diagnostics);

std::optional<Version> read_version(const Value& value, Diagnostics& diagnostics);

/// A null range is "*".
std::optional<Dependency> read_dependency(const Member& entry, const Value& range,
                                          Diagnostics& diagnostics);

/// Whether a fault of some document is at this place in that document.
inline bool is_at(const Diagnostic& fault, const Location& location) {
  return location.line == fault.location.line && location.column == fault.location.column;
}

}  // namespace kithost
