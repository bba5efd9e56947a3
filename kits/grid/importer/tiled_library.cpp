#include "tiled_library.hpp"

#include <algorithm>

namespace kits::grid {
namespace {

void read_anchor(const Element& element, Tileset& tileset) {
  const std::string_view alignment =
      element.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left",
                                         "center", "right", "bottomleft", "bottom", "bottomright"});
  if (alignment.empty()) return;
  tileset.anchor_x = alignment.ends_with("left") ? 0 : alignment.ends_with("right") ? 1 : 0.5;
  tileset.anchor_y = alignment.starts_with("top") ? 0 : alignment.starts_with("bottom") ? 1 : 0.5;
}

void read_sheet(const Element& element, Tileset& tileset) {
  element.require({"tilewidth", "tileheight"});
  tileset.tile_width = static_cast<std::int32_t>(element.integer("tilewidth", 1, 1'000'000));
  tileset.tile_height = static_cast<std::int32_t>(element.integer("tileheight", 1, 1'000'000));
  tileset.margin = element.pixels("margin");
  tileset.spacing = element.pixels("spacing");
  // Old files leave these to be worked out from the image's size.
  const auto fitting = [&](std::int32_t length, std::int32_t side) -> std::int64_t {
    return std::max(0, (length - tileset.margin + tileset.spacing) / (side + tileset.spacing));
  };
  tileset.columns = element.pixels("columns");
  if (tileset.columns == 0) tileset.columns = fitting(tileset.sheet->width, tileset.tile_width);
  const bool has_width = tileset.columns > 0 || tileset.sheet->width > 0;
  constexpr std::int64_t longest = 1'000'000'000;
  const std::int64_t most_rows = (longest - 1) / (tileset.tile_height + tileset.spacing);
  tileset.count = element.integer("tilecount", 0, TilesetIndex::id_bits);
  if (tileset.count == 0 && !has_width) {
    tileset.count = TilesetIndex::id_bits;
  } else if (tileset.count == 0) {
    const std::int32_t height = tileset.sheet->height;
    tileset.count =
        tileset.columns * (height > 0 ? fitting(height, tileset.tile_height) : most_rows);
  }
  if (!has_width || (tileset.count > 0 && tileset.count <= tileset.columns * most_rows &&
                     tileset.columns * (tileset.tile_width + tileset.spacing) < longest)) {
    return;
  }
  element.game().error(element.place(), kh::codes::bad_value, "this tileset's tiles fit no image",
                       "let Tiled find its image, and save it again");
  throw Unreadable();
}

}  // namespace

std::vector<std::int32_t> Tileset::crop(std::uint32_t id) const {
  if (!sheet) return entries.at(id).crop;
  if (columns == 0) return {margin, margin, tile_width, tile_height};
  return {static_cast<std::int32_t>(margin + id % columns * (tile_width + spacing)),
          static_cast<std::int32_t>(margin + id / columns * (tile_height + spacing)), tile_width,
          tile_height};
}

std::optional<TileSource> TilesetIndex::find(std::uint32_t gid) const {
  gid &= id_bits;
  if (gid == 0) return TileSource{};
  const auto after = by_first_.upper_bound(gid);
  if (after == by_first_.begin()) return std::nullopt;
  const auto& [first, tileset] = *std::prev(after);
  if (tileset != nullptr && !tileset->has(gid - first)) return std::nullopt;
  return TileSource{tileset, gid - first};
}

Element TiledLibrary::open(const kh::Node& path, std::string_view tag) {
  const std::string portable = with_slashes(path.as_text());
  const std::optional<kh::File> file = game.open(kh::Value(portable).from(path));
  if (!file) throw Unreadable();
  const auto [entry, is_new] = files_.try_emplace(file->path, TiledFile{&game, *file, {}, {}});
  TiledFile& parsed = entry->second;
  const std::string_view text = is_new ? trimmed(file->text) : "";
  if (text.starts_with('<')) parsed.xml = parse_xml(game, *file);
  if (text.starts_with('{')) parsed.json = game.parse_json(*file).value_or(kh::Node());
  if (is_new && !text.starts_with('<') && !text.starts_with('{')) {
    game.error(game.locate(*file, 0), "syntax",
               text.empty() ? "this file is empty" : "this is neither Tiled's XML nor its JSON",
               "save it from Tiled as TMX or TMJ");
  }
  const Element root(parsed);
  if (!root.exists()) throw Unreadable();
  if (root.tag().empty() || root.tag() == tag) return root;
  game.error(
      path, kh::codes::bad_value,
      kh::format("{} holds {}, not a {}", in_quotes(file->path), in_quotes(root.tag()), tag));
  throw Unreadable();
}

std::optional<Picture> TiledLibrary::picture(const Element& owner) const {
  const std::optional<TiledImage> image = owner.image();
  if (!image) return std::nullopt;
  Picture found{with_slashes(image->source), image->place, image->width, image->height, {}};
  if (!image->transparent.empty()) {
    found.transparent = css_color(read_color(game, image->transparent, image->place));
  }
  if (is_absolute(found.path)) return found;
  const std::string path = follow_path(owner.path(), found.path);
  found.path = path.starts_with(assets_folder) ? path.substr(assets_folder.size()) : "../" + path;
  return found;
}

