#include "tile_map.hpp"

namespace kits::grid {

TileNumber TileMap::add(Tile added) {
  const auto number = static_cast<TileNumber>(tiles.size() + 1);
  if (added.kind) kinds.try_emplace(added.kind, number);
  tiles.push_back(std::move(added));
  return number;
}

void TileMap::combine_layers(Traits ground) {
  traits.assign(area(), ground);
  for (const Layer& layer : layers) {
    for (std::size_t at = 0; at < layer.cells.size(); ++at) {
      if (layer.cells[at] == 0) continue;
      traits[at] = traits[at].under(layer.traits).under(tile(layer.cells[at]).traits);
    }
  }
  flags.resize(area());
  for (std::size_t at = 0; at < flags.size(); ++at) flags[at] = traits[at].flags();
}

void TileMap::read_tile_size(const kh::Node& size) {
  const std::vector<kh::Node> sides = size.items();
  if (sides.empty()) return;
  tile_width = read_side(sides.front());
  tile_height = read_side(sides.back());
}

std::int32_t read_side(const kh::Node& number) {
  if (number.as_integer() < 1 || number.as_integer() > longest_side) throw Unreadable();
  return static_cast<std::int32_t>(number.as_integer());
}

Traits stated_traits(const kh::Node& flags) {
  Traits stated;
  for (const auto& [name, which] : flag::by_name) {
    if (flags[name].is_bool()) stated.state(which, flags[name].as_bool());
  }
  return stated;
}

}  // namespace kits::grid
