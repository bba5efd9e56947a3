#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <compare>
#include <cstdint>
#include <map>

#include "kit.hpp"

/// Sets of tiles, as a bit for each tile in chunks of 64 by 64.
namespace kits::effects {

inline constexpr int chunk_side = 64;
/// Tiles are kept from minus this to just below it, which bounds the size of a save.
inline constexpr int tile_reach = 4096;

struct ChunkKey {
  kh::Name viewer;
  std::int32_t x = 0;
  std::int32_t y = 0;
  auto operator<=>(const ChunkKey&) const = default;
};

using ChunkRows = std::array<std::uint64_t, chunk_side>;
using TileMask = std::map<ChunkKey, ChunkRows>;

/// The tiles about a point, for one viewer or for all.
struct Region {
  kh::Name viewer;
  double x = 0;
  double y = 0;
  double radius = 0;
  bool is_box = false;
  double width = 0;
  double height = 0;
};

/// Rounds up, and stops just beyond the tiles that are kept.
inline int ceil_to_tile(double value) {
  constexpr int beyond = 2 * tile_reach;
  return value > -beyond ? static_cast<int>(std::ceil(std::min<double>(value, beyond))) : -beyond;
}

/// Calls `visit(key, row, bits)` for each row of a chunk that the region has tiles in. A box has
/// the tiles whose middles it holds. A circle has those within its radius of the point's own tile,
/// to the nearest whole tile, which gives it a rounder edge.
template <class Visit>
void for_each_row(const Region& region, Visit visit) {
  const double reach = region.radius + 0.5;
  const double x = region.is_box ? region.x - 0.5 : std::floor(region.x);
  const double y = region.is_box ? region.y - 0.5 : std::floor(region.y);
  const auto span = [&](double middle, double half) {
    const int first = region.is_box ? ceil_to_tile(middle - half) : 1 - ceil_to_tile(half - middle);
    return std::pair{std::max(first, -tile_reach),
                     std::min(ceil_to_tile(middle + half), tile_reach)};
  };
  const auto [top, bottom] = span(y, region.is_box ? region.height / 2 : reach);
  for (int row = top; row < bottom; ++row) {
    const double down = row - y;
    auto [left, right] =
        span(x, region.is_box ? region.width / 2 : std::sqrt(reach * reach - down * down));
    while (left < right) {
      const int first = left & (chunk_side - 1);
      const int count = std::min(right - left, chunk_side - first);
      visit(ChunkKey{region.viewer, left >> 6, row >> 6},
            static_cast<std::size_t>(row & (chunk_side - 1)),
            ~std::uint64_t{0} >> (chunk_side - count) << first);
      left += count;
    }
  }
}

void add_region(TileMask& mask, const Region& region);

/// A row of a stored chunk, without copying the rest. Zero if there is no such chunk.
std::uint64_t stored_row(const Explored& explored, const ChunkKey& key, std::size_t row);

TileMask load_explored(const kh::World& world, kh::Entity scene);
void store_explored(const kh::World& world, kh::Entity scene, const TileMask& mask);

/// A chunk as the runs of an overlay: `a` is unexplored, `b` explored and `c` in sight.
std::string encode_runs(const ChunkRows& explored, const ChunkRows& seen);

}  // namespace kits::effects
