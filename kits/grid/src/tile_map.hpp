#pragma once

#include <map>
#include <string>
#include <vector>

#include "kit.hpp"
#include "limits.hpp"
#include "text.hpp"
#include "traits.hpp"

namespace kits::grid {

/// A place in `TileMap::tiles`, counted from 1. Zero is none.
using TileNumber = std::uint32_t;

struct Tile {
  kh::Name kind;
  Traits traits;
  std::string color;
  std::string image;
  std::string transparent;
  std::vector<std::int32_t> crop;
  std::int32_t offset_x = 0;
  std::int32_t offset_y = 0;
  bool fit = false;
  std::vector<GetMapResultTilesItemFramesItem> frames;
  kh::Node properties;
};

/// In tiles, from its top left corner.
struct Object {
  std::int64_t id = 0;
  std::string name;
  std::string type;
  kh::Name role = names::none;
  kh::Name shape = names::rectangle;
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
  double rotation = 0;
  bool visible = true;
  TileNumber tile = 0;
  std::uint8_t flip = 0;
  std::vector<double> points;
  std::string text;
  kh::Node properties;
};

/// With what its groups hand down.
struct Layer {
  std::string name;
  kh::Name type = names::tiles;
  bool visible = true;
  double opacity = 1;
  double offset_x = 0;
  double offset_y = 0;
  double parallax_x = 1;
  double parallax_y = 1;
  std::string tint;
  std::string image;
  bool repeat_x = false;
  bool repeat_y = false;
  Traits traits;
  kh::Node properties;
  std::vector<TileNumber> cells;
  std::vector<std::uint8_t> flips;
  std::vector<Object> objects;
};

/// A map as it was authored, in whatever format.
struct TileMap {
  kh::Name id;
  bool is_layered = false;  ///< Its document has `layers`.
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::int32_t tile_width = 16;
  std::int32_t tile_height = 16;
  std::int32_t origin_x = 0;
  std::int32_t origin_y = 0;
  std::string background;
  kh::Node properties;
  std::vector<Tile> tiles;
  std::map<kh::Name, TileNumber> kinds;
  std::vector<Layer> layers;
  std::vector<Traits> traits;  ///< Of each cell, through all layers.
  std::vector<Flags> flags;

  /// What it adds to each scene that has it, in the engine's shapes.
  std::vector<kh::Value> instances, entries, zones, assets;

  [[nodiscard]] std::size_t area() const { return static_cast<std::size_t>(width) * height; }
  [[nodiscard]] bool contains(std::int32_t x, std::int32_t y) const {
    return x >= 0 && y >= 0 && x < width && y < height;
  }
  [[nodiscard]] std::size_t cell(std::int32_t x, std::int32_t y) const {
    return static_cast<std::size_t>(y) * width + x;
  }
  [[nodiscard]] const Tile& tile(TileNumber number) const { return tiles[number - 1]; }
  [[nodiscard]] TileNumber tile_of_kind(kh::Name kind) const {
    const auto found = kinds.find(kind);
    return found != kinds.end() ? found->second : 0;
  }

  void read_tile_size(const kh::Node& size);
  /// The first tile of a kind stands for it.
  TileNumber add(Tile added);
  /// Works out `traits` and `flags`, once the layers are whole.
  void combine_layers(Traits ground);
};

/// A map's or a tile's width or height. Throws `Unreadable` for one that the schema has reported.
std::int32_t read_side(const kh::Node& number);
/// What the keys `walkable`, `water` and so on of a map state.
Traits stated_traits(const kh::Node& flags);

}  // namespace kits::grid
