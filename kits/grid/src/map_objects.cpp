#include "map_objects.hpp"

#include <algorithm>
#include <cmath>

#include "point.hpp"

namespace kits::grid {
namespace {

class ObjectReader {
 public:
  ObjectReader(MapReading& reading, const ObjectNames& ids, TileMap& map, const kh::Node& source,
               Point shift)
      : reading_(reading),
        game_(reading.game),
        map_(map),
        source_(source),
        number_(ids.number_of(source)),
        name_(source[source["id"].is_text() ? "id" : "name"]),
        id_(ids.id_of(source)),
        shares_name_(ids.shares_name(source)),
        all_properties_(ids.properties_of(source)),
        class_name_(class_of(source)),
        shape_(source["shape"].is_text() ? source["shape"].as_name() : names::rectangle),
        shift_(shift),
        corner_{point_of(source["at"]).x + shift.x, point_of(source["at"]).y + shift.y},
        size_(point_of(source["size"])),
        rotation_(source["rotation"].as_real()) {
    for (const auto& [name, value] : all_properties_.members()) {
      // A reference to no object sets nothing.
      if (!value.is_null() || source["properties"][name.as_text()].is_null())
        properties_.emplace(name.as_text(), value);
    }
  }

  Object read() {
    read_points();
    Object object{
        .id = number_,
        .name = std::string(name_.as_text()),
        .type = std::string(class_name_.as_text()),
        .shape = has_tile() ? names::tile : shape_,
        .x = corner_.x / map_.tile_width,
        .y = corner_.y / map_.tile_height,
        .width = size_.x / map_.tile_width,
        .height = size_.y / map_.tile_height,
        .rotation = rotation_,
        .visible = is_visible(),
        .points = points_,
        .text = std::string(source_["text"].as_text()),
        .text_style = source_["textStyle"].is_map() ? source_["textStyle"] : reading_.no_properties,
        .properties = all_properties_,
        .opacity = real_or(source_["opacity"], 1),
        .sort_y = sort_y() / map_.tile_height,
        .anchor = point_of(source_["anchor"]),
        .instance_id = id_.as_name()};
    for (std::size_t at = 0; at < object.points.size(); ++at) {
      object.points[at] /= at % 2 == 0 ? map_.tile_width : map_.tile_height;
    }
    object.role = add_to_scene();
    object.instance_at = instance_at_;
    return object;
  }

 private:
  [[nodiscard]] double sort_y() const {
    const kh::Node stated = source_["sortY"];
    return stated.is_number() ? stated.as_real() + shift_.y
                              : corner_.y + (has_tile() ? size_.y : 0);
  }
  [[nodiscard]] bool has_tile() const { return source_["tile"].as_integer() != 0; }
  [[nodiscard]] bool is_visible() const {
    return !source_["visible"].is_bool() || source_["visible"].as_bool();
  }

  void read_points() {
    if (auto points = parse_points(source_["points"].as_text())) {
      points_ = std::move(*points);
      return;
    }
    game_.error(source_["points"], codes::bad_value, "these are not pairs of numbers",
                "write them as \"0,0 16,8\"");
  }

  /// In tiles, about all of its shape.
  [[nodiscard]] Box bounds() const {
    std::vector<double> points = points_;
    if (points.empty()) points = {0, 0, size_.x, 0, 0, size_.y, size_.x, size_.y};
    Bounds all;
    for (std::size_t at = 0; at < points.size(); at += 2)
      all.add(rotated({points[at], points[at + 1]}, rotation_));
    const auto [low, high] = all;
    return {{(corner_.x + low.x) / map_.tile_width, (corner_.y + low.y) / map_.tile_height},
            {(high.x - low.x) / map_.tile_width, (high.y - low.y) / map_.tile_height}};
  }

  kh::Name add_to_scene() {
    if (id_.is_text()) keys_.emplace_back("id", id_);
    const kh::Name role = role_of(reading_, source_);
    if (role == names::entry) return add_entry();
    if (role == names::zone) return add_zone();
    if (role == names::instance) {
      const kh::Node named = take("archetype");
      return add_instance(named.is_null() ? class_name_ : named);
    }
    if (ascii_lower(class_name_.as_text()) == "instance") {
      game_.error(source_, codes::missing_key, "this instance has no archetype",
                  "give it an `archetype` property, or make that its class");
    } else if (source_["class"].is_text()) {  // A tile's class may be meant as its kind alone.
      warn_of_class();
    }
    return names::none;
  }

  void warn_of_class() {
    if (!reading_.is_news(kh::format("class {}", class_name_.as_text()))) return;
    std::vector<kh::Name> known = {game_.name("entry"), game_.name("zone")};
    for (const auto& [id, document] : reading_.archetypes.members()) known.push_back(id.as_name());
    const auto hint = game_.near_miss_hint(class_name_.as_name(), known);
    game_.warning(class_name_, codes::unknown_class,
                  kh::format("objects of the class {} add nothing to the scene",
                             in_quotes(class_name_.as_text())),
                  hint.value_or("use \"entry\", \"zone\" or an archetype's id"));
  }

