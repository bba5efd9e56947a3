#include "overlays.hpp"

#include <algorithm>

#include "simple_map.hpp"

namespace kits::grid {
namespace {

/// Reports the keys that belong to the other form of map.
void check_form(const kh::Game& game, const kh::Node& document, bool is_layered) {
  constexpr std::array<std::string_view, 6> of_rows = {"rows", "legend", "tiles",
                                                       "fill", "width",  "height"};
  constexpr std::array<std::string_view, 6> of_layers = {
      "tileset", "ground", "background", "origin", "renderOrder", "parallaxOrigin"};
  for (const auto& [key, value] : document.members()) {
    const std::string_view name = key.as_text();
    if (is_layered && std::ranges::count(of_rows, name) != 0) {
      game.error(key, codes::not_allowed,
                 kh::format("a map with `layers` cannot have {}", in_quotes(name)),
                 "change its layers instead; to replace a Tiled map whole, add `file: null`");
    } else if (!is_layered && std::ranges::count(of_layers, name) != 0) {
      game.error(key, codes::not_allowed,
                 kh::format("only a map with `layers` can have {}", in_quotes(name)));
    }
  }
}

std::string place_text(std::int64_t x, std::int64_t y) { return kh::format("[{}, {}]", x, y); }

/// As a designer would tell them apart. A layer with no name fits any of its type.
bool is_same_layer(const Layer& own, const Layer& laid) {
  return own.type == laid.type && own.type != names::image &&
         (laid.name.empty() || ascii_lower(own.name) == ascii_lower(laid.name));
}

class MapOverlayer {
 public:
  MapOverlayer(MapReading& reading, const kh::Node& document, TileMap& map)
      : reading_(reading), game_(reading.game), map_(map), painters_(map.layers.size()) {
    const std::vector<kh::Node> layers = document["layers"].items();
    for (std::size_t index = 0; index < layers.size(); ++index) {
      for (const kh::Node& cell : layers[index]["cells"].items()) note_patched_cell(index, cell);
    }
  }

  void lay(const kh::Node& overlay) {
    overlay_ = overlay;
    authors_.push_back(game_.author(overlay));
    if (const kh::Node inner = overlay["piece"]["overlays"]; inner.exists())
      game_.error(inner, codes::not_allowed, "a piece cannot have overlays of its own");
    const Point at = point_of(overlay["at"]);
    const std::size_t own_tiles = map_.tiles.size();
    const Beneath beneath{&map_, at, first_object_number()};
    TileMap piece = read_map(reading_, overlay["piece"], &beneath);
    map_.tiles = std::move(piece.tiles);
    map_.kinds.merge(piece.kinds);
    scale_tiles(piece, own_tiles);
    left_ = overlay["at"].at(0).as_integer() + piece.origin_x;
    top_ = overlay["at"].at(1).as_integer() + piece.origin_y;

    if (overlay["replace"].as_bool()) clear_under(piece);
    remove_namesakes(piece);
    lay_layers(piece);
    for (const auto list :
         {&TileMap::instances, &TileMap::entries, &TileMap::zones, &TileMap::assets}) {
      std::ranges::copy(piece.*list, std::back_inserter(map_.*list));
    }
  }

 private:
  /// An index into `authors_`, counted from 1. Zero is the map's own author.
  using Painter = std::uint32_t;

  void note_patched_cell(std::size_t layer, const kh::Node& cell) {
    const kh::Name author = game_.author(cell);
    const auto x = static_cast<std::int32_t>(cell["at"].at(0).as_integer());
    const auto y = static_cast<std::int32_t>(cell["at"].at(1).as_integer());
    if (!author || !map_.contains(x, y)) return;
    authors_.push_back(author);
    painters_[layer].resize(map_.area());
    painters_[layer][map_.cell(x, y)] = static_cast<Painter>(authors_.size());
  }

  /// Saves know an object by its number, so that must not depend on which other plugins there are.
  std::int64_t first_object_number() {
    const std::string name = (authors_.back() ? game_.text(authors_.back()) : "") + ":" +
                             std::string(overlay_["file"].as_text());
    constexpr std::uint64_t blocks = (1U << 21) - 1;  // With the 32 bits below, it fits a double.
    const std::uint64_t hash = game_.name(name + ":" + std::to_string(uses_[name]++)).hash();
    return static_cast<std::int64_t>((hash % blocks + 1) << 32U);
  }

