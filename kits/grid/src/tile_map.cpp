#include "tile_map.hpp"

namespace kits::grid {
namespace {

/// A tile that lies halfway between two cells stays in the one nearer to its own.
std::int32_t whole_cells(double offset) {
  const double cells = std::min<double>(std::ceil(std::abs(offset) - 0.5), longest_side);
  return static_cast<std::int32_t>(offset < 0 ? -cells : cells);
}

}  // namespace

TileNumber TileMap::add(Tile added) {
  const auto number = static_cast<TileNumber>(tiles.size() + 1);
  if (added.kind) kinds.try_emplace(added.kind, number);
  tiles.push_back(std::move(added));
  return number;
}

void TileMap::combine_layers() {
  traits.assign(area(), ground);
  for (Layer& layer : layers) {
    if (layer.cells.empty()) continue;
    layer.shift_x = whole_cells(layer.offset_x / tile_width);
    layer.shift_y = whole_cells(layer.offset_y / tile_height);
    largest_shift = std::max({largest_shift, std::abs(layer.shift_x), std::abs(layer.shift_y)});
    for (std::int32_t y = 0; y < height; ++y) {
      for (std::int32_t x = 0; x < width; ++x) {
        const TileNumber number = tile_at(layer, x, y);
        Traits& sum = traits[cell(x, y)];
        if (number != 0) sum = sum.under(layer.traits).under(tile(number).traits);
      }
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
