#include <cmath>

#include "tiled_element.hpp"
#include "tiled_values.hpp"

namespace kits::grid {
namespace {

std::size_t bytes_of_value(const kh::Node& value) {
  constexpr std::size_t each_value = 160;
  std::size_t bytes = each_value + value.as_text().size();
  for (std::size_t index = 0; index < value.size(); ++index) {
    bytes += value.key_at(index).as_text().size() + bytes_of_value(value.at(index));
  }
  return bytes;
}

/// A new property is a string until its type is chosen, so its text counts too.
std::optional<bool> truth_of(const kh::Game& game, std::string_view name, const kh::Node& value) {
  if (value.is_bool()) return value.as_bool();
  const std::string text = ascii_lower(value.as_text());
  if (text == "true" || text == "false") return text == "true";
  game.error(value, kh::codes::wrong_type, kh::format("{} must be true or false", in_quotes(name)),
             "make it a bool property");
  return std::nullopt;
}

}  // namespace

Properties Element::properties() const {
  Properties all;
  const Element holder = xml_ != nullptr ? child("properties") : *this;
  for (const Element& property : holder.children("property", "properties")) {
    const std::string_view name = property.text("name");
    const kh::Node value = property.property_value();
    all[name] = {value, name.size() + bytes_of_value(value)};
  }
  return all;
}

kh::Node Element::property_value(bool is_member) const {
  std::string_view type = text("type");
  // JSON does not give the types of a class's members, and both formats must give the same game.
  if (is_member && (type == "object" || type == "color" || type == "file")) {
    warn_unread("type", kh::format("the type {} of a class's member", in_quotes(type)),
                "it stays as Tiled wrote it; make it a property of its own to have it converted");
    type = type == "object" ? "int" : "string";
  }
  const auto here = [&](const kh::Value& value) { return game().node(value.from(place("value"))); };
  if (type == "bool") return here(flag("value", false));
  if (type == "int" || type == "object") {
    constexpr std::int64_t largest = std::int64_t{1} << 53;
    const kh::Node number = here(integer("value", -largest, largest));
    return type == "int" ? number : game().make_map({{object_key, number}});
  }
  if (type == "float") {
    if (has("value") && !number("value")) misfit("value", "a number");
    // Within a class, JSON does not tell a whole float from an int.
    const double value = number("value").value_or(0);
    const bool is_whole = value == std::floor(value) && std::abs(value) < 0x1p53;
    return is_whole ? here(static_cast<std::int64_t>(value)) : here(value);
  }
  if (type == "color" || type == "file") {
    const std::string value = type == "color" ? color("value") : file_value();
    return game().keep(kh::Value(value).from(place("value")));
  }
  if (type == "class") return class_value();
  if (type == "list") {
    std::vector<kh::Value> items;
    for (const Element& item : children("item", "value")) items.push_back(item.property_value());
    return game().make_list(items);
  }
  if (!type.empty() && type != "string") {
    misfit("type", "string, int, float, bool, color, file, object, class or list");
    return {};
  }
  // XML has a text of several lines as the element's body.
  return xml_ != nullptr && !has("value") ? here(xml_->text) : located("value");
}

kh::Node Element::class_value() const {
  if (const std::string_view name = text("propertytype"); !name.empty()) {
    warn_unread("propertytype", kh::format("the definition of the class {}", in_quotes(name)),
                "a member that has its default is missing; set it in Tiled if the game needs it");
  }
  if (xml_ == nullptr) {
    if (has("value") && !json_["value"].is_map()) misfit("value", "an object");
    return json_["value"].is_map() ? child("value").member_value() : game().make_map({});
  }
  Properties members;
  for (const Element& member : child("properties").children("property", {}))
    members[member.text("name")] = {member.property_value(true)};
  return as_document(game(), members);
}

/// Within JSON's class, only the items of a list have types.
kh::Node Element::member_value() const {
  if (json_.is_list()) {
    std::vector<kh::Value> items;
    for (const kh::Node& item : json_.items())
      items.push_back(item.is_map() ? Element(file_, nullptr, item).property_value() : item);
    return game().make_list(items);
  }
  if (!json_.is_map()) return json_;
  Properties members;
  for (const auto& [name, value] : json_.members())
    members[name.as_text()] = {Element(file_, nullptr, value).member_value()};
  return as_document(game(), members);
}

/// An asset's id, or else a path from content/.
std::string Element::file_value() const {
  std::string written = with_slashes(text("value"));
  if (written.empty() || is_absolute(written)) return written;
  std::string found = follow_path(path(), written);
  if (!found.starts_with(assets_folder)) return found;
  found.erase(0, assets_folder.size());
  if (!game().has_asset(found)) {
    game().warning(place("value"), "not-an-asset",
                   kh::format("there is no asset {}", in_quotes(found)),
                   "add it under content/assets/, or choose another file");
  }
  return found;
}

void merge_into(Properties& properties, const Properties& later) {
  for (const auto& [name, property] : later) properties[name] = property;
}

std::size_t bytes_in(const Properties& properties) {
  std::size_t bytes = 0;
  for (const auto& [name, property] : properties) bytes += property.bytes;
  return bytes;
}

kh::Node as_document(const kh::Game& game, const Properties& properties) {
  std::vector<std::pair<kh::Text, kh::Value>> members;
  members.reserve(properties.size());
  for (const auto& [name, property] : properties) members.emplace_back(name, property.value);
  return game.make_map(members);
}

Traits traits_in(const kh::Game& game, const Properties& properties) {
  Traits traits;
  for (const auto& [name, property] : properties) {
    const std::string word = ascii_lower(name);
    const bool is_obstacle = word == "solid" || word == "collides";
    Flags which = is_obstacle ? flag::walkable : 0;
    for (const flag::Named& each : flag::by_name) {
      if (word == each.name) which = each.flag;
    }
    if (which == 0) continue;
    const std::optional<bool> truth = truth_of(game, name, property.value);
    if (truth && (!is_obstacle || *truth)) {  // What is not solid itself may still lie on a wall.
      traits.state(which, *truth && !is_obstacle);
    }
  }
  return traits;
}

std::optional<bool> one_way_in(const kh::Game& game, const Properties& properties) {
  for (const auto& [name, property] : properties) {
    if (ascii_lower(name) == "oneway") return truth_of(game, name, property.value);
  }
  return std::nullopt;
}

}  // namespace kits::grid