  /// A piece that was drawn on another grid still fills its cells.
  void scale_tiles(const TileMap& piece, std::size_t first) {
    if (piece.cell_size() == map_.cell_size()) return;
    for (Tile& tile : std::span(map_.tiles).subspan(first))
      tile.fit = tile.fit || tile.picture_size({}) == piece.cell_size();
  }

  void clear_under(const TileMap& piece) {
    const std::int64_t right = std::min<std::int64_t>(left_ + piece.width, map_.width);
    const std::int64_t bottom = std::min<std::int64_t>(top_ + piece.height, map_.height);
    for (std::size_t layer = 0; layer < map_.layers.size(); ++layer) {
      if (map_.layers[layer].cells.empty()) continue;
      for (std::int64_t y = std::max<std::int64_t>(top_, 0); y < bottom; ++y) {
        for (std::int64_t x = std::max<std::int64_t>(left_, 0); x < right; ++x)
          paint(layer, static_cast<std::int32_t>(x), static_cast<std::int32_t>(y), 0, 0);
      }
    }
  }

  /// An instance, entry or zone of the piece takes the place of the map's that has its id.
  void remove_namesakes(const TileMap& piece) {
    for (const auto& [list, role] : {std::pair{&TileMap::instances, names::instance},
                                     {&TileMap::entries, names::entry},
                                     {&TileMap::zones, names::zone}}) {
      std::set<kh::Name> ids;
      for (const kh::Value& each : piece.*list) ids.insert(game_.node(each)["id"].as_name());
      ids.erase(kh::Name());
      if (ids.empty()) continue;
      std::erase_if(map_.*list, [&](const kh::Value& each) {
        const kh::Node id = game_.node(each)["id"];
        if (!ids.contains(id.as_name())) return false;
        if (is_new_conflict(game_.author(each)))
          warn_of_conflict(game_.author(each), kh::format("place {} on", in_quotes(id.as_text())));
        return true;
      });
      for (Layer& layer : map_.layers) {
        std::erase_if(layer.objects, [&, own = role](const Object& object) {
          return object.role == own && ids.contains(object.instance_id);
        });
      }
    }
  }

  /// From the top down, so that a new layer can go just beneath the one that lies above it.
  void lay_layers(TileMap& piece) {
    if (!piece.is_layered) piece.layers.front().name = overlay_["layer"].as_text();
    if (piece.is_layered && overlay_["layer"].exists()) {
      game_.error(overlay_["layer"], codes::not_allowed,
                  "a piece with layers cannot have a `layer`",
                  "give each of its layers the name of the map's layer that it changes");
    }
    std::vector<std::optional<std::size_t>> matches;
    for (const Layer& laid : piece.layers) {
      std::optional<std::size_t> match;
      for (std::size_t index = 0; index < map_.layers.size() && !match; ++index) {
        if (is_same_layer(map_.layers[index], laid) && std::ranges::count(matches, index) == 0)
          match = index;
      }
      matches.push_back(match);
    }
    std::size_t above = map_.layers.size();
    for (std::size_t index = piece.layers.size(); index-- > 0;) {
      Layer& laid = piece.layers[index];
      if (matches[index]) {
        above = *matches[index];
      } else {
        add_layer(laid, above);
        for (auto& match : matches) {
          if (match && *match >= above) ++*match;
        }
      }
      if (!laid.cells.empty()) lay_cells(piece, laid, above);
      std::ranges::move(laid.objects, std::back_inserter(map_.layers[above].objects));
    }
  }

  void add_layer(const Layer& laid, std::size_t index) {
    Layer layer = laid;
    layer.objects.clear();
    layer.flips.clear();
    if (layer.type == names::tiles) {
      reading_.allowance.spend_cells(map_.area(), overlay_);
      layer.cells.assign(map_.area(), 0);
    } else if (layer.type == names::image) {
      const Point at = point_of(overlay_["at"]);
      layer.offset_x += (at.x + map_.origin_x) * map_.tile_width;
      layer.offset_y += (at.y + map_.origin_y) * map_.tile_height;
    }
    const auto place = static_cast<std::ptrdiff_t>(index);
    map_.layers.insert(map_.layers.begin() + place, std::move(layer));
    painters_.emplace(painters_.begin() + place);
  }