TilesetIndex TiledLibrary::tilesets(const std::vector<Element>& references) {
  TilesetIndex index;
  for (const Element& reference : references) {
    reference.require({"firstgid"});
    const auto first =
        static_cast<std::uint32_t>(reference.integer("firstgid", 1, TilesetIndex::id_bits));
    try {
      index.add(first, tileset(reference));
    } catch (const Unreadable& fault) {
      if (fault.is_past_limit) throw;
      index.add(first, nullptr);  // Its tiles are then not reported as well.
    }
  }
  return index;
}

const Tileset* TiledLibrary::tileset(const Element& reference) {
  if (!reference.has("source")) return &tilesets_.emplace_back(read_tileset(reference));
  const Element root = open(reference.located("source"), "tileset");
  const auto [entry, is_new] = external_tilesets_.try_emplace(root.path(), nullptr);
  if (is_new) entry->second = &tilesets_.emplace_back(read_tileset(root));
  return entry->second;
}

Tileset TiledLibrary::read_tileset(const Element& element) {
  element.warn_of_unread_keys("tileset");
  Tileset result;
  result.sheet = picture(element);
  if (result.sheet) read_sheet(element, result);
  const Element offset = element.child("tileoffset");
  result.offset_x = static_cast<std::int32_t>(offset.integer("x", -1'000'000, 1'000'000));
  result.offset_y = static_cast<std::int32_t>(offset.integer("y", -1'000'000, 1'000'000));
  result.fit = !element.choice("tilerendersize", {"tile", "grid"}).empty();
  result.keep_aspect = !element.choice("fillmode", {"stretch", "preserve-aspect-fit"}).empty();
  read_anchor(element, result);
  result.properties = element.properties();
  result.traits = traits_in(game, result.properties);

  for (const Element& tile : element.children("tile", "tiles")) {
    tile.require({"id"});
    const auto id = static_cast<std::uint32_t>(tile.integer("id", 0, TilesetIndex::id_bits));
    result.entries[id] = read_entry(tile);
  }
  for (auto& [id, entry] : result.entries) {
    const auto is_lost = [&](const auto& frame) { return !result.has(frame.first); };
    if (std::erase_if(entry.frames, is_lost) == 0) continue;
    game.error(entry.place, "unknown-tile", "this animation shows a tile that the tileset lacks",
               "remove that frame");
  }
  return result;
}

Tileset::Entry TiledLibrary::read_entry(const Element& tile) {
  tile.warn_of_unread_keys("tile");
  Tileset::Entry entry;
  entry.place = tile.place();
  allowance.spend_bytes(sizeof entry, entry.place);
  entry.class_name = tile.class_name();
  entry.properties = tile.properties();
  entry.traits = traits_in(game, entry.properties);
  if (const Element group = tile.child("objectgroup"); group.exists()) entry.collision = group;
  entry.picture = picture(tile);
  if (entry.picture) {
    entry.crop = {tile.pixels("x"), tile.pixels("y"), tile.pixels("width", entry.picture->width),
                  tile.pixels("height", entry.picture->height)};
    if (entry.crop[2] == 0 || entry.crop[3] == 0) entry.crop.clear();
  }
  for (const Element& frame : tile.frames()) {
    const auto id = static_cast<std::uint32_t>(frame.integer("tileid", 0, TilesetIndex::id_bits));
    const auto duration = static_cast<std::int32_t>(frame.integer("duration", 0, 1'000'000'000));
    entry.frames.emplace_back(id, duration);
  }
  return entry;
}

TiledObject TiledLibrary::object(const Element& element, const TilesetIndex& index) {
  TiledObject result = element.has("template") ? object_template(element) : TiledObject();
  allowance.spend_bytes(
      result.properties.size() * sizeof(Property) + result.outline.points.size() * sizeof(double),
      element.place());
  lay_over(result, element, index);
  return result;
}

const TiledObject& TiledLibrary::object_template(const Element& user) {
  const Element root = open(user.located("template"), "template");
  const auto [entry, is_new] = templates_.try_emplace(root.path());
  if (!is_new) return entry->second;
  const Element element = root.child("object");
  if (!element.exists()) {
    game.error(root.place(), kh::codes::missing_key, "this template has no object");
    throw Unreadable();
  }
  // Its tile is counted in its own tileset, whatever the map's are.
  std::vector<Element> references;
  if (root.child("tileset").exists()) references.push_back(root.child("tileset"));
  lay_over(entry->second, element, tilesets(references));
  return entry->second;
}

void TiledLibrary::lay_over(TiledObject& object, const Element& element,
                            const TilesetIndex& index) {
  element.warn_of_unread_keys("object");
  if (element.has("name")) object.name = element.located("name");
  if (const kh::Node own = element.class_name(); own.is_text()) object.class_name = own;
  if (auto outline = element.outline()) object.outline = std::move(*outline);
  object.width = element.real("width", object.width);
  object.height = element.real("height", object.height);
  object.rotation = element.real("rotation", object.rotation);
  object.opacity = std::clamp(element.real("opacity", object.opacity), 0.0, 1.0);
  object.visible = element.flag("visible", object.visible);
  merge_into(object.properties, element.properties());
  if (!element.has("gid")) return;
  const auto gid = static_cast<std::uint32_t>(element.integer("gid", 0, 0xFFFF'FFFF));
  const std::optional<TileSource> tile = index.find(gid);
  object.tile = tile.value_or(TileSource{});
  object.flip = TilesetIndex::flips_of(gid);
  if (tile) return;
  game.error(element.place("gid"), "unknown-tile",
             kh::format("no tileset has the tile {}", gid & TilesetIndex::id_bits),
             "choose this object's tile again in Tiled");
}

}  // namespace kits::grid
