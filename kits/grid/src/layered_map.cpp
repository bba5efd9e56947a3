#include "layered_map.hpp"

#include <algorithm>
#include <charconv>

#include "map_objects.hpp"
#include "shapes.hpp"

namespace kits::grid {
namespace {

std::uint8_t flips_in(std::string_view letters) {
  unsigned flips = 0;
  for (const char letter : letters) {
    if (const std::size_t bit = flip_letters.find(letter); bit != std::string_view::npos)
      flips |= 1U << bit;
  }
  return static_cast<std::uint8_t>(flips);
}

/// Equal cells side by side, as one word of a row gives them.
struct Run {
  TileNumber tile = 0;
  std::uint8_t flip = 0;
  std::uint32_t length = 1;
};

/// A word is a tile's number, then any flips, then "*COUNT" if it repeats.
std::optional<Run> parse_run(std::string_view word) {
  const auto take_number = [&](std::uint32_t& number) {
    const auto [end, fault] = std::from_chars(word.data(), word.data() + word.size(), number);
    word.remove_prefix(static_cast<std::size_t>(end - word.data()));
    return fault == std::errc();
  };
  Run run;
  if (!take_number(run.tile)) return std::nullopt;
  const std::string_view letters = word.substr(0, word.find_first_not_of(flip_letters));
  run.flip = flips_in(letters);
  word.remove_prefix(letters.size());
  if (word.starts_with('*')) {
    word.remove_prefix(1);
    if (!take_number(run.length) || run.length == 0) return std::nullopt;
  }
  return word.empty() ? std::optional(run) : std::nullopt;
}

std::int32_t int32_of(const kh::Node& number) {
  return static_cast<std::int32_t>(number.as_integer());
}

class LayeredMapReader {
 public:
  LayeredMapReader(MapReading& reading, const kh::Node& document, const Beneath* beneath)
      : reading_(reading),
        game_(reading.game),
        document_(document),
        beneath_(beneath),
        names_(reading, document, beneath != nullptr ? beneath->first_number : 0),
        map_(beneath != nullptr ? beneath->begin_piece() : TileMap()),
        tiles_before_(document["tileset"].exists() ? static_cast<TileNumber>(map_.tiles.size())
                                                   : 0) {}

  TileMap read() {
    read_header();
    use_named_images();
    for (const kh::Node& tile : document_["tileset"].items()) map_.add(read_tile(tile));
    for (const kh::Node& layer : document_["layers"].items())
      map_.layers.push_back(read_layer(layer));
    if (beneath_ == nullptr && std::ranges::count(map_.layers, names::tiles, &Layer::type) == 0)
      reading_.allowance.spend_cells(map_.area(), document_);
    map_.ground = stated_traits(document_["ground"]);
    return std::move(map_);
  }

 private:
  void read_header() {
    const kh::Node size = document_["size"];
    if (!size.exists() && beneath_ == nullptr) {
      game_.error(document_, codes::missing_key, "a map with `layers` needs a `size`",
                  "write it as `size: [20, 15]`");
    }
    map_.is_layered = true;
    const bool takes_size = !size.exists() && beneath_ != nullptr;
    map_.width = takes_size ? beneath_->map->width : read_side(size.at(0));
    map_.height = takes_size ? beneath_->map->height : read_side(size.at(1));
    map_.read_tile_size(document_["tileSize"]);
    map_.origin_x = int32_of(document_["origin"].at(0));
    map_.origin_y = int32_of(document_["origin"].at(1));
    map_.background = document_["background"].as_text();
    map_.render_order = document_["renderOrder"].as_name();
    map_.parallax_origin = point_of(document_["parallaxOrigin"]);
    map_.properties = names_.properties_of(document_);
  }

  /// An image's fault is reported at its first use, so the uses that are easiest to find go first.
  void use_named_images() {
    for (const kh::Node& tile : document_["tileset"].items()) {
      if (tile["kind"].exists()) use_image(tile["image"]);
    }
    for (const kh::Node& layer : document_["layers"].items()) use_image(layer["image"]);
  }

  Tile read_tile(const kh::Node& source) {
    Tile tile{.kind = source["kind"].as_name(),
              .traits = stated_traits(source["flags"]),
              .color = std::string(source["color"].as_text()),
              .image = use_image(source["image"]),
              .transparent = std::string(source["transparent"].as_text()),
              .index = int32_of(source["index"]),
              .spacing = int32_of(source["spacing"]),
              .offset_x = int32_of(source["offset"].at(0)),
              .offset_y = int32_of(source["offset"].at(1)),
              .fit = source["fit"].as_bool(),
              .keep_aspect = source["keepAspect"].as_bool(),
              .one_way = stated_bool(source["oneWay"]),
              .collision = read_collision(game_, reading_.allowance, source["collision"]),
              .properties = names_.properties_of(source),
              .source = source};
    for (const kh::Node& number : source["crop"].items()) tile.crop.push_back(int32_of(number));
    for (const kh::Node& frame : source["frames"].items())
      tile.frames.push_back({tile_number(frame["tile"]), int32_of(frame["milliseconds"])});
    return tile;
  }

