#pragma once

#include <deque>

#include "tiled_element.hpp"
#include "tiled_values.hpp"

namespace kits::grid {

/// An image as a view finds it.
struct Picture {
  std::string path;  ///< From content/assets/, unless it is absolute.
  kh::Node place;
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::string transparent;
};

struct Tileset {
  /// A tile about which the tileset says more than where it lies.
  struct Entry {
    kh::Node class_name;
    Properties properties;
    Traits traits;
    std::optional<Picture> picture;
    std::vector<std::int32_t> crop;
    std::vector<std::pair<std::uint32_t, std::int32_t>> frames;  ///< Ids and milliseconds.
    std::optional<Element> collision;
    kh::Node place;
  };

  std::optional<Picture> sheet;  ///< None in a collection of images.
  std::int32_t tile_width = 0;
  std::int32_t tile_height = 0;
  std::int32_t margin = 0;
  std::int32_t spacing = 0;
  std::int64_t columns = 0;  ///< Zero when only the image itself can tell.
  std::int64_t count = 0;
  std::int32_t offset_x = 0;
  std::int32_t offset_y = 0;
  bool fit = false;
  bool keep_aspect = false;
  double anchor_x = 0;  ///< The part of a tile object's size that lies before its position.
  double anchor_y = 1;
  Properties properties;
  Traits traits;
  std::map<std::uint32_t, Entry> entries;

  [[nodiscard]] bool has(std::uint32_t id) const {
    return sheet ? id < count : entries.contains(id);
  }
  [[nodiscard]] const Entry* entry(std::uint32_t id) const {
    const auto found = entries.find(id);
    return found != entries.end() ? &found->second : nullptr;
  }
  [[nodiscard]] std::vector<std::int32_t> crop(std::uint32_t id) const;
};

struct TileSource {
  const Tileset* tileset = nullptr;  ///< Null for no tile, or one whose tileset has a fault.
  std::uint32_t id = 0;
};

/// The tilesets of one map or template, by their first global tile ids.
class TilesetIndex {
 public:
  void add(std::uint32_t first, const Tileset* tileset) { by_first_[first] = tileset; }
  [[nodiscard]] const auto& all() const { return by_first_; }
  /// Nothing when no tileset has it. The id may carry flips.
  [[nodiscard]] std::optional<TileSource> find(std::uint32_t gid) const;

  static constexpr std::uint32_t id_bits = 0x0FFF'FFFF;
  /// As `get_map` gives them.
  static constexpr std::uint8_t flips_of(std::uint32_t gid) {
    return static_cast<std::uint8_t>((gid >> 31U & 1U) | (gid >> 29U & 2U) | (gid >> 27U & 4U));
  }

 private:
  std::map<std::uint32_t, const Tileset*> by_first_;
};

/// An object as Tiled has it, in pixels, with what its template gives.
struct TiledObject {
  kh::Node name;
  kh::Node class_name;
  Outline outline;
  double width = 0;
  double height = 0;
  double rotation = 0;
  double opacity = 1;
  bool visible = true;
  TileSource tile;
  std::uint8_t flip = 0;
  Properties properties;
};

/// The Tiled files of a game, each read and reported once, however many maps use it.
class TiledLibrary {
 public:
  TiledLibrary(const kh::Game& compiling, Allowance& limits) : game(compiling), allowance(limits) {}

  /// The file's root, which must have this tag. Throws `Unreadable`.
  Element open(const kh::Node& path, std::string_view tag);
  /// Those of a map or a template.
  TilesetIndex tilesets(const std::vector<Element>& references);
  TiledObject object(const Element& element, const TilesetIndex& index);
  [[nodiscard]] std::optional<Picture> picture(const Element& owner) const;

  const kh::Game& game;
  Allowance& allowance;

 private:
  const Tileset* tileset(const Element& reference);
  Tileset read_tileset(const Element& element);
  Tileset::Entry read_entry(const Element& tile);
  const TiledObject& object_template(const Element& user);
  void lay_over(TiledObject& object, const Element& element, const TilesetIndex& index);

  std::map<std::string_view, TiledFile> files_;
  std::deque<Tileset> tilesets_;
  std::map<std::string_view, const Tileset*> external_tilesets_;
  std::map<std::string_view, TiledObject> templates_;
};

}  // namespace kits::grid