  void lay_cells(const TileMap& piece, const Layer& laid, std::size_t layer) {
    std::map<TileNumber, TileNumber> flagged;
    for (std::int32_t y = 0; y < piece.height; ++y) {
      for (std::int32_t x = 0; x < piece.width; ++x) {
        const std::size_t cell = piece.cell(x, y);
        if (laid.cells[cell] == 0) continue;
        const std::int64_t to_x = left_ + x;
        const std::int64_t to_y = top_ + y;
        if (to_x < 0 || to_y < 0 || to_x >= map_.width || to_y >= map_.height) {
          return game_.error(overlay_["at"].exists() ? overlay_["at"] : overlay_, codes::wrong_size,
                             kh::format("this piece has a tile at {}, outside the map, which is {}",
                                        place_text(to_x, to_y), size_text(map_.width, map_.height)),
                             "`at` is in tiles; to make the map larger, patch its `size`");
        }
        const auto [number, is_new] = flagged.try_emplace(laid.cells[cell]);
        if (is_new) number->second = with_flags(number->first, laid, map_.layers[layer]);
        paint(layer, static_cast<std::int32_t>(to_x), static_cast<std::int32_t>(to_y),
              number->second, laid.flips.empty() ? 0 : laid.flips[cell]);
      }
    }
  }

  /// The flags that a piece's layer states go with its tiles into the map's layer.
  TileNumber with_flags(TileNumber number, const Layer& laid, const Layer& own) {
    const Traits stated = laid.traits;
    if ((stated.on | stated.off) == 0 ||
        (stated.on == own.traits.on && stated.off == own.traits.off))
      return number;
    Tile tile = map_.tile(number);
    tile.traits = stated.under(tile.traits);
    return map_.add(std::move(tile));
  }

  void paint(std::size_t index, std::int32_t x, std::int32_t y, TileNumber number,
             std::uint8_t flips) {
    Layer& layer = map_.layers[index];
    const std::size_t cell = map_.cell(x, y);
    layer.cells[cell] = number;
    if (flips != 0) layer.flips.resize(map_.area());
    if (!layer.flips.empty()) layer.flips[cell] = flips;
    painters_[index].resize(map_.area());
    const Painter earlier =
        std::exchange(painters_[index][cell], static_cast<Painter>(authors_.size()));
    if (earlier == 0 || !is_new_conflict(authors_[earlier - 1])) return;
    warn_of_conflict(authors_[earlier - 1], kh::format("paint {} in the layer {} of",
                                                       place_text(x, y), in_quotes(layer.name)));
  }

  /// Each overlay gets one warning for each plugin that it overrides.
  bool is_new_conflict(kh::Name rival) {
    return rival && authors_.back() && rival != authors_.back() &&
           conflicts_.emplace(authors_.size(), rival).second;
  }

  void warn_of_conflict(kh::Name rival, const std::string& deed) const {
    const std::string winner = game_.text(authors_.back());
    game_.warning(
        overlay_, codes::patch_conflict,
        game_.format("{} and {} both {} map/{}, and {} wins", rival, winner, deed, map_.id, winner),
        "of two overlays, that of the plugin which loads later wins");
  }

  MapReading& reading_;
  const kh::Game& game_;
  TileMap& map_;
  kh::Node overlay_;
  std::int64_t left_ = 0;  ///< Where the piece's first cell lies on the map.
  std::int64_t top_ = 0;
  std::vector<kh::Name> authors_;               ///< The last is that of `overlay_`.
  std::vector<std::vector<Painter>> painters_;  ///< By layer and cell. Empty until one is painted.
  std::set<std::pair<std::size_t, kh::Name>> conflicts_;
  std::map<std::string, int> uses_;  ///< Of each plugin's files.
};

}  // namespace

TileMap read_map(MapReading& reading, const kh::Node& document, const Beneath* beneath) {
  const kh::Game& game = reading.game;
  if (document["tiledversion"].exists()) {
    game.error(document, codes::misnamed_file,
               "this is Tiled's JSON, but is read as a map document",
               "end a map's name with .tmj, and a tileset's with .tsj");
    throw Unreadable();
  }
  if (!document.is_map()) throw Unreadable();  // The schema or the importer has said why.
  const bool is_layered = document["layers"].exists();
  check_form(game, document, is_layered);
  return is_layered ? read_layered_map(reading, document, beneath)
                    : read_simple_map(game, reading.allowance, document, beneath);
}

void lay_overlays(MapReading& reading, const kh::Node& document, TileMap& map) {
  const std::vector<kh::Node> overlays = document["overlays"].items();
  if (overlays.empty()) return;
  MapOverlayer overlayer(reading, document, map);
  for (const kh::Node& overlay : overlays) overlayer.lay(overlay);
}

}  // namespace kits::grid