  /// Counts it among the map's assets, and gives its path.
  std::string use_image(const kh::Node& image) {
    std::string path(image.as_text());
    if (path.empty() || !images_.insert(image.as_text()).second) return path;
    const bool is_outside =
        path.starts_with("../") || path.starts_with('/') || path.find(":/") != std::string::npos;
    if (!is_outside && game_.has_asset(path)) {
      map_.assets.push_back(image);
    } else if (!reading_.is_news(kh::format("image {}", path))) {
      return path;
    } else if (is_outside) {
      game_.warning(image, codes::not_an_asset,
                    "this image is outside content/assets/, so no view can show it",
                    "move it there, and choose it again");
    } else {
      game_.error(image, codes::dangling_reference,
                  kh::format("there is no asset {}", in_quotes(path)),
                  "add it under content/assets/, or choose another image");
    }
    return path;
  }

  Layer read_layer(const kh::Node& source) {
    Layer layer{.name = std::string(source["name"].as_text()),
                .type = source["type"].is_text() ? source["type"].as_name() : names::tiles,
                .visible = !source["visible"].is_bool() || source["visible"].as_bool(),
                .opacity = real_or(source["opacity"], 1),
                .offset_x = source["offset"].at(0).as_real(),
                .offset_y = source["offset"].at(1).as_real(),
                .parallax_x = real_or(source["parallax"].at(0), 1),
                .parallax_y = real_or(source["parallax"].at(1), 1),
                .tint = std::string(source["tint"].as_text()),
                .blend = source["blend"].as_name(),
                .draw_order = source["drawOrder"].as_name(),
                .image = use_image(source["image"]),
                .transparent = std::string(source["transparent"].as_text()),
                .repeat_x = source["repeatX"].as_bool(),
                .repeat_y = source["repeatY"].as_bool(),
                .one_way = source["oneWay"].as_bool(),
                .traits = stated_traits(source["flags"]),
                .properties = names_.properties_of(source)};
    check_keys_fit_type(source, layer.type);
    if (layer.type == names::tiles) read_cells(source, layer);
    if (layer.type != names::objects) return layer;
    for (const kh::Node& each : source["objects"].items()) {
      if (!each.is_map()) continue;
      Object& object =
          layer.objects.emplace_back(read_object(reading_, names_, map_, each, object_shift()));
      object.tile = tile_number(each["tile"]);
      object.flip = flips_in(each["flip"].as_text());
      if (object.role == names::instance && object.tile != 0) warn_of_unused_shapes(each, object);
    }
    return layer;
  }

  /// In pixels.
  [[nodiscard]] Point object_shift() const {
    if (beneath_ == nullptr) return {};
    return {(beneath_->at.x + map_.origin_x) * map_.tile_width,
            (beneath_->at.y + map_.origin_y) * map_.tile_height};
  }

  void warn_of_unused_shapes(const kh::Node& source, const Object& object) {
    const kh::Node named = source["properties"]["archetype"];
    const std::string archetype(named.is_text() ? named.as_text() : object.type);
    const kh::Node components = reading_.archetypes[archetype]["components"];
    if (map_.tile(object.tile).collision.empty() || components["collider"].exists() ||
        components["solid"].exists() || !reading_.is_news(kh::format("shapes {}", archetype))) {
      return;
    }
    game_.warning(
        source, "unread", "an instance does not take its tile's collision shapes",
        kh::format("give the archetype {} a `collider`, or `solid: true`", in_quotes(archetype)));
  }

  void check_keys_fit_type(const kh::Node& layer, kh::Name type) const {
    for (const auto& [key, needed] : {std::pair{"rows", names::tiles},
                                      {"cells", names::tiles},
                                      {"image", names::image},
                                      {"objects", names::objects}}) {
      if (!layer[key].exists() || type == needed) continue;
      game_.error(layer[key], codes::not_allowed,
                  game_.format("a layer of the type {} cannot have {}", type, in_quotes(key)),
                  game_.format("put it in a layer with `type: {}`", needed));
    }
  }

