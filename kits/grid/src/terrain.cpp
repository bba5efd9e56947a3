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
const Layer* surface_at(const TileMap& map, std::int32_t x, std::int32_t y) {
  const Layer* found = nullptr;
  for (const Layer& layer : map.layers) {
    if (!layer.visible || !map.cell_of(layer, x, y)) continue;
    if (found == nullptr || map.tile_at(layer, x, y) != 0) found = &layer;
  }
  return found;
}

}  // namespace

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
  changes_.each_in({left, top, right, bottom}, [&](const Change& change) {
    row(change.y)[change.x - left] = flags_under(change);
  });
  return {.width = right - left, .height = bottom - top, .flags = buffer};
}

DrawnCells Terrain::draw(const Layer& layer, const TileBox& box) const {
  if (layer.cells.empty()) return {};
  const std::size_t first = map_->cell(box.left, box.top);
  const std::size_t count = map_->cell(box.right, box.bottom - 1) - first;
  const auto part_of = [&]<class Number>(const std::vector<Number>& all) {
    const std::span<const Number> part =
        all.empty() ? std::span(all) : std::span(all).subspan(first, count);
    return std::vector<Number>(part.begin(), part.end());
  };
  DrawnCells drawn{part_of(layer.cells), part_of(layer.flips)};
  const TileBox on_map{std::max(box.left + layer.shift_x, 0), std::max(box.top + layer.shift_y, 0),
                       std::min(box.right + layer.shift_x, map_->width),
                       std::min(box.bottom + layer.shift_y, map_->height)};
  changes_.each_in(on_map, [&](const Change& change) {
    const TileNumber laid = map_->tile_of_kind(change.kind);
    if (laid == 0 || surface_at(*map_, change.x, change.y) != &layer) return;
    const std::size_t at = map_->cell(change.x - layer.shift_x, change.y - layer.shift_y) - first;
    drawn.cells[at] = laid;
    if (!drawn.flips.empty()) drawn.flips[at] = 0;
  });
  return drawn;
}

kh::Replied Terrain::reply_with_map(const kh::World& world, kh::Entity scene,
                                    bool is_outline) const {
  const PlacedInstances placed(world, scene);
  auto layers = all_shown(map_->layers);
  std::vector<DrawnCells> drawn(layers.size());
  std::vector<std::vector<GetMapResultLayersItemObjectsItem>> objects(layers.size());
  for (std::size_t index = 0; index < layers.size(); ++index) {
    const Layer& layer = map_->layers[index];
    if (!is_outline) drawn[index] = draw(layer, {0, 0, map_->width, map_->height});
    objects[index] = all_shown(layer.objects);
    for (std::size_t at = 0; at < objects[index].size(); ++at)
      objects[index][at].handle = placed.handle_of(layer.objects[at]);
    layers[index].cells = drawn[index].cells;
    layers[index].flips = drawn[index].flips;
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
                              .flags = is_outline ? std::vector<Flags>() : flags(),
                              .tiles = all_shown(map_->tiles),
                              .layers = layers,
                              .renderOrder = map_->render_order,
                              .parallaxOriginX = map_->parallax_origin.x,
                              .parallaxOriginY = map_->parallax_origin.y});
}

}  // namespace kits::grid
