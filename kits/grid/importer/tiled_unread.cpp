// What the importer knows of Tiled's files. Anything else gets a warning.

#include <array>

#include "tiled_element.hpp"

namespace kits::grid {
namespace {

struct KnownKeys {
  std::string_view part;
  /// Attributes and elements of TMX, and keys of TMJ. Each has a space on both sides.
  std::string_view read;
  /// These only help with editing, or mean nothing in an orthogonal map.
  std::string_view harmless;
};

constexpr std::array<KnownKeys, 8> known_keys = {{
    {"map",
     " type orientation renderorder width height tilewidth tileheight infinite backgroundcolor "
     "parallaxoriginx parallaxoriginy properties tileset tilesets layers layer objectgroup "
     "imagelayer group ",
     " version tiledversion compressionlevel nextlayerid nextobjectid editorsettings hexsidelength "
     "staggeraxis staggerindex skewx skewy "},
    {"tileset",
     " type firstgid tilewidth tileheight spacing margin tilecount columns objectalignment "
     "tilerendersize fillmode image imagewidth imageheight transparentcolor tileoffset properties "
     "tile tiles ",
     " version tiledversion name backgroundcolor editorsettings grid transformations wangsets "
     "terraintypes terrains "},
    {"tile",
     " id type class x y width height image imagewidth imageheight properties objectgroup "
     "animation ",
     " probability terrain "},
    {"group",
     " type name visible opacity offsetx offsety parallaxx parallaxy tintcolor properties layers "
     "layer objectgroup imagelayer group ",
     " id locked x y width height "},
    {"layer",
     " type name visible opacity offsetx offsety parallaxx parallaxy tintcolor mode properties "
     "data chunks encoding compression draworder object objects image transparentcolor repeatx "
     "repeaty x y ",
     " id locked width height startx starty color imagewidth imageheight "},
    {"group of collision shapes", " type object objects ",
     " id name locked x y width height color draworder visible opacity "},
    {"object",
     " id name type class x y width height rotation opacity gid visible template properties "
     "ellipse capsule point polygon polyline text ",
     ""},
    {"text",
     " text fontfamily pixelsize wrap color bold italic underline strikeout kerning halign "
     "valign ",
     ""},
}};

}  // namespace

void Element::warn_unread(std::string_view key, const std::string& what,
                          const std::string& hint) const {
  if (!file_->unread.insert(what).second) return;
  const Element inner = xml_ != nullptr && !has(key) ? child(key) : *this;
  game().warning(inner.exists() ? inner.place(key) : place(), "unread",
                 kh::format("{} is not read", what), hint);
}

void Element::warn_of_unread_keys(std::string_view part) const {
  const KnownKeys& known = *std::ranges::find(known_keys, part, &KnownKeys::part);
  const auto look_at = [&](std::string_view key) {
    const std::string word = kh::format(" {} ", key);
    if (known.read.find(word) != std::string_view::npos ||
        known.harmless.find(word) != std::string_view::npos) {
      return;
    }
    warn_unread(key, kh::format("this {}'s {}", part, in_quotes(key)),
                key == "class" ? "give it the class's properties itself"
                               : "the game will differ from Tiled wherever this matters");
  };
  if (xml_ == nullptr) {
    for (const auto& [key, value] : json_.members()) {
      const bool is_default =
          value.is_text() && (value.as_text().empty() || value.as_text() == "normal");
      if (!is_default) look_at(key.as_text());
    }
    return;
  }
  for (const auto& [key, value] : xml_->attributes) look_at(key);
  for (const XmlElement& each : xml_->children) look_at(each.tag);
}

std::string_view Element::choice(std::string_view key,
                                 std::initializer_list<std::string_view> words) const {
  const std::string_view word = text(key);
  if (word.empty() || word == *words.begin()) return {};
  if (std::ranges::count(words, word) != 0) return word;
  warn_unread(key, kh::format("the {} {}", key, in_quotes(word)),
              kh::format("it is taken as {}", in_quotes(*words.begin())));
  return {};
}

}  // namespace kits::grid
