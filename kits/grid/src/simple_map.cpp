#include "simple_map.hpp"

#include <algorithm>
#include <map>

#include "shapes.hpp"

namespace kits::grid {
namespace {

struct BuiltInTile {
  std::string_view kind;
  std::string_view character;
  std::string_view color;
  Traits traits;
};

constexpr std::array<BuiltInTile, 3> built_in_tiles = {{
    {"ground", ".", "#6a9a4b", {}},
    {"wall", "#", "#5c5752", {.off = flag::walkable}},
    {"water", "~", "#4a84c4", {.on = flag::water}},
}};

/// Takes the first character off UTF-8 text. The mark that editors add to an emoji is dropped.
std::string_view take_character(std::string_view& text) {
  constexpr std::string_view emoji_mark = "\xEF\xB8\x8F";
  std::size_t length = 1;
  while (length < text.size() && (text[length] & 0xC0) == 0x80) ++length;
  const std::string_view character = text.substr(0, length);
  text.remove_prefix(character.size());
  if (text.starts_with(emoji_mark)) text.remove_prefix(emoji_mark.size());
  return character;
}

class SimpleMapReader {
 public:
  SimpleMapReader(const kh::Game& game, Allowance& allowance, const kh::Node& document,
                  const Beneath* beneath)
      : game_(game),
        allowance_(allowance),
        document_(document),
        nothing_(game.make_map({})),
        beneath_(beneath != nullptr ? beneath->map : nullptr),
        map_(beneath != nullptr ? beneath->begin_piece() : TileMap()) {}

  TileMap read() {
    map_.properties = document_["properties"].is_map() ? document_["properties"] : nothing_;
    map_.read_tile_size(document_["tileSize"]);
    read_kinds();
    read_legend();
    const TileNumber fill = !document_["fill"].is_null() ? tile_for(document_["fill"])
                            : beneath_ != nullptr        ? 0
                                                         : tile_of_kind(game_.name("ground"));
    if (has_fill()) legend_.try_emplace(" ", fill);

    read_rows();
    settle_size();
    Layer& layer = map_.layers.emplace_back();
    layer.name = "ground";
    layer.properties = nothing_;
    layer.cells.assign(map_.area(), fill);
    for (std::size_t y = 0; y < rows_.size(); ++y) lay_row(static_cast<std::int32_t>(y), layer);
    map_.legend = std::move(legend_);
    return std::move(map_);
  }

 private:
  struct Row {
    std::string_view text;
    std::int64_t width = 0;
    kh::Node source;
  };

  /// Where a piece's rows say nothing, the map beneath stays.
  [[nodiscard]] bool has_fill() const {
    return !document_["fill"].is_null() || beneath_ != nullptr;
  }

  [[nodiscard]] TileNumber tile_of_kind(kh::Name kind) const {
    const TileNumber own = map_.tile_of_kind(kind);
    return own == 0 && beneath_ != nullptr ? beneath_->tile_of_kind(kind) : own;
  }

  void read_kinds() {
    for (const BuiltInTile& each : built_in_tiles) {
      if (tile_of_kind(game_.name(each.kind)) != 0) continue;
      map_.add({.kind = game_.name(each.kind),
                .traits = each.traits,
                .color = std::string(each.color),
                .fit = true,
                .properties = nothing_});
    }
    // One that starts from another kind comes after those that do not.
    const auto kinds = document_["tiles"].members();
    for (const bool is_derived : {false, true}) {
      for (const auto& [key, value] : kinds) {
        const kh::Node base = value.is_text() ? value : value["kind"];
        if ((base.is_text() && base.as_text() != key.as_text()) != is_derived) continue;
        define(key.as_name(), is_derived ? plain_kind(base) : tile_of_kind(key.as_name()), value);
      }
    }
  }

  void define(kh::Name kind, TileNumber base, const kh::Node& source) {
    Tile tile = derive(base, source);
    tile.kind = kind;
    if (const TileNumber built_in = map_.tile_of_kind(kind); built_in != 0) {
      map_.tiles[built_in - 1] = std::move(tile);
    } else {
      map_.add(std::move(tile));
    }
  }

  /// A chain would make the result depend on the order in which kinds are read.
  TileNumber plain_kind(const kh::Node& kind) {
    const kh::Node source = document_["tiles"][kind.as_text()];
    const kh::Node base = source.is_text() ? source : source["kind"];
    if (!base.is_text() || base.as_text() == kind.as_text()) return known_kind(kind);
    game_.error(kind, codes::bad_value,
                kh::format("{} starts from another kind itself", in_quotes(kind.as_text())),
                "start from a kind that does not");
    return 0;
  }

