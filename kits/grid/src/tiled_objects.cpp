#include "tiled_objects.hpp"

#include <algorithm>
#include <cmath>
#include <kithost/sdk/math.hpp>

#include "tiled_encodings.hpp"

namespace kits::grid {
namespace {

struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  Point corner;
  Point size;
};

/// Clockwise. A quarter turn must leave no error, which could move an object to the next tile.
Point turned(Point point, double degrees) {
  degrees = std::fmod(degrees, 360);
  kh::SinCos turn = kh::sincos(degrees * (std::numbers::pi / 180));
  if (std::fmod(degrees, 90) == 0) turn = {std::round(turn.sin), std::round(turn.cos)};
  return {point.x * turn.cos - point.y * turn.sin, point.x * turn.sin + point.y * turn.cos};
}

class ObjectPlacer {
 public:
  ObjectPlacer(TiledLibrary& library, TileMap& map, const Element& element,
               const TiledObject& source)
      : library_(library),
        game_(library.game),
        map_(map),
        element_(element),
        source_(source),
        place_(element.place()),
        class_name_(source.class_name) {}

  Object place(const Layer& layer) {
    inherit_from_tile();
    library_.allowance.spend_bytes(bytes(), place_);
    measure(layer);
    Object object{.id = id(),
                  .name = std::string(source_.name.as_text()),
                  .type = std::string(class_name_.as_text()),
                  .shape = source_.tile.tileset != nullptr ? names::tile : source_.outline.shape,
                  .x = corner_.x / map_.tile_width,
                  .y = corner_.y / map_.tile_height,
                  .width = size_.x / map_.tile_width,
                  .height = size_.y / map_.tile_height,
                  .rotation = source_.rotation,
                  .visible = source_.visible,
                  .flip = source_.flip,
                  .points = source_.outline.points,
                  .text = std::string(source_.outline.text),
                  .properties = as_document(game_, properties_)};
    for (std::size_t at = 0; at < object.points.size(); ++at) {
      object.points[at] /= at % 2 == 0 ? map_.tile_width : map_.tile_height;
    }
    object.role = add_to_scene();
    return object;
  }

