// Turns each Tiled map into a map document with `layers`.

#include <kithost/sdk/importer.hpp>

#include "tiled_map.hpp"

namespace kits::grid {
namespace {

void check_source(const kh::Game& game, const kh::Node& source) {
  for (const auto& [key, value] : source.members()) {
    if (key.as_text() == "file" || key.as_text() == "id") continue;
    game.error(key, kh::codes::not_allowed,
               kh::format("a map with a `file` cannot have {}", in_quotes(key.as_text())),
               "say it in Tiled instead");
  }
}

void import_maps(const kh::Importer& importer) {
  Allowance allowance(importer);
  TiledLibrary library(importer, allowance);
  while (const auto map = importer.next()) {
    check_source(importer, map->source);
    try {
      importer.finish(import_tiled_map(library, map->source["file"]));
    } catch (const Unreadable&) {
      continue;  // It has been reported, and the other maps may have faults of their own.
    }
  }
}

}  // namespace
}  // namespace kits::grid

KITHOST_IMPORTER("grid", kits::grid::import_maps)