  TileNumber known_kind(const kh::Node& kind) {
    if (const TileNumber found = tile_of_kind(kind.as_name()); found != 0) return found;
    std::vector<kh::Name> known;
    for (const Tile& tile : map_.tiles) {
      if (tile.kind) known.push_back(tile.kind);
    }
    const auto hint = game_.near_miss_hint(kind.as_name(), known);
    game_.error(kind, codes::unknown_tile,
                kh::format("this map has no kind of tile {}", in_quotes(kind.as_text())),
                hint.value_or("describe it under `tiles`"));
    return 1;
  }

  Tile derive(TileNumber base, const kh::Node& source) {
    Tile tile = base != 0 ? map_.tile(base) : Tile{.fit = true, .properties = nothing_};
    constexpr std::size_t each_tile = 200;  // Not sizeof, which differs on the web.
    allowance_.spend_bytes(each_tile + tile.color.size() + tile.image.size(), source);
    tile.source = source;
    tile.traits = tile.traits.under(stated_traits(source));
    for (const Shape& shape : tile.collision)
      allowance_.spend_bytes(shape.points.size() * bytes_of_point, source);
    if (source["oneWay"].is_bool()) tile.one_way = source["oneWay"].as_bool();
    if (source["collision"].is_list())
      tile.collision = read_collision(game_, allowance_, source["collision"]);
    if (source["color"].is_text()) tile.color = source["color"].as_text();
    if (source["properties"].is_map()) tile.properties = source["properties"];
    if (source["image"].is_text()) {
      tile.image = source["image"].as_text();
      tile.crop.clear();
      map_.assets.push_back(source["image"]);
    }
    if (const kh::Node crop = source["crop"]; crop.is_list()) {
      tile.crop.clear();
      for (const kh::Node& number : crop.items()) {
        tile.crop.push_back(static_cast<std::int32_t>(number.as_integer()));
      }
      if (tile.image.empty()) game_.error(crop, codes::missing_key, "a crop needs an `image`");
    }
    return tile;
  }

  TileNumber tile_for(const kh::Node& source) {
    if (source.is_text()) return known_kind(source);
    const kh::Name kind = source["kind"].as_name();
    Tile tile = derive(tile_of_kind(kind), source);
    tile.kind = kind;
    return map_.add(std::move(tile));
  }

  void read_legend() {
    for (const auto& [key, value] : document_["legend"].members()) {
      std::string_view rest = key.as_text();
      const std::string_view character = take_character(rest);
      legend_[character] = tile_for(value);
      if (!character.empty() && rest.empty()) continue;
      game_.error(key, "bad-key", kh::format("{} is not one character", in_quotes(key.as_text())),
                  "a legend is by character; kinds of tile go under `tiles`");
    }
    if (beneath_ != nullptr) {
      for (const auto& [character, number] : beneath_->legend) {
        if (character != " ") legend_.try_emplace(character, number);
      }
    }
    for (const BuiltInTile& each : built_in_tiles) {
      legend_.try_emplace(each.character, tile_of_kind(game_.name(each.kind)));
    }
  }

  void read_rows() {
    const kh::Node rows = document_["rows"];
    if (rows.is_list()) {
      for (const kh::Node& row : rows.items()) {
        if (!row.is_text()) throw Unreadable();
        add_row(row.as_text(), row);
      }
      return;
    }
    std::string_view rest = rows.as_text();
    rest = rest.substr(0, rest.find_last_not_of('\n') + 1);
    while (!rest.empty()) {
      const std::size_t end = std::min(rest.find('\n'), rest.size());
      add_row(rest.substr(0, end), rows);
      rest.remove_prefix(std::min(end + 1, rest.size()));
    }
  }

  void add_row(std::string_view text, const kh::Node& source) {
    // Blanks at the end cannot be seen, so they count only where the legend gives them a meaning.
    if (!document_["legend"][" "].exists()) text = text.substr(0, text.find_last_not_of(" \t") + 1);
    Row row{text, 0, source};
    for (; !text.empty(); take_character(text)) ++row.width;
    if (row.width > longest_side || rows_.size() == longest_side) {
      game_.error(place_of(row, row.text), codes::limit_exceeded,
                  kh::format("a map may be {} tiles", size_text(longest_side, longest_side)));
      throw Unreadable();
    }
    rows_.push_back(row);
  }

