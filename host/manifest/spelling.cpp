#include "manifest/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace kithost {
namespace {

constexpr std::size_t longest_name = 128;

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

}  // namespace

bool check_name(std::string_view name, std::string_view what, std::string_view extra,
                const Location& location, Diagnostics& diagnostics) {
  const auto is_allowed = [&](char c) {
    return is_letter(c) || (c >= '0' && c <= '9') || c == '_' || c == '-' ||
           extra.find(c) != std::string_view::npos;
  };
  if (!name.empty() && name.size() <= longest_name && is_letter(name.front()) &&
      name.back() != '.' && std::ranges::all_of(name, is_allowed)) {
    return true;
  }
  diagnostics.error("bad-name", location, fmt::format("{} cannot name {}", quoted(name), what),
                    fmt::format("start with a letter, then use up to {} letters, digits and any "
                                "of _-{}",
                                longest_name, extra));
  return false;
}

std::optional<Version> read_version(const Value& value, Diagnostics& diagnostics) {
  auto version = Version::parse(value.as_text());
  if (!version && (value.is_text() || value.is_number())) {
    diagnostics.error("bad-version", value.location,
                      fmt::format("{} is not a version", describe(value)),
                      "write three numbers, as in 1.0.0 or 2.1.0-beta.1");
  }
  return version;
}

std::optional<Dependency> read_dependency(const Member& entry, const Value& range,
                                          Diagnostics& diagnostics) {
  Dependency dependency{entry.key, {}, entry.key_location};
  if (range.is_null()) return dependency;
  if (!range.is_text() && !range.is_number()) return std::nullopt;  // The schema has refused it.
  if (range.kind() == Value::Kind::real) {
    diagnostics.error("bad-version", range.location, "a version range must be in quotes here",
                      "unquoted, 1.10 is the same number as 1.1");
    return std::nullopt;
  }
  const std::string text = range.is_text() ? std::string(range.as_text()) : to_json(range);
  auto parsed = VersionRange::parse(text);
  if (!parsed) {
    diagnostics.error("bad-version", range.location,
                      fmt::format("{} is not a version range", quoted(text)),
                      R"(write it as npm does, as in "^1.2", "~1.2.3" or ">=1.0 <3")");
    return std::nullopt;
  }
  dependency.range = std::move(*parsed);
  return dependency;
}

}  // namespace kithost
