#include "object_names.hpp"

namespace kits::grid {
namespace {

bool has_reference(const kh::Node& value) {
  for (std::size_t index = 0; index < value.size(); ++index) {
    if (has_reference(value.at(index))) return true;
  }
  return value[object_key].exists();
}

}  // namespace

kh::Name role_of(const MapReading& reading, const kh::Node& object) {
  const std::string_view class_name = class_of(object).as_text();
  const std::string word = ascii_lower(class_name);
  if (word == "entry") return names::entry;
  if (word == "zone") return names::zone;
  const bool has_archetype =
      !object["properties"]["archetype"].is_null() || reading.archetypes[class_name].exists();
  return has_archetype ? names::instance : names::none;
}

ObjectNames::ObjectNames(MapReading& reading, const kh::Node& document, std::int64_t first_number)
    : reading_(reading), first_number_(first_number) {
  note_references(document["properties"]);
  for (const kh::Node& tile : document["tileset"].items()) note_references(tile["properties"]);
  std::vector<kh::Node> objects;
  for (const kh::Node& layer : document["layers"].items()) {
    note_references(layer["properties"]);
    for (const kh::Node& object : layer["objects"].items()) {
      note_references(object["properties"]);
      if (const auto key = name_key(object)) ++counts_[*key];
      objects.push_back(object);
    }
  }
  for (const kh::Node& object : objects) {
    const auto found = referred_.find(object["number"].as_integer());
    if (found != referred_.end() && !found->second.is_map()) found->second = object;
  }
}

/// Only one author's numbered objects share names. Any other clash is a mistake, and is reported.
std::optional<ObjectNames::NameKey> ObjectNames::name_key(const kh::Node& object) const {
  const kh::Name role = role_of(reading_, object);
  if (!object["id"].is_text() || !object["number"].exists() ||
      (role != names::instance && role != names::zone)) {
    return std::nullopt;
  }
  return NameKey(object["id"].as_text(), reading_.game.author(object["id"]));
}

void ObjectNames::note_references(const kh::Node& value) {
  if (const std::int64_t number = value[object_key].as_integer(); number != 0) referred_[number];
  for (std::size_t index = 0; index < value.size(); ++index) note_references(value.at(index));
}

bool ObjectNames::shares_name(const kh::Node& object) const {
  const auto key = name_key(object);
  return key && counts_.at(*key) > 1;
}

kh::Node ObjectNames::id_of(const kh::Node& object) const {
  const kh::Name role = role_of(reading_, object);
  if (role == names::none) return {};
  if (object["id"].is_text() && !shares_name(object)) return object["id"];
  if (role == names::entry) return object["name"].is_text() ? object["name"] : kh::Node();
  const std::int64_t number = object["number"].as_integer();
  if (role == names::instance && !referred_.contains(number)) return {};
  const std::string id =
      (role == names::zone ? "zone_" : "object_") + std::to_string(first_number_ + number);
  return reading_.game.keep(kh::Value(id).from(object));
}

kh::Node ObjectNames::properties_of(const kh::Node& owner) const {
  return owner["properties"].is_map() ? resolved(owner["properties"]) : reading_.no_properties;
}

kh::Node ObjectNames::resolved(const kh::Node& value) const {
  const kh::Game& game = reading_.game;
  if (const kh::Node number = value[object_key]; number.exists()) {
    const auto found = referred_.find(number.as_integer());
    if (found == referred_.end()) return game.keep(kh::Value().from(number));
    if (!found->second.is_map()) {
      game.warning(number, codes::unknown_object,
                   kh::format("this map has no object with the number {}", found->first),
                   "choose this property's object again in Tiled");
    }
    const kh::Node id = id_of(found->second);
    if (id.is_text()) return game.keep(kh::Value(kh::Text(id.as_text())).from(number));
    return game.keep(kh::Value(first_number_ + found->first).from(number));
  }
  if (!has_reference(value)) return value;
  std::vector<kh::Value> items;
  std::vector<std::pair<kh::Text, kh::Value>> members;
  for (std::size_t index = 0; index < value.size(); ++index) {
    const kh::Node each = resolved(value.at(index));
    if (value.is_list()) {
      items.push_back(each);
    } else {
      members.emplace_back(value.key_at(index).as_text(), each);
    }
  }
  return value.is_list() ? game.make_list(items) : game.make_map(members);
}

}  // namespace kits::grid