  kh::Name add_entry() {
    if (name_.as_text().empty()) {
      game_.error(source_, codes::missing_key, "this entry has no name",
                  "name the object in Tiled, or give it an `id`");
      return names::none;
    }
    if (source_["number"].exists() && !map_.entry_names.insert(name_.as_name()).second) {
      game_.warning(name_, codes::shared_entry,
                    kh::format("an earlier entry is named {} too, so nobody arrives here",
                               in_quotes(name_.as_text())),
                    "give this entry another name");
      return names::none;
    }
    keys_.emplace_back("at", pair_of(bounds().corner));
    add_yaw();
    map_.entries.push_back(game_.make_map(keys_));
    return names::entry;
  }

  kh::Name add_zone() {
    const Box box = bounds();
    const double across = size_.x / map_.tile_width;
    const bool is_round = shape_ == names::ellipse || shape_ == names::capsule;
    if (is_round && across > 0 && across == size_.y / map_.tile_height) {
      keys_.emplace_back("at",
                         pair_of({box.corner.x + box.size.x / 2, box.corner.y + box.size.y / 2}));
      keys_.emplace_back("radius", here(across / 2));
    } else if (box.size.x == 0 && box.size.y == 0) {
      keys_.emplace_back("at", pair_of({std::floor(box.corner.x), std::floor(box.corner.y)}));
    } else {
      keys_.emplace_back("at", pair_of(box.corner));
      keys_.emplace_back("size", pair_of(box.size));
      if (is_round || !points_.empty() || std::fmod(rotation_, 90) != 0) {
        game_.warning(source_, codes::approximate_zone, "this zone is taken as the box about it",
                      "a zone is an upright rectangle or a circle");
      }
    }
    pass_on({"for"});
    map_.zones.push_back(finish());
    return names::zone;
  }

  kh::Name add_instance(const kh::Node& archetype) {
    Box box = bounds();
    const kh::Node own_size = reading_.archetypes[archetype.as_text()]["components"]["size"];
    if (!own_size.exists()) {
      if (box.size.x > 1 || box.size.y > 1) add_size(box.size);
    } else if (has_tile()) {
      // A picture that is taller than what it shows stands on its foot.
      const kh::Node height = own_size.is_list() ? own_size.at(1) : own_size["height"];
      box.corner.y += box.size.y - (height.is_number() ? height.as_real() : 1);
    }
    instance_at_ = box.corner;
    keys_.emplace_back("archetype", archetype);
    keys_.emplace_back("number", here(number_));
    keys_.emplace_back("at", pair_of(box.corner));
    if (!is_visible()) keys_.emplace_back("visible", here(false));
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
    if (rotation_ != 0) keys_.emplace_back("yaw", here(rotation_));
    pass_on({"yaw"});
  }

  kh::Node take(std::string_view name) {
    const auto taken = properties_.extract(name);
    return taken ? taken.mapped() : kh::Node();
  }

  /// These properties are keys of the engine's own, not fields.
  void pass_on(std::initializer_list<std::string_view> own) {
    for (const std::string_view name : own) {
      if (const kh::Node value = take(name); !value.is_null()) keys_.emplace_back(name, value);
    }
  }

  kh::Node finish() {
    kh::Node tags = take("tags");
    if (tags.is_text()) tags = split_at_commas(tags);
    if (shares_name_ && (tags.is_null() || tags.is_list())) {
      std::vector<kh::Value> all = {name_};
      for (const kh::Node& tag : tags.items()) {
        if (tag.as_text() != name_.as_text()) all.push_back(tag);
      }
      tags = game_.make_list(all);
    }
    if (!tags.is_null()) keys_.emplace_back("tags", tags);
    if (!properties_.empty())
      keys_.emplace_back("set", game_.make_map({properties_.begin(), properties_.end()}));
    return game_.make_map(keys_);
  }

  [[nodiscard]] kh::Node split_at_commas(const kh::Node& text) const {
    constexpr std::size_t each_word = 192;
    std::vector<kh::Value> words;
    for (std::string_view rest = text.as_text(); !rest.empty();) {
      const std::string_view part = rest.substr(0, rest.find(','));
      rest.remove_prefix(std::min(part.size() + 1, rest.size()));
      if (trimmed(part).empty()) continue;
      reading_.allowance.spend_bytes(each_word, text);
      words.push_back(kh::Value(kh::Text(trimmed(part))).from(text));
    }
    return game_.make_list(words);
  }

  [[nodiscard]] kh::Value here(const kh::Value& value) const { return value.from(source_); }
  [[nodiscard]] kh::Node pair_of(Point point) const {
    return game_.make_list(std::array{here(point.x), here(point.y)});
  }

  MapReading& reading_;
  const kh::Game& game_;
  TileMap& map_;
  kh::Node source_;
  std::int64_t number_;
  kh::Node name_;
  kh::Node id_;
  bool shares_name_;
  kh::Node all_properties_;
  kh::Node class_name_;
  kh::Name shape_;
  Point shift_;
  Point corner_;  ///< In pixels, as are `size_` and `points_`.
  Point size_;
  double rotation_;
  Point instance_at_;
  std::vector<double> points_;
  std::map<std::string_view, kh::Node> properties_;  ///< Those that no key has taken yet.
  std::vector<std::pair<kh::Text, kh::Value>> keys_;
};

}  // namespace

Object read_object(MapReading& reading, const ObjectNames& ids, TileMap& map,
                   const kh::Node& source, Point shift) {
  return ObjectReader(reading, ids, map, source, shift).read();
}

}  // namespace kits::grid
