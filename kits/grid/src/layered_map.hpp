#pragma once

#include <set>

#include "tile_map.hpp"

namespace kits::grid {

/// What the readers of one game's maps share.
struct MapReading {
  explicit MapReading(const kh::Game& compiling)
      : game(compiling),
        allowance(compiling),
        archetypes(compiling.documents_of("game.engine.archetype")),
        no_properties(compiling.make_map({})) {}

  /// Whether this is the first time that the subject comes up, so that it is reported once.
  bool is_news(std::string subject) { return reported.insert(std::move(subject)).second; }

  const kh::Game& game;
  Allowance allowance;
  kh::Node archetypes;
  kh::Node no_properties;
  std::set<std::string> reported;
};

/// Reads a map document with `layers`, which may have any shape that its schema has reported.
/// Throws `Unreadable`.
TileMap read_layered_map(MapReading& reading, const kh::Node& document, const Beneath* beneath);

}  // namespace kits::grid
