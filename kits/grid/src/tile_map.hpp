#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "kit.hpp"
#include "limits.hpp"
#include "point.hpp"
#include "text.hpp"
#include "traits.hpp"

namespace kits::grid {

/// A place in `TileMap::tiles`, counted from 1. Zero is none.
using TileNumber = std::uint32_t;

namespace flip {
inline constexpr std::uint8_t horizontal = 1;
inline constexpr std::uint8_t vertical = 2;
inline constexpr std::uint8_t diagonal = 4;
}  // namespace flip

/// A wall within a tile, in fractions of the tile's picture.
struct Shape {
  std::vector<Point> points;  ///< Clockwise, when it is closed.
  bool closed = true;
  std::optional<bool> one_way;  ///< By default as its tile.
};

struct Tile {
  kh::Name kind;
  Traits traits;
  std::string color;
  std::string image;
  std::string transparent;
  std::vector<std::int32_t> crop;
  std::int32_t index = 0;
  std::int32_t spacing = 0;
  std::int32_t offset_x = 0;
  std::int32_t offset_y = 0;
  bool fit = false;
  bool keep_aspect = false;
  std::optional<bool> one_way;  ///< By default as its layer.
  std::vector<Shape> collision;
  std::vector<GetMapResultTilesItemFramesItem> frames;
  kh::Node properties;
  kh::Node source;

  /// In pixels. Only a view knows the size of an image with no crop.
  [[nodiscard]] Point picture_size(Point fallback) const {
    if (crop.size() != 4 || crop[2] <= 0 || crop[3] <= 0) return fallback;
    return {static_cast<double>(crop[2]), static_cast<double>(crop[3])};
  }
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
  kh::Node text_style;
  kh::Node properties;
  double opacity = 1;
  double sort_y = 0;
  Point anchor;
  kh::Name instance_id;
  Point instance_at;
};

/// With what its groups hand down.
struct Layer {
  std::string name;
  kh::Name type = names::tiles;
  bool visible = true;
  double opacity = 1;
  double offset_x = 0;
  double offset_y = 0;
  std::int32_t shift_x = 0;  ///< The offset, to the nearest whole cell.
  std::int32_t shift_y = 0;
  double parallax_x = 1;
  double parallax_y = 1;
  std::string tint;
  kh::Name blend;
  kh::Name draw_order;
  std::string image;
  std::string transparent;
  bool repeat_x = false;
  bool repeat_y = false;
  bool one_way = false;
  Traits traits;
  kh::Node properties;
  std::vector<TileNumber> cells;
  std::vector<std::uint8_t> flips;
  std::vector<Object> objects;

  /// Such a layer is a backdrop: its picture does not stay where its tiles are.
  [[nodiscard]] bool has_parallax() const { return parallax_x != 1 || parallax_y != 1; }
};

/// An object that is only scenery, and whose tile has collision shapes.
struct WallObject {
  std::size_t layer = 0;
  std::size_t object = 0;
  Bounds bounds;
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
  kh::Name render_order;
  Point parallax_origin;
  kh::Node properties;
  std::vector<Tile> tiles;
  std::map<kh::Name, TileNumber> kinds;
  std::map<std::string_view, TileNumber> legend;  ///< Of a map that is written in characters.
  std::vector<Layer> layers;
  Traits ground;
  std::int32_t largest_shift = 0;  ///< Of any layer of tiles, along either axis.
  std::int32_t wall_reach = 0;     ///< How many cells a collision shape may lie outside its own.
  std::vector<WallObject> wall_objects;  ///< By their top edges.
  double tallest_wall_object = 0;
  std::vector<Traits> traits;  ///< Of each cell, through all layers.
  std::vector<Flags> flags;

  /// What it adds to each scene that has it, in the engine's shapes.
  std::vector<kh::Value> instances, entries, zones, assets;
  std::set<kh::Name> entry_names;

  [[nodiscard]] std::size_t area() const { return static_cast<std::size_t>(width) * height; }
  /// In pixels.
  [[nodiscard]] Point cell_size() const {
    return {static_cast<double>(tile_width), static_cast<double>(tile_height)};
  }
  [[nodiscard]] bool contains(std::int32_t x, std::int32_t y) const {
    return x >= 0 && y >= 0 && x < width && y < height;
  }
  [[nodiscard]] std::size_t cell(std::int32_t x, std::int32_t y) const {
    return static_cast<std::size_t>(y) * width + x;
  }
  /// Which of a layer's cells lies at this tile of the map, once its offset has moved it.
  [[nodiscard]] std::optional<std::size_t> cell_of(const Layer& layer, std::int32_t x,
                                                   std::int32_t y) const {
    x -= layer.shift_x;
    y -= layer.shift_y;
    return !layer.cells.empty() && contains(x, y) ? std::optional(cell(x, y)) : std::nullopt;
  }
  [[nodiscard]] TileNumber tile_at(const Layer& layer, std::int32_t x, std::int32_t y) const {
    const std::optional<std::size_t> own = cell_of(layer, x, y);
    return own ? layer.cells[*own] : 0;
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
  void combine_layers();
};

/// The map that a piece is read for. The piece takes its `tiles`, and adds its own to them.
struct Beneath {
  TileMap* map = nullptr;
  Point at;                       ///< Where the piece goes, in tiles.
  std::int64_t first_number = 0;  ///< It is added to the number of each of the piece's objects.

  /// A piece with nothing in it yet.
  [[nodiscard]] TileMap begin_piece() const {
    return {.tile_width = map->tile_width,
            .tile_height = map->tile_height,
            .tiles = std::move(map->tiles)};
  }
};

/// A map's or a tile's width or height. Throws `Unreadable` for one that the schema has reported.
std::int32_t read_side(const kh::Node& number);
inline Point point_of(const kh::Node& pair) { return {pair.at(0).as_real(), pair.at(1).as_real()}; }
inline double real_or(const kh::Node& number, double fallback) {
  return number.is_number() ? number.as_real() : fallback;
}
inline kh::Node class_of(const kh::Node& object) {
  return object[object["class"].is_text() ? "class" : "tileClass"];
}
inline std::optional<bool> stated_bool(const kh::Node& value) {
  return value.is_bool() ? std::optional(value.as_bool()) : std::nullopt;
}
/// What the keys `walkable`, `water` and so on of a map state.
Traits stated_traits(const kh::Node& flags);

}  // namespace kits::grid
