#include "sketch.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace kits::grid {
namespace {

/// By a tile's flags. None is a letter, since a view keeps those for what stands there.
constexpr std::string_view flag_symbols = "#:%,~=^_&;$.*+!-";
static_assert(flag_symbols.size() == flag::all + 1);

/// Where a window of this length begins, as nearly about `middle` as the map lets it be.
std::int32_t window_start(std::int32_t middle, std::int32_t length, std::int32_t side) {
  return static_cast<std::int32_t>(
      std::clamp<std::int64_t>(std::int64_t{middle} - length / 2, 0, side - length));
}

std::string legend_line(Flags flags, const std::set<std::string>& kinds) {
  std::string line = {flag_symbols[flags]};
  if ((flags & flag::walkable) == 0) line += " blocked";
  for (const flag::Named& each : flag::by_name) {
    if ((flags & each.flag) != 0) line += kh::format(" {}", each.name);
  }
  std::string_view separator = ": ";
  for (const std::string& kind : kinds) line += std::string(std::exchange(separator, ", ")) + kind;
  return line + "\n";
}

}  // namespace

kh::Replied reply_with_sketch(const kh::World& world, kh::Name scene, const Terrain& terrain,
                              const SketchMap& args) {
  const TileMap& map = *terrain.map();
  const std::int32_t width = std::min(2 * args.radius + 1, map.width);
  const std::int32_t height = std::min(2 * args.radius + 1, map.height);
  const bool is_placed = args.around.size() == 2;
  const std::int32_t left = window_start(is_placed ? args.around[0] : 0, width, map.width);
  const std::int32_t top = window_start(is_placed ? args.around[1] : 0, height, map.height);

  std::string rows;
  std::map<Flags, std::set<std::string>> kinds;
  for (std::int32_t y = top; y < top + height; ++y) {
    for (std::int32_t x = left; x < left + width; ++x) {
      const TilesAtResult tile = terrain.tile(x, y);
      const Flags flags =
          Traits::exactly(tile.walkable, tile.buildable, tile.water, tile.tillable).on;
      rows += flag_symbols[flags];
      std::set<std::string>& known = kinds[flags];
      if (tile.kind) known.emplace(world.view(tile.kind));
    }
    rows += '\n';
  }
  std::string legend;
  for (const auto& [flags, names] : kinds) legend += legend_line(flags, names);
  return world.reply<SketchMap>({scene, map.width, map.height, left, top, rows, legend});
}

}  // namespace kits::grid
