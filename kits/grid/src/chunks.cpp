#include "chunks.hpp"

#include <deque>

namespace kits::grid {
namespace {

/// Whole rows, or a single tile, so that its cells lie side by side in each list.
std::optional<TileBox> box_of_chunk(const TileMap& map, const GetMapChunk& args) {
  if (!args.tile.empty()) {
    const std::int32_t x = args.tile[0];
    const std::int32_t y = args.tile[1];
    return map.contains(x, y) ? std::optional(TileBox{x, y, x + 1, y + 1}) : std::nullopt;
  }
  constexpr std::int32_t cells = 16384;
  const std::int32_t rows = cells / map.width;
  if (args.chunk < 0 || std::int64_t{args.chunk} * rows >= map.height) return std::nullopt;
  return TileBox{0, args.chunk * rows, map.width, std::min((args.chunk + 1) * rows, map.height)};
}

class ChunkWriter {
 public:
  ChunkWriter(const kh::World& world, const TileMap& map) : world_(world), map_(map) {}

  template <class Number>
  void add(std::initializer_list<kh::Value> path, const TileBox& box,
           const std::vector<Number>& numbers) {
    if (numbers.empty()) return;
    std::vector<std::int32_t>& runs = runs_.emplace_back();
    for (std::size_t at = 0; at < numbers.size();) {
      const std::size_t first = at++;
      while (at < numbers.size() && numbers[at] == numbers[first]) ++at;
      runs.push_back(static_cast<std::int32_t>(numbers[first]));
      if (at - first > 1) runs.push_back(-static_cast<std::int32_t>(at - first - 1));
    }
    parts.push_back({.path = world_.make_list({path.begin(), path.size()}),
                     .start = static_cast<std::int32_t>(map_.cell(box.left, box.top)),
                     .runs = runs});
  }

  std::vector<GetMapChunkResultItem> parts;

 private:
  const kh::World& world_;
  const TileMap& map_;
  std::deque<std::vector<std::int32_t>> runs_;
};

}  // namespace

kh::Replied reply_with_chunk(const kh::World& world, const Terrain& terrain,
                             const GetMapChunk& args) {
  const TileMap& map = *terrain.map();
  ChunkWriter writer(world, map);
  const std::optional<TileBox> box = box_of_chunk(map, args);
  if (!box) return world.reply<GetMapChunk>(writer.parts);

  std::vector<Flags> flags;
  terrain.flags_in({.x = box->left,
                    .y = box->top,
                    .width = box->right - box->left,
                    .height = box->bottom - box->top},
                   flags);
  writer.add({"flags"}, *box, flags);
  for (std::size_t index = 0; index < map.layers.size(); ++index) {
    const Layer& layer = map.layers[index];
    TileBox own = *box;
    if (!args.tile.empty()) {
      if (!map.cell_of(layer, box->left, box->top)) continue;
      own = {own.left - layer.shift_x, own.top - layer.shift_y, own.right - layer.shift_x,
             own.bottom - layer.shift_y};
    }
    const DrawnCells drawn = terrain.draw(layer, own);
    writer.add({"layers", static_cast<std::int64_t>(index), "cells"}, own, drawn.cells);
    writer.add({"layers", static_cast<std::int64_t>(index), "flips"}, own, drawn.flips);
  }
  return world.reply<GetMapChunk>(writer.parts);
}

}  // namespace kits::grid