 private:
  [[nodiscard]] std::int64_t id() const { return element_.integer("id", 0, 0x7FFF'FFFF); }

  [[nodiscard]] std::size_t bytes() const {
    constexpr std::size_t each_object = 1024;
    return each_object + bytes_in(properties_) + source_.name.as_text().size() +
           class_name_.as_text().size() + source_.outline.text.size() +
           source_.outline.points.size() * sizeof(double);
  }

  void inherit_from_tile() {
    const Tileset* tileset = source_.tile.tileset;
    if (const auto* entry = tileset != nullptr ? tileset->entry(source_.tile.id) : nullptr) {
      properties_ = entry->properties;
      if (!class_name_.is_text()) class_name_ = entry->class_name;
    }
    merge_into(properties_, source_.properties);
  }

  /// In pixels from the map's corner.
  void measure(const Layer& layer) {
    size_ = {source_.width, source_.height};
    Point anchor;
    if (const Tileset* tileset = source_.tile.tileset) {
      const std::vector<std::int32_t> crop = tileset->crop(source_.tile.id);
      if (size_.x == 0 && !crop.empty()) size_.x = crop[2];
      if (size_.y == 0 && !crop.empty()) size_.y = crop[3];
      anchor = turned({size_.x * tileset->anchor_x, size_.y * tileset->anchor_y}, source_.rotation);
    }
    const Point origin{static_cast<double>(map_.origin_x) * map_.tile_width,
                       static_cast<double>(map_.origin_y) * map_.tile_height};
    corner_ = {element_.real("x", 0) + layer.offset_x - origin.x - anchor.x,
               element_.real("y", 0) + layer.offset_y - origin.y - anchor.y};
  }

  /// In tiles, about all that Tiled shows of it.
  [[nodiscard]] Box bounds() const {
    std::vector<double> points = source_.outline.points;
    if (points.empty()) points = {0, 0, size_.x, 0, 0, size_.y, size_.x, size_.y};
    Point low = turned({points[0], points[1]}, source_.rotation);
    Point high = low;
    for (std::size_t at = 2; at < points.size(); at += 2) {
      const Point point = turned({points[at], points[at + 1]}, source_.rotation);
      low = {std::min(low.x, point.x), std::min(low.y, point.y)};
      high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    return {{(corner_.x + low.x) / map_.tile_width, (corner_.y + low.y) / map_.tile_height},
            {(high.x - low.x) / map_.tile_width, (high.y - low.y) / map_.tile_height}};
  }

  kh::Name add_to_scene() {
    // A template's name is shared by all its objects, so it cannot be the id of one.
    if (!element_.text("name").empty()) keys_.emplace_back("id", source_.name);
    const std::string word = ascii_lower(class_name_.as_text());
    if (word == "entry") return add_entry();
    if (word == "zone") return add_zone();
    if (const kh::Node named = take("archetype"); !named.is_null()) return add_instance(named);
    if (library_.archetypes.contains(class_name_.as_text())) return add_instance(class_name_);
    if (word == "instance") {
      game_.error(place_, "missing-key", "this instance has no archetype",
                  "give it an `archetype` property, or make that its class");
    } else if (source_.class_name.is_text()) {  // A tile's class may be meant as its kind alone.
      warn_of_class();
    }
    return names::none;
  }

  void warn_of_class() {
    if (!library_.is_news("class " + std::string(class_name_.as_text()))) return;
    std::vector<kh::Name> known = {game_.name("entry"), game_.name("zone")};
    for (const auto& [id, document] : library_.archetypes) known.push_back(game_.name(id));
    const std::string hint = game_.suggest(class_name_.as_name(), known);
    game_.warning(
        class_name_, "unknown-class",
        "objects of the class " + in_quotes(class_name_.as_text()) + " add nothing to the scene",
        kh::Context::is_guess(hint) ? hint : "use \"entry\", \"zone\" or an archetype's id");
  }

  kh::Name add_entry() {
    if (source_.name.as_text().empty()) {
      game_.error(place_, "missing-key", "this entry has no name", "name the object in Tiled");
      return names::none;
    }
    keys_ = {{"id", source_.name}, {"at", pair_of(bounds().corner)}};
    add_yaw();
    map_.entries.push_back(game_.make_map(keys_));
    return names::entry;
  }

  kh::Name add_zone() {
    const std::string numbered = "zone_" + std::to_string(id());
    if (element_.text("name").empty()) keys_.emplace_back("id", here(numbered));
    const Box box = bounds();
    const kh::Name shape = source_.outline.shape;
    const double across = size_.x / map_.tile_width;
    if (shape == names::ellipse && across > 0 && across == size_.y / map_.tile_height) {
      keys_.emplace_back("at",
                         pair_of({box.corner.x + box.size.x / 2, box.corner.y + box.size.y / 2}));
      keys_.emplace_back("radius", here(across / 2));
    } else if (box.size.x == 0 && box.size.y == 0) {
      keys_.emplace_back("at", pair_of({std::floor(box.corner.x), std::floor(box.corner.y)}));
    } else {
      keys_.emplace_back("at", pair_of(box.corner));
      keys_.emplace_back("size", pair_of(box.size));
      if (shape == names::ellipse || !source_.outline.points.empty() ||
          std::fmod(source_.rotation, 90) != 0) {
        game_.warning(place_, "approximate-zone", "this zone is taken as the box about it",
                      "a zone is an upright rectangle or a circle");
      }
    }
    pass_on({"for"});
    map_.zones.push_back(finish());
    return names::zone;
  }

  kh::Name add_instance(const kh::Node& archetype) {
    Box box = bounds();
    const auto known = library_.archetypes.find(archetype.as_text());
    const kh::Node own_size =
        known != library_.archetypes.end() ? known->second["components"]["size"] : kh::Node();
    if (!own_size.exists()) {
      if (box.size.x > 1 || box.size.y > 1) add_size(box.size);
    } else if (source_.tile.tileset != nullptr) {
      // A picture that is taller than what it shows stands on its foot.
      const kh::Node height = own_size.is_list() ? own_size.at(1) : own_size["height"];
      box.corner.y += box.size.y - (height.is_number() ? height.as_real() : 1);
    }
    keys_.emplace_back("archetype", archetype);
    keys_.emplace_back("number", here(id()));
    keys_.emplace_back("at", pair_of(box.corner));
    if (!source_.visible) keys_.emplace_back("visible", here(false));
    add_yaw();
    pass_on({"talk", "gives", "layer"});
    map_.instances.push_back(finish());
    return names::instance;
  }

  void add_size(Point size) {
    const kh::Node fields = game_.make_map({{"width", here(size.x)}, {"height", here(size.y)}});
    keys_.emplace_back("components", game_.make_map({{"size", fields}}));
  }

  void add_yaw() {
    if (source_.rotation != 0) keys_.emplace_back("yaw", here(source_.rotation));
    pass_on({"yaw"});
  }

  kh::Node take(std::string_view name) {
    const auto taken = properties_.extract(name);
    return taken ? taken.mapped().value : kh::Node();
  }

  /// These properties are keys of the engine's own, not fields.
  void pass_on(std::initializer_list<std::string_view> own) {
    for (const std::string_view name : own) {
      if (const kh::Node value = take(name); !value.is_null()) keys_.emplace_back(name, value);
    }
  }

  kh::Node finish() {
    if (const kh::Node tags = take("tags"); !tags.is_null()) {
      keys_.emplace_back("tags", tags.is_text() ? split_at_commas(tags) : tags);
    }
    if (!properties_.empty()) keys_.emplace_back("set", as_document(game_, properties_));
    return game_.make_map(keys_);
  }

  [[nodiscard]] kh::Node split_at_commas(const kh::Node& text) const {
    std::vector<kh::Value> words;
    for (std::string_view rest = text.as_text(); !rest.empty();) {
      const std::string_view part = rest.substr(0, rest.find(','));
      rest.remove_prefix(std::min(part.size() + 1, rest.size()));
      if (trimmed(part).empty()) continue;
      library_.allowance.spend_bytes(sizeof(Property) * 4, text);
      words.push_back(kh::Value(kh::Text(trimmed(part))).from(text));
    }
    return game_.make_list(words);
  }

  [[nodiscard]] kh::Value here(const kh::Value& value) const { return value.from(place_); }
  [[nodiscard]] kh::Node pair_of(Point point) const {
    return game_.make_list(std::array{here(point.x), here(point.y)});
  }

  TiledLibrary& library_;
  const kh::Game& game_;
  TileMap& map_;
  const Element& element_;
  const TiledObject& source_;
  kh::Node place_;
  kh::Node class_name_;
  Properties properties_;
  Point corner_;
  Point size_;
  std::vector<std::pair<kh::Text, kh::Value>> keys_;
};

}  // namespace

Object place_object(TiledLibrary& library, TileMap& map, const Layer& layer, const Element& element,
                    const TiledObject& source) {
  return ObjectPlacer(library, map, element, source).place(layer);
}

}  // namespace kits::grid
