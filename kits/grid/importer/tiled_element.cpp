#include "tiled_element.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "document.hpp"
#include "tiled_encodings.hpp"
#include "tiled_values.hpp"

namespace kits::grid {
namespace {

/// Tiled writes six digits of a measure to TMX and all to TMJ, and both must give the same game.
double to_six_digits(double value) {
  if (value == std::floor(value)) return value + 0.0;  // Which also makes -0 into 0.
  value = std::nextafter(value, 2 * value);            // Tiled rounds a tie away from zero.
  std::array<char, 32> digits{};
  char* const first = digits.data();
  const char* end =
      std::to_chars(first, first + digits.size(), value, std::chars_format::general, 6).ptr;
  std::from_chars(first, end, value);
  return value;
}

}  // namespace

std::string_view Element::tag() const {
  if (xml_ != nullptr) return xml_->tag;
  const std::string_view type = json_["type"].as_text();
  return type == "tilelayer" ? "layer" : type;
}

kh::Node Element::place(std::string_view key) const {
  if (xml_ == nullptr) return json_[key].exists() ? json_[key] : json_;
  // Expat gives no place for an attribute, so it is sought in the start tag.
  const std::string_view start_tag = file_->file.text.substr(xml_->offset, xml_->length);
  const std::size_t found = key.empty() ? 0 : start_tag.find(kh::format(" {}=", key));
  const bool is_found = !key.empty() && found != std::string_view::npos;
  return game().locate(file_->file, xml_->offset + (is_found ? found + 1 : 0));
}

const std::string* Element::attribute(std::string_view key) const {
  if (xml_ == nullptr) return nullptr;
  for (const auto& [name, value] : xml_->attributes) {
    if (name == key) return &value;
  }
  return nullptr;
}

bool Element::has(std::string_view key) const {
  return attribute(key) != nullptr || !json_[key].is_null();
}

void Element::require(std::initializer_list<std::string_view> keys) const {
  bool is_whole = true;
  for (const std::string_view key : keys) {
    if (has(key)) continue;
    game().error(place(), kh::codes::missing_key, kh::format("{} is missing here", in_quotes(key)),
                 "save the file again from Tiled");
    is_whole = false;
  }
  if (!is_whole) throw Unreadable();
}

void Element::misfit(std::string_view key, const std::string& wanted) const {
  const std::string* written = attribute(key);
  game().error(place(key), kh::codes::bad_value,
               kh::format("{} must be {}{}", in_quotes(key), wanted,
                          written != nullptr ? kh::format(", not {}", in_quotes(*written)) : ""));
}

std::string_view Element::text(std::string_view key) const {
  if (const std::string* written = attribute(key)) return *written;
  if (has(key) && !json_[key].is_text()) misfit(key, "text");
  return json_[key].as_text();
}

kh::Node Element::located(std::string_view key) const {
  return game().node(kh::Value(kh::Text(text(key))).from(place(key)));
}

kh::Node Element::class_name() const {
  for (const std::string_view key : {"type", "class"}) {
    if (!text(key).empty()) return located(key);
  }
  return {};
}

bool Element::flag(std::string_view key, bool fallback) const {
  if (!has(key)) return fallback;
  if (json_[key].is_bool()) return json_[key].as_bool();
  if (const std::string* written = attribute(key)) {
    if (*written == "1" || *written == "true") return true;
    if (*written == "0" || *written == "false") return false;
  }
  misfit(key, "true or false");
  return fallback;
}

std::string Element::color(std::string_view key) const {
  return text(key).empty() ? "" : css_color(read_color(game(), text(key), place(key)));
}

std::optional<double> Element::number(std::string_view key) const {
  if (const std::string* written = attribute(key)) return parse_real(*written);
  return json_[key].is_number() ? std::optional(json_[key].as_real()) : std::nullopt;
}

double Element::real(std::string_view key, double fallback) const {
  if (!has(key)) return fallback;
  const std::optional<double> value = number(key);
  if (value && std::abs(*value) <= largest_measure) return to_six_digits(*value);
  misfit(key, "a number within a billion of zero");
  return fallback;
}

std::int64_t Element::integer(std::string_view key, std::int64_t lowest, std::int64_t highest,
                              std::int64_t fallback) const {
  if (!has(key)) return fallback;
  const std::optional<double> value = number(key);
  if (value && *value == std::floor(*value) && *value >= static_cast<double>(lowest) &&
      *value <= static_cast<double>(highest)) {
    return static_cast<std::int64_t>(*value);
  }
  misfit(key, kh::format("a whole number from {} to {}", lowest, highest));
  throw Unreadable();
}

std::int32_t Element::pixels(std::string_view key, std::int32_t fallback) const {
  return static_cast<std::int32_t>(integer(key, 0, 1'000'000, fallback));
}

Element Element::child(std::string_view name) const {
  if (xml_ == nullptr) return {file_, nullptr, json_[name]};
  const auto found = std::ranges::find(xml_->children, name, &XmlElement::tag);
  return {file_, found != xml_->children.end() ? &*found : nullptr, {}};
}

std::vector<Element> Element::children(std::string_view xml_tag, std::string_view json_key) const {
  std::vector<Element> all;
  if (xml_ != nullptr) {
    for (const XmlElement& each : xml_->children) {
      if (xml_tag.empty() || each.tag == xml_tag) all.push_back({file_, &each, {}});
    }
    return all;
  }
  const std::vector<kh::Node> items = json_[json_key].items();
  if (!items.empty() &&
      !(json_[json_key].is_list() && std::ranges::all_of(items, &kh::Node::is_map))) {
    game().error(place(json_key), kh::codes::wrong_type,
                 kh::format("{} must be a list of objects", in_quotes(json_key)),
                 "save the file again with Tiled 1.2 or later");
    throw Unreadable();
  }
  all.reserve(items.size());
  for (const kh::Node& item : items) all.push_back({file_, nullptr, item});
  return all;
}

std::vector<Element> Element::layers() const {
  std::vector<Element> all = children({}, "layers");
  std::erase_if(all, [&](const Element& each) {
    const std::string_view kind = each.tag();
    if (kind == "layer" || kind == "objectgroup" || kind == "imagelayer" || kind == "group") {
      return false;
    }
    if (xml_ == nullptr) each.misfit("type", "tilelayer, objectgroup, imagelayer or group");
    return true;
  });
  return all;
}

std::vector<Element> Element::frames() const {
  return (xml_ != nullptr ? child("animation") : *this).children("frame", "animation");
}

std::optional<TiledImage> Element::image() const {
  if (xml_ == nullptr) {
    if (text("image").empty()) return std::nullopt;
    return TiledImage{text("image"), place("image"), pixels("imagewidth"), pixels("imageheight"),
                      text("transparentcolor")};
  }
  const Element own = child("image");
  if (own.child("data").exists()) {
    game().error(own.place(), "unsupported-map", "an image within the file is not supported",
                 "save it under content/assets/, and choose it again in Tiled");
    throw Unreadable();
  }
  if (own.text("source").empty()) return std::nullopt;
  return TiledImage{own.text("source"), own.place("source"), own.pixels("width"),
                    own.pixels("height"), own.text("trans")};
}

std::vector<double> Element::points(std::string_view shape) const {
  std::vector<double> all;
  if (xml_ == nullptr) {
    for (const Element& point : children({}, shape)) {
      all.push_back(point.real("x", 0));
      all.push_back(point.real("y", 0));
    }
    return all;
  }
  const Element own = child(shape);
  const auto written = parse_points(own.text("points"));
  if (!written) own.misfit("points", "pairs of numbers, as in \"0,0 16,8\"");
  for (const double value : written.value_or(std::vector<double>()))
    all.push_back(to_six_digits(value));
  return all;
}

std::optional<Outline> Element::outline() const {
  const auto is = [&](std::string_view shape) {
    return child(shape).exists() || json_[shape].as_bool() || json_[shape].is_list();
  };
  if (is("ellipse")) return Outline{"ellipse", {}, {}};
  if (is("capsule")) return Outline{"capsule", {}, {}};
  if (is("point")) return Outline{"point", {}, {}};
  if (is("polygon")) return Outline{"polygon", points("polygon"), {}};
  if (is("polyline")) return Outline{"polyline", points("polyline"), {}};
  if (!is("text")) return std::nullopt;
  const Element own = child("text");
  return Outline{
      "text", {}, own.xml_ != nullptr ? own.xml_->text : own.text("text"), own.text_style()};
}

kh::Node Element::text_style() const {
  warn_of_unread_keys("text");
  MapBuilder style(game(), place());
  style.add_text("font", text("fontfamily"));
  if (has("pixelsize")) style.add("size", pixels("pixelsize"));
  style.add_text("color", color("color"));
  for (const char* key : {"bold", "italic", "underline", "strikeout", "wrap"}) {
    if (flag(key, false)) style.add(key, true);
  }
  if (!flag("kerning", true)) style.add("kerning", false);
  style.add_text("align", choice("halign", {"left", "center", "right"}));
  style.add_text("verticalAlign", choice("valign", {"top", "center", "bottom"}));
  return style.build();
}

Element Element::data() const { return xml_ != nullptr ? child("data") : *this; }

bool Element::has_cells() const {
  return xml_ != nullptr ? !trimmed(xml_->text).empty() || child("tile").exists() : has("data");
}

std::vector<std::uint32_t> Element::gids(const Element& format, std::int32_t width,
                                         std::int32_t height) const {
  constexpr std::int64_t highest = 0xFFFF'FFFF;
  const std::size_t count = static_cast<std::size_t>(width) * height;
  const std::string_view encoding = format.text("encoding");
  const kh::Node listed = json_["data"];
  const std::string_view body = xml_ != nullptr ? xml_->text : listed.as_text();
  const auto fail = [&](const kh::Node& where, const char* code, const std::string& message) {
    game().error(where, code, message, "save the map again from Tiled, as CSV or Base64");
    throw Unreadable();
  };

  Decoded decoded;
  if (encoding == "base64") {
    decoded = decode_base64(body, format.text("compression"), count);
  } else if (!encoding.empty() && encoding != "csv") {
    fail(format.place("encoding"), "unsupported-map",
         kh::format("the encoding {} is not supported", in_quotes(encoding)));
  } else if (xml_ == nullptr) {
    for (std::size_t index = 0; index < listed.size(); ++index) {
      const kh::Node gid = listed.at(index);
      if (!gid.is_number() || gid.as_real() < 0 || gid.as_real() > highest ||
          gid.as_real() != std::floor(gid.as_real())) {
        fail(gid, "bad-layer-data", "this is not a tile id");
      }
      decoded.gids.push_back(static_cast<std::uint32_t>(gid.as_integer()));
    }
  } else if (encoding.empty()) {
    for (const Element& tile : children("tile", {})) {
      decoded.gids.push_back(static_cast<std::uint32_t>(tile.integer("gid", 0, highest)));
    }
  } else {
    decoded = decode_csv(body);
  }

  if (!decoded.fault.empty()) fail(place("data"), decoded.code, decoded.fault);
  if (decoded.gids.size() != count) {
    fail(place("data"), "bad-layer-data",
         kh::format("there are {} tiles here, but {} needs {}", decoded.gids.size(),
                    size_text(width, height), count));
  }
  return std::move(decoded.gids);
}

}  // namespace kits::grid
