#pragma once

#include "tile_map.hpp"

namespace kits::grid {

/// The game's maps, and which scene has which.
class Atlas {
 public:
  static Atlas compile(const kh::Game& game);

  [[nodiscard]] MapsOfSceneResult maps_of_scene(const MapsOfScene& args) const;

  /// Warns once of each image that is too small for a tile. `sizes` has [width, height] by asset.
  [[nodiscard]] bool check_crops(const kh::World& world, const kh::Node& sizes) const;

  /// Null when the scene has none.
  [[nodiscard]] const TileMap* map_of(kh::Name scene) const;
  /// Those that the game describes, or else "main".
  [[nodiscard]] const std::vector<kh::Name>& scenes() const { return scenes_; }

 private:
  std::map<kh::Name, TileMap> maps_;
  std::map<kh::Name, kh::Name> chosen_;  ///< For the scenes that name their map.
  std::vector<kh::Name> scenes_;
};

}  // namespace kits::grid
