#pragma once

#include <vector>

#include "manifest/manifest.hpp"

namespace kithost {

/// `Schema::referred_kinds` for every schema in a manifest.
inline std::vector<Reference> referred_kinds(const Manifest& kit) {
  std::vector<Reference> all;
  const auto add = [&](const Schema& schema) {
    for (Reference& reference : schema.referred_kinds()) all.push_back(std::move(reference));
  };
  add(kit.config);
  for (const Extension& extension : kit.extensions) add(extension.schema);
  for (const Declaration& declaration : kit.declarations) {
    add(declaration.schema);
    for (const Field& field : declaration.record->fields()) add(field.schema);
  }
  return all;
}

}  // namespace kithost
