#pragma once

#include <string>
#include <vector>

#include "manifest/manifest.hpp"

/// A manifest's `shows`, which docs/drawing.md describes.
namespace kithost {

/// One part of a look's path: a key, or the field whose value is the key.
struct LookStep {
  std::string text;
  bool is_field = false;
};

/// The first is always a field. Empty when the text is malformed.
std::vector<LookStep> parse_look_path(std::string_view text);

/// Each field that a look reads, as "FIELD" or "COMPONENT.FIELD".
void list_look_fields(const Value& look, std::vector<Mention>& fields);

/// `name` must be a query of this kit that needs no argument, but for `scene` when `is_by_scene`.
void check_query(const Manifest& manifest, const Value& name, bool is_by_scene,
                 Diagnostics& diagnostics);

/// Reports what the schema cannot find.
void check_shows(const Manifest& manifest, Diagnostics& diagnostics);

}  // namespace kithost
