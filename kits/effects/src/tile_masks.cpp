#include "tile_masks.hpp"

#include <bit>

namespace kits::effects {
namespace {

/// A write by path may have left the two lists with lengths that do not match.
std::size_t count_chunks(const Explored& explored) {
  return std::min(explored.chunks.size(), explored.rows.size() / chunk_side);
}

ChunkKey key_at(const Explored& explored, std::size_t index) {
  const auto& chunk = explored.chunks[index];
  return {chunk.viewer, chunk.x, chunk.y};
}

}  // namespace

void add_region(TileMask& mask, const Region& region) {
  for_each_row(region, [&](const ChunkKey& key, std::size_t row, std::uint64_t bits) {
    mask[key][row] |= bits;
  });
}

std::uint64_t stored_row(const Explored& explored, const ChunkKey& key, std::size_t row) {
  for (std::size_t low = 0, high = count_chunks(explored); low < high;) {
    const std::size_t middle = (low + high) / 2;
    const ChunkKey found = key_at(explored, middle);
    if (found == key) return static_cast<std::uint64_t>(explored.rows[middle * chunk_side + row]);
    if (found < key) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return 0;
}

TileMask load_explored(const kh::World& world, kh::Entity scene) {
  const Explored explored = world.find<Explored>(scene).value_or(Explored{});
  TileMask mask;
  for (std::size_t index = 0; index < count_chunks(explored); ++index) {
    ChunkRows& rows = mask[key_at(explored, index)];
    for (std::size_t row = 0; row < chunk_side; ++row)
      rows[row] = static_cast<std::uint64_t>(explored.rows[index * chunk_side + row]);
  }
  return mask;
}

void store_explored(const kh::World& world, kh::Entity scene, const TileMask& mask) {
  std::vector<ExploredChunksItem> chunks;
  std::vector<std::int64_t> all_rows;
  for (const auto& [key, rows] : mask) {
    if (rows == ChunkRows{}) continue;
    chunks.push_back({key.viewer, key.x, key.y});
    all_rows.insert(all_rows.end(), rows.begin(), rows.end());
  }
  if (chunks.empty()) {
    world.remove<Explored>(scene);
  } else {
    world.add(scene, Explored{chunks, all_rows});
  }
}

std::string encode_runs(const ChunkRows& explored, const ChunkRows& seen) {
  std::string runs;
  char letter = 'a';
  int length = 0;
  const auto end_run = [&] {
    if (length > 1) runs += std::to_string(length);
    if (length > 0) runs += letter;
    length = 0;
  };
  for (std::size_t row = 0; row < chunk_side; ++row) {
    const std::array<std::uint64_t, 3> kinds = {~(explored[row] | seen[row]),
                                                explored[row] & ~seen[row], seen[row]};
    for (int column = 0; column < chunk_side;) {
      std::size_t kind = 0;
      while ((kinds[kind] >> column & 1U) == 0) ++kind;
      if (letter != "abc"[kind]) end_run();
      letter = "abc"[kind];
      const int count = std::countr_one(kinds[kind] >> column);
      length += count;
      column += count;
    }
  }
  end_run();
  return runs;
}

}  // namespace kits::effects
