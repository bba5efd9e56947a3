#pragma once

#include <set>

#include "document.hpp"
#include "tiled_library.hpp"

namespace kits::grid {

/// Numbers the tiles that a map uses, out of all that its tilesets have.
class Palette {
 public:
  explicit Palette(TiledLibrary& library) : library_(library) {}

  TileNumber number_of(TileSource source);
  /// Adds the tiles that have a kind, which `set_tile` may lay though the map has none.
  void add_kinds(const TilesetIndex& index);
  /// The document's `tileset`. It comes last, since it adds the tiles that animations show.
  kh::Node finish();

 private:
  kh::Node describe(TileSource source);
  kh::Node describe_frames(const Tileset& tileset, const Tileset::Entry& entry);

  TiledLibrary& library_;
  std::map<const Tileset*, std::map<std::uint32_t, TileNumber>> numbers_;
  std::vector<TileSource> sources_;  ///< In the order of their numbers.
};

/// Adds an image's path, located where the file names it.
void add_image(const kh::Game& game, const Picture& picture, MapBuilder& owner);

}  // namespace kits::grid
