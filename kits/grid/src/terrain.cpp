#include "terrain.hpp"

#include <algorithm>

namespace kits::grid {
namespace {

GetMapResultTilesItem shown(const Tile& tile) {
  return {.kind = tile.kind,
          .color = tile.color,
          .image = tile.image,
          .transparent = tile.transparent,
          .crop = tile.crop,
          .offsetX = tile.offset_x,
          .offsetY = tile.offset_y,
          .fit = tile.fit,
          .frames = tile.frames,
          .properties = tile.properties,
          .keepAspect = tile.keep_aspect,
          .index = tile.index,
          .spacing = tile.spacing};
}

GetMapResultLayersItemObjectsItem shown(const Object& object) {
  return {.id = object.id,
          .name = object.name,
          .type = object.type,
          .role = object.role,
          .shape = object.shape,
          .x = object.x,
          .y = object.y,
          .width = object.width,
          .height = object.height,
          .rotation = object.rotation,
          .visible = object.visible,
          .tile = object.tile,
          .flip = object.flip,
          .points = object.points,
          .text = object.text,
          .properties = object.properties,
          .opacity = object.opacity,
          .sortY = object.sort_y,
          .anchorX = object.anchor.x,
          .anchorY = object.anchor.y,
          .textStyle = object.text_style,
          .instanceX = object.instance_at.x,
          .instanceY = object.instance_at.y};
}

GetMapResultLayersItem shown(const Layer& layer) {
  return {.name = layer.name,
          .type = layer.type,
          .visible = layer.visible,
          .opacity = layer.opacity,
          .offsetX = layer.offset_x,
          .offsetY = layer.offset_y,
          .parallaxX = layer.parallax_x,
          .parallaxY = layer.parallax_y,
          .tint = layer.tint,
          .image = layer.image,
          .repeatX = layer.repeat_x,
          .repeatY = layer.repeat_y,
          .properties = layer.properties,
          .cells = layer.cells,
          .flips = layer.flips,
          .transparent = layer.transparent,
          .drawOrder = layer.draw_order,
          .blend = layer.blend};
}

/// The result points into `all`.
template <class Part>
auto all_shown(const std::vector<Part>& all) {
  std::vector<decltype(shown(all.front()))> result;
  result.reserve(all.size());
  for (const Part& each : all) result.push_back(shown(each));
  return result;
}

/// Finds the entity that the engine has made of an object, as a save does: by its id or its number.
class PlacedInstances {
 public:
  PlacedInstances(const kh::World& world, kh::Entity scene) {
    const auto placed = scene ? world.find<game_engine::Placed>(scene) : std::nullopt;
    if (!placed) return;
    for (const auto& each : placed->instances) {
      if (each.parked || !world.alive(each.entity)) continue;
      if (each.id || each.number != 0) entities_[{each.id, each.number}] = each.entity;
    }
  }

  /// As a number, because a result gives an entity that has a name by that name.
  [[nodiscard]] std::int64_t handle_of(const Object& object) const {
    const auto found = entities_.find({object.instance_id, object.id});
    if (object.role != names::instance || found == entities_.end()) return 0;
    return static_cast<std::int64_t>(found->second.handle());
  }

