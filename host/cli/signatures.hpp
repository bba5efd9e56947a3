#pragma once

#include <string>
#include <vector>

#include "manifest/manifest.hpp"

/// What a manifest declares, in words for people.
namespace kithost::cli {

/// Such as `open(door: entity) -> bool`.
std::string signature(const Declaration& declaration);
/// Such as `  [query]  [player]`.
std::string marks_of(const Declaration& declaration);
std::string_view heading_of(kh_kind kind);

struct ConfigKey {
  std::string signature;
  std::string_view description;
};
std::vector<ConfigKey> config_keys(const Manifest& kit);

/// What it requires, listens to, handles and lets plugins change, a line each.
std::vector<std::string> relations_of(const Manifest& kit);

}  // namespace kithost::cli