  /// Where `part` of a row is written, also inside a block of rows.
  [[nodiscard]] kh::Node place_of(const Row& row, std::string_view part) const {
    const std::string_view whole = row.source.as_text();
    return game_.locate({.path = {}, .text = whole, .source = row.source},
                        static_cast<std::size_t>(part.data() - whole.data()));
  }

  /// With no `fill` it is the width that most rows have, so that a fault points at the odd row.
  [[nodiscard]] std::int64_t width_of_rows() const {
    std::map<std::int64_t, std::int32_t> counts;
    std::int64_t best = 0;
    for (const Row& row : rows_) {
      if (row.width == 0) continue;
      ++counts[row.width];
      if (has_fill() ? row.width > best : counts[row.width] > counts[best]) best = row.width;
    }
    return best;
  }

  void settle_size() {
    const kh::Node size = document_["size"];
    const kh::Node width = size.is_null() ? document_["width"] : size.at(0);
    const kh::Node height = size.is_null() ? document_["height"] : size.at(1);
    if (!size.is_null() && (document_["width"].exists() || document_["height"].exists())) {
      game_.error(size, codes::bad_value, "this map gives its size twice",
                  "keep either `size`, or `width` and `height`");
    }
    if (!size.is_null() && (width.is_null() || height.is_null())) throw Unreadable();

    const std::int64_t drawn_width = width_of_rows();
    const auto drawn_height = static_cast<std::int32_t>(rows_.size());
    map_.width = width.is_null() ? static_cast<std::int32_t>(drawn_width) : read_side(width);
    map_.height = height.is_null() ? drawn_height : read_side(height);
    if (map_.area() == 0) {
      game_.error(document_, codes::missing_key, "a map needs `rows`, a `size` or a `file`",
                  "`size: [20, 15]` makes open ground");
      throw Unreadable();
    }
    if (drawn_height > map_.height ||
        (!rows_.empty() && drawn_height < map_.height && !has_fill())) {
      game_.error(height, codes::wrong_size,
                  kh::format("the map is {} high, but has {} rows", map_.height, drawn_height),
                  "make them agree; a `fill` covers what the rows leave out");
      throw Unreadable();
    }
    allowance_.spend_cells(map_.area(), document_);
  }

  /// Finding a place passes over the rows before it, so a map that is all faults is cut short.
  kh::Node place_fault(const Row& row, std::string_view part) {
    constexpr std::int32_t most_faults = 100;
    if (++row_faults_ > most_faults) throw Unreadable();
    return place_of(row, part);
  }

  void lay_row(std::int32_t y, Layer& layer) {
    const Row& row = rows_[y];
    const std::string which = kh::format("row {}", y + 1);
    if (row.width > map_.width || (row.width < map_.width && !has_fill())) {
      game_.error(
          place_fault(row, row.text), codes::wrong_size,
          kh::format("{} has {} tiles, but the map is {} wide", which, row.width, map_.width),
          "make them agree; a `fill` covers what the rows leave out");
    }
    std::string_view rest = row.text;
    for (std::int32_t x = 0; x < map_.width && !rest.empty(); ++x) {
      const std::string_view character = take_character(rest);
      const auto [entry, is_unknown] = legend_.try_emplace(character, 0);
      layer.cells[map_.cell(x, y)] = entry->second;
      if (!is_unknown) continue;
      game_.error(place_fault(row, character), codes::unknown_tile,
                  kh::format("the legend lacks {}, which is character {} of {}",
                             in_quotes(entry->first), x + 1, which),
                  kh::format("add it under `legend`, as in {}: wall", in_quotes(entry->first)));
    }
  }

  const kh::Game& game_;
  Allowance& allowance_;
  kh::Node document_;
  kh::Node nothing_;
  const TileMap* beneath_;
  TileMap map_;
  std::map<std::string_view, TileNumber> legend_;
  std::vector<Row> rows_;
  std::int32_t row_faults_ = 0;
};

}  // namespace

TileMap read_simple_map(const kh::Game& game, Allowance& allowance, const kh::Node& document,
                        const Beneath* beneath) {
  return SimpleMapReader(game, allowance, document, beneath).read();
}

}  // namespace kits::grid
