#include "tiled_palette.hpp"

#include "tiled_collision.hpp"

namespace kits::grid {
namespace {

kh::Node kind_of(const Tileset::Entry& entry) {
  const auto own = entry.properties.find("kind");
  return own != entry.properties.end() ? own->second.value : entry.class_name;
}

const std::optional<Picture>& picture_of(TileSource source) {
  return source.tileset->sheet ? source.tileset->sheet : source.tileset->entry(source.id)->picture;
}

kh::Node place_of(TileSource source) {
  const Tileset::Entry* entry = source.tileset->entry(source.id);
  return entry != nullptr ? entry->place : source.tileset->sheet->place;
}

Properties properties_of(TileSource source) {
  Properties properties = source.tileset->properties;
  if (const Tileset::Entry* entry = source.tileset->entry(source.id))
    merge_into(properties, entry->properties);
  return properties;
}

}  // namespace

TileNumber Palette::number_of(TileSource source) {
  if (source.tileset == nullptr) return 0;
  TileNumber& number = numbers_[source.tileset][source.id];
  if (number != 0) return number;
  constexpr std::size_t each_tile = 448;
  const std::optional<Picture>& picture = picture_of(source);
  library_.allowance.spend_bytes(
      each_tile + (picture ? picture->path.size() : 0) + bytes_in(properties_of(source)),
      place_of(source));
  sources_.push_back(source);
  number = static_cast<TileNumber>(sources_.size());
  return number;
}

void Palette::add_kinds(const TilesetIndex& index) {
  std::set<const Tileset*> seen;
  std::set<std::string_view> kinds;
  for (const auto& [first, tileset] : index.all()) {
    if (tileset == nullptr || !seen.insert(tileset).second) continue;
    for (const auto& [id, entry] : tileset->entries) {
      const std::string_view kind = kind_of(entry).as_text();
      if (!kind.empty() && tileset->has(id) && kinds.insert(kind).second) number_of({tileset, id});
    }
  }
}

kh::Node Palette::finish() {
  std::vector<kh::Value> tiles;
  // A frame may add a tile, which may have frames in turn.
  while (tiles.size() < sources_.size()) tiles.push_back(describe(sources_[tiles.size()]));
  return library_.game.make_list(tiles);
}

kh::Node Palette::describe(TileSource source) {
  const Tileset& tileset = *source.tileset;
  const Tileset::Entry* entry = tileset.entry(source.id);
  MapBuilder tile(library_.game, place_of(source));
  if (entry != nullptr) tile.add_text("kind", kind_of(*entry).as_text());
  tile.add_flags("flags", entry != nullptr ? tileset.traits.under(entry->traits) : tileset.traits);
  if (const std::optional<Picture>& picture = picture_of(source)) {
    add_image(library_.game, *picture, tile);
    tile.add_text("transparent", picture->transparent);
  }
  if (const std::vector<std::int32_t> crop = tileset.crop(source.id); !crop.empty()) {
    const std::vector<double> box(crop.begin(), crop.end());
    tile.add_numbers("crop", {box[0], box[1], box[2], box[3]});
    if (entry != nullptr && entry->collision)
      tile.add("collision", import_collision(library_, *entry->collision, {box[2], box[3]}));
  } else if (entry != nullptr && entry->collision) {
    entry->collision->warn_unread({}, "a collision shape on an image with no size",
                                  "let Tiled find the image, and save the tileset again");
  }
  if (tileset.sheet && tileset.columns == 0) {
    tile.add("index", std::int64_t{source.id});
    tile.add("spacing", tileset.spacing);
  }
  tile.add_pair("offset", tileset.offset_x, tileset.offset_y, 0);
  if (tileset.fit) tile.add("fit", true);
  if (tileset.keep_aspect) tile.add("keepAspect", true);
  const Properties properties = properties_of(source);
  if (const auto one_way = one_way_in(library_.game, properties)) tile.add("oneWay", *one_way);
  if (entry != nullptr && !entry->frames.empty())
    tile.add("frames", describe_frames(tileset, *entry));
  tile.add("properties", as_document(library_.game, properties));
  return tile.build();
}

kh::Node Palette::describe_frames(const Tileset& tileset, const Tileset::Entry& entry) {
  constexpr std::size_t each_frame = 320;
  library_.allowance.spend_bytes(entry.frames.size() * each_frame, entry.place);
  std::vector<kh::Value> frames;
  for (const auto& [id, milliseconds] : entry.frames) {
    MapBuilder frame(library_.game, entry.place);
    frame.add("tile", std::int64_t{number_of({&tileset, id})});
    frame.add("milliseconds", milliseconds);
    frames.push_back(frame.build());
  }
  return library_.game.make_list(frames);
}

void add_image(const kh::Game& game, const Picture& picture, MapBuilder& owner) {
  owner.add("image", game.keep(kh::Value(picture.path).from(picture.place)));
}

}  // namespace kits::grid