  void read_cells(const kh::Node& source, Layer& layer) {
    const std::vector<kh::Node> rows = source["rows"].items();
    reading_.allowance.spend_cells(map_.area(), rows.empty() ? source : rows.front());
    layer.cells.resize(map_.area());
    if (std::cmp_greater(rows.size(), map_.height)) {
      game_.error(
          rows[map_.height], codes::wrong_size,
          kh::format("the map is {} high, but this layer has {} rows", map_.height, rows.size()),
          "remove rows, or make the map's `size` larger");
      return;
    }
    for (std::size_t y = 0; y < rows.size(); ++y)
      read_row(rows[y], static_cast<std::int32_t>(y), layer);
    for (const kh::Node& cell : source["cells"].items()) read_cell(cell, layer);
  }

  void read_row(const kh::Node& row, std::int32_t y, Layer& layer) {
    const auto which = [&] { return kh::format("row {}", y + 1); };
    std::int64_t x = 0;
    for (std::string_view rest = row.as_text(); !rest.empty();) {
      const std::string_view word = rest.substr(0, rest.find(' '));
      rest.remove_prefix(std::min(word.size() + 1, rest.size()));
      if (word.empty()) continue;
      std::optional<Run> run = parse_run(word);
      if (!run) {
        return game_.error(row, codes::bad_layer_data,
                           kh::format("{} in {} is not a tile", in_quotes(word), which()),
                           "write a number, then any of h, v and d, then *COUNT to repeat it");
      }
      if (x + run->length > map_.width) {
        return game_.error(
            row, codes::wrong_size,
            kh::format("{} is longer than the map, which is {} wide", which(), map_.width),
            "shorten it, or make the map's `size` larger");
      }
      if (run->tile > map_.tiles.size() - tiles_before_) return report_unknown_tile(row, run->tile);
      if (run->tile != 0) run->tile += tiles_before_;
      lay(*run, map_.cell(static_cast<std::int32_t>(x), y), layer);
      x += run->length;
    }
  }

  void read_cell(const kh::Node& cell, Layer& layer) {
    const std::int32_t x = int32_of(cell["at"].at(0));
    const std::int32_t y = int32_of(cell["at"].at(1));
    if (!map_.contains(x, y)) {
      return game_.error(cell["at"], codes::wrong_size,
                         kh::format("this cell is outside the map, which is {}",
                                    size_text(map_.width, map_.height)),
                         "the top left cell is [0, 0]");
    }
    const kh::Node tile = cell["tile"];
    lay({tile.is_text() ? tile_of_kind(tile) : tile_number(tile), flips_in(cell["flip"].as_text())},
        map_.cell(x, y), layer);
  }

  void lay(const Run& run, std::size_t first, Layer& layer) const {
    std::fill_n(&layer.cells[first], run.length, run.tile);
    if (run.flip != 0) layer.flips.resize(map_.area());
    if (!layer.flips.empty()) std::fill_n(&layer.flips[first], run.length, run.flip);
  }

  /// A frame may show a tile that has not been read yet, so this counts the document's.
  [[nodiscard]] std::size_t tile_count() const {
    if (!document_["tileset"].exists()) return map_.tiles.size();
    return document_["tileset"].is_list() ? document_["tileset"].size() : 0;
  }

  [[nodiscard]] TileNumber tile_number(const kh::Node& number) const {
    const std::int64_t value = number.as_integer();
    if (value == 0) return 0;
    if (value > 0 && std::cmp_less_equal(value, tile_count()))
      return static_cast<TileNumber>(value) + tiles_before_;
    report_unknown_tile(number, value);
    return 0;
  }

  [[nodiscard]] TileNumber tile_of_kind(const kh::Node& kind) const {
    if (const TileNumber found = map_.tile_of_kind(kind.as_name()); found != 0) return found;
    const TileMap& whole = beneath_ != nullptr ? *beneath_->map : map_;
    if (const TileNumber found = whole.tile_of_kind(kind.as_name()); found != 0) return found;
    std::vector<kh::Name> known;
    known.reserve(whole.kinds.size());
    for (const auto& [each, number] : whole.kinds) known.push_back(each);
    game_.error(kind, codes::unknown_tile,
                kh::format("this map has no kind of tile {}", in_quotes(kind.as_text())),
                game_.suggest(kind.as_name(), known));
    return 0;
  }

  void report_unknown_tile(const kh::Node& where, std::int64_t number) const {
    game_.error(where, codes::unknown_tile,
                kh::format("there is no tile {}, since the `tileset` has {}", number, tile_count()),
                "tiles are numbered from 1, and 0 is no tile");
  }

  MapReading& reading_;
  const kh::Game& game_;
  kh::Node document_;
  const Beneath* beneath_;
  ObjectNames names_;
  TileMap map_;
  TileNumber tiles_before_;  ///< Those of its `tileset`. A piece with none uses the map's numbers.
  std::set<std::string_view> images_;
};

}  // namespace

TileMap read_layered_map(MapReading& reading, const kh::Node& document, const Beneath* beneath) {
  return LayeredMapReader(reading, document, beneath).read();
}

}  // namespace kits::grid