 private:
  std::map<std::pair<kh::Name, std::int64_t>, kh::Entity> entities_;
};

/// The highest visible layer with a tile in this cell, or else the lowest visible one.
Layer* surface_at(const TileMap& map, std::vector<Layer>& layers, std::int32_t x, std::int32_t y) {
  Layer* found = nullptr;
  for (Layer& layer : layers) {
    if (!layer.visible || !map.cell_of(layer, x, y)) continue;
    if (found == nullptr || map.tile_at(layer, x, y) != 0) found = &layer;
  }
  return found;
}

}  // namespace

std::size_t Terrain::place_of(std::int32_t x, std::int32_t y) const {
  std::size_t low = 0;
  std::size_t high = changes_.size();
  while (low < high) {
    const std::size_t middle = low + (high - low) / 2;
    if (std::pair(changes_[middle].y, changes_[middle].x) < std::pair(y, x)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

Change Terrain::change_at(std::int32_t x, std::int32_t y) const {
  const std::size_t place = place_of(x, y);
  const bool is_there = place < changes_.size() && changes_[place].x == x && changes_[place].y == y;
  return is_there ? changes_[place] : Change{.x = x, .y = y};
}

std::vector<Change> Terrain::changes_with(const Change& change) const {
  std::vector<Change> all = changes_.to_vector();
  auto place = all.begin() + static_cast<std::ptrdiff_t>(place_of(change.x, change.y));
  if (place != all.end() && place->x == change.x && place->y == change.y) place = all.erase(place);
  if (change.kind || change.on != 0 || change.off != 0) all.insert(place, change);
  return all;
}

Flags Terrain::flags_under(const Change& change) const {
  const TileNumber laid = map_->tile_of_kind(change.kind);
  const Traits beneath =
      laid != 0 ? map_->tile(laid).traits : map_->traits[map_->cell(change.x, change.y)];
  return beneath.under({change.on, change.off}).flags();
}

TilesAtResult Terrain::tile(const Change& change) const {
  if (!contains(change.x, change.y)) return {};
  kh::Name kind;
  for (const Layer& layer : map_->layers) {
    const TileNumber number = map_->tile_at(layer, change.x, change.y);
    if (number != 0 && map_->tile(number).kind) kind = map_->tile(number).kind;
  }
  const Flags held = flags_under(change);
  return {.inside = true,
          .walkable = (held & flag::walkable) != 0,
          .buildable = (held & flag::buildable) != 0,
          .water = (held & flag::water) != 0,
          .tillable = (held & flag::tillable) != 0,
          .kind = map_->tile_of_kind(change.kind) != 0 ? change.kind : kind,
          .changed = change.kind || change.on != 0 || change.off != 0};
}

kh::Node Terrain::properties(const kh::World& world, std::int32_t x, std::int32_t y) const {
  if (!contains(x, y)) return world.make_map({});
  if (const TileNumber laid = map_->tile_of_kind(change_at(x, y).kind); laid != 0) {
    return map_->tile(laid).properties;
  }
  std::vector<std::pair<kh::Text, kh::Value>> all;
  for (const Layer& layer : map_->layers) {
    const TileNumber number = map_->tile_at(layer, x, y);
    if (number == 0) continue;
    for (const kh::Node& source : {layer.properties, map_->tile(number).properties}) {
      for (const auto& [key, value] : source.members()) all.emplace_back(key.as_text(), value);
    }
  }
  return world.make_map(all);
}

std::vector<Flags> Terrain::flags() const {
  std::vector<Flags> all;
  flags_in({.width = map_->width, .height = map_->height}, all);
  return all;
}

TilesFlagsResult Terrain::flags_in(const TilesFlags& box, std::vector<Flags>& buffer) const {
  const auto clip = [](std::int64_t at, std::int32_t end) {
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(at, 0, end));
  };
  const std::int32_t left = clip(box.x, map_->width);
  const std::int32_t top = clip(box.y, map_->height);
  const std::int32_t right = clip(std::int64_t{box.x} + box.width, map_->width);
  const std::int32_t bottom = clip(std::int64_t{box.y} + box.height, map_->height);
  if (right <= left || bottom <= top) return {};

  const auto width = static_cast<std::size_t>(right - left);
  buffer.resize(width * static_cast<std::size_t>(bottom - top));
  const auto row = [&](std::int32_t y) {
    return &buffer[static_cast<std::size_t>(y - top) * width];
  };
  for (std::int32_t y = top; y < bottom; ++y) {
    std::copy_n(&map_->flags[map_->cell(left, y)], width, row(y));
  }
  for (std::size_t next = place_of(left, top); next < changes_.size(); ++next) {
    const Change& change = changes_[next];
    if (change.y >= bottom) break;
    if (change.y < top || change.x < left || change.x >= right) continue;
    row(change.y)[change.x - left] = flags_under(change);
  }
  return {.width = right - left, .height = bottom - top, .flags = buffer};
}

void Terrain::draw_changes(std::vector<Layer>& layers) const {
  for (const Change& change : changes_) {
    const TileNumber laid = map_->tile_of_kind(change.kind);
    if (laid == 0 || !contains(change.x, change.y)) continue;
    Layer* surface = surface_at(*map_, layers, change.x, change.y);
    if (surface == nullptr) continue;
    const std::size_t cell = map_->cell(change.x - surface->shift_x, change.y - surface->shift_y);
    surface->cells[cell] = laid;
    if (!surface->flips.empty()) surface->flips[cell] = 0;
  }
}

kh::Replied Terrain::reply_with_map(const kh::World& world, kh::Entity scene) const {
  const PlacedInstances placed(world, scene);
  std::vector<Layer> drawn = map_->layers;
  draw_changes(drawn);
  auto layers = all_shown(drawn);
  std::vector<std::vector<GetMapResultLayersItemObjectsItem>> objects(drawn.size());
  for (std::size_t index = 0; index < drawn.size(); ++index) {
    objects[index] = all_shown(drawn[index].objects);
    for (std::size_t at = 0; at < objects[index].size(); ++at)
      objects[index][at].handle = placed.handle_of(drawn[index].objects[at]);
    layers[index].objects = objects[index];
  }
  return world.reply<GetMap>({.id = map_->id,
                              .width = map_->width,
                              .height = map_->height,
                              .tileWidth = map_->tile_width,
                              .tileHeight = map_->tile_height,
                              .originX = map_->origin_x,
                              .originY = map_->origin_y,
                              .background = map_->background,
                              .properties = map_->properties,
                              .flags = flags(),
                              .tiles = all_shown(map_->tiles),
                              .layers = layers,
                              .renderOrder = map_->render_order,
                              .parallaxOriginX = map_->parallax_origin.x,
                              .parallaxOriginY = map_->parallax_origin.y});
}

}  // namespace kits::grid
