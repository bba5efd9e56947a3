#include "occupancy.hpp"

#include <cstring>
#include <utility>

namespace kits::movement {
namespace {

using game_engine::Instance;
using game_engine::Size;
using game_engine::Transform;

// A tile's byte holds a count of walkers, a count of solid things, and a bit for its terrain.
// A count that is full stands for that many or more.
constexpr std::uint8_t one_walker = 0x01;
constexpr std::uint8_t one_solid = 0x10;
constexpr std::uint8_t wall = 0x80;

constexpr std::uint8_t full_count(std::uint8_t weight) {
  return weight == one_walker ? 0x0F : 0x70;
}

constexpr std::uint8_t walkable_flag = 1;
constexpr auto side = static_cast<std::size_t>(Occupancy::block_side);

std::size_t place_in_block(Tile tile) {
  return static_cast<std::size_t>(tile.y) % side * side + static_cast<std::size_t>(tile.x) % side;
}

void lay_terrain(std::uint8_t* __restrict cells, const std::uint8_t* __restrict flags,
                 std::size_t count) {
  for (std::size_t at = 0; at < count; ++at) {
    cells[at] = static_cast<std::uint8_t>((cells[at] & ~wall) |
                                          ((flags[at] & walkable_flag) == 0 ? wall : 0));
  }
}

}  // namespace

void Occupancy::refresh(std::uint64_t moment) {
  moment_ = moment;
  found_ = {};
  found_run_ = nullptr;
  found_occupant_ = nullptr;
  has_zones_.reset();
  follow_map();
  follow_changed_tiles();
  runs_used_ = 0;
  if (scene_id_) {
    follow_entities(scene_);
    // The world's own entities all stand in one scene, so the world itself can answer for them.
    if (scene_ != kh::world_entity &&
        *world_.call(game_engine::SpaceSceneOf{.entity = kh::world_entity}) == scene_) {
      follow_entities(kh::world_entity);
    }
  }
  for (Run& unused : std::span(runs_).subspan(runs_used_)) resize(unused, 0);
}

void Occupancy::follow_map() {
  // A scene's map changes only with the game's content, and then this kit begins afresh.
  const kh::Name id = scene_ ? world_.scene_id(scene_) : kh::Name();
  if (id == scene_id_) return;
  scene_id_ = id;
  players_name_ = world_.text(id) + "/player";
  ++terrain_version_;
  const auto size = *world_.call(grid::TilesSize{.scene = scene_});
  runs_.clear();
  map_ = {0, 0, size.width, size.height};
  blocks_across_ = (static_cast<std::size_t>(size.width) + side - 1) / side;
  Block walls;  // What lies past the map's edge stays so.
  walls.fill(wall);
  blocks_.assign(blocks_across_ * ((static_cast<std::size_t>(size.height) + side - 1) / side),
                 walls);
  block_versions_.assign(blocks_.size(), 0);
}

// Once a scene has many changes they are spread over entities, and are not worth comparing.
void Occupancy::follow_changed_tiles() {
  const auto tiles = world_.find<grid::ChangedTiles>(scene_).value_or(grid::ChangedTiles{}).tiles;
  const bool has_squares = world_.has<grid::ChangedSquares>(scene_);
  const bool had_squares = std::exchange(had_changed_squares_, has_squares);
  const auto is_same = [](const auto& one, const auto& other) {
    return one.x == other.x && one.y == other.y && one.kind == other.kind && one.on == other.on &&
           one.off == other.off;
  };
  if (!has_squares && !had_squares && std::ranges::equal(tiles, changed_tiles_, is_same)) return;
  changed_tiles_.assign(tiles.begin(), tiles.end());
  ++terrain_version_;
}

void Occupancy::follow_entities(kh::Entity owner) {
  world_.runs<kh::Entity, const Transform::Field::x, const Transform::Field::y,
              const Instance::Field::solid, const Instance::Field::visible,
              const Instance::Field::kind, kh::Without<game_engine::Zone>>(
      {.paused = true, .dormant = true, .scene = owner},
      [&](auto... columns) { follow_run({columns..., {}}, owner); });
}

void Occupancy::follow_run(Columns columns, kh::Entity owner) {
  const bool has_footing = world_.has<Walker>(columns.entities.front());
  const bool has_size = world_.has<Size>(columns.entities.front());
  kh::Entity player;
  if (!has_footing)
    player = owner == kh::world_entity ? world_.entity("player") : world_.entity(players_name_);
  if (has_size) {
    spare_sizes_.clear();
    for (const kh::Entity entity : columns.entities)
      spare_sizes_.push_back(world_.get<Size>(entity));
    columns.sizes = spare_sizes_;
  }

  Run& run = take_run(columns.entities.data());
  if (run.has_footing != has_footing || run.has_size != has_size || run.player != player) {
    resize(run, 0);
    run.has_footing = has_footing;
    run.has_size = has_size;
    run.player = player;
  }
  const std::size_t kept = std::min(run.entities.size(), columns.entities.size());
  resize(run, columns.entities.size());
  constexpr std::size_t stretch = 128;
  for (std::size_t first = 0; first < kept; first += stretch)
    compare_rows(run, columns, first, std::min(stretch, kept - first));
  for (std::size_t row = kept; row < columns.entities.size(); ++row) copy_row(run, columns, row);
}

Occupancy::Run& Occupancy::take_run(const void* source) {
  const auto next = static_cast<std::ptrdiff_t>(runs_used_++);
  auto found = std::ranges::find(runs_.begin() + next, runs_.end(), source, &Run::source);
  if (found == runs_.end()) {
    found = std::find_if(runs_.begin() + next, runs_.end(),
                         [](const Run& run) { return run.entities.empty(); });
  }
  if (found == runs_.end()) found = runs_.emplace(found);
  found->source = source;
  if (found != runs_.begin() + next) std::iter_swap(found, runs_.begin() + next);
  return runs_[runs_used_ - 1];
}

void Occupancy::resize(Run& run, std::size_t size) {
  if (size == run.entities.size()) return;
  for (std::size_t row = size; row < run.occupants.size(); ++row) replace(run.occupants[row], {});
  const auto resize_all = [&](auto&... columns) { (columns.resize(size), ...); };
  resize_all(run.entities, run.xs, run.ys, run.solid, run.visible, run.occupants);
  run.kinds.resize(run.has_footing ? 0 : size);
  run.sizes.resize(run.has_size ? size : 0);
}

// Few rows change between two looks, so it narrows them down by halves.
void Occupancy::compare_rows(Run& run, const Columns& columns, std::size_t first,
                             std::size_t count) {
  const auto is_same = [&](const auto& copy, auto column) {
    return copy.empty() || std::memcmp(&copy[first], &column[first], count * sizeof copy[0]) == 0;
  };
  if (is_same(run.entities, columns.entities) && is_same(run.xs, columns.xs) &&
      is_same(run.ys, columns.ys) && is_same(run.solid, columns.solid) &&
      is_same(run.visible, columns.visible) && is_same(run.kinds, columns.kinds) &&
      is_same(run.sizes, columns.sizes)) {
    return;
  }
  constexpr std::size_t few = 4;
  if (count <= few) {
    for (std::size_t row = first; row < first + count; ++row) copy_row(run, columns, row);
    return;
  }
  compare_rows(run, columns, first, count / 2);
  compare_rows(run, columns, first + count / 2, count - count / 2);
}

void Occupancy::copy_row(Run& run, const Columns& columns, std::size_t row) {
  run.entities[row] = columns.entities[row];
  run.xs[row] = columns.xs[row];
  run.ys[row] = columns.ys[row];
  run.solid[row] = columns.solid[row] ? 1 : 0;
  run.visible[row] = columns.visible[row] ? 1 : 0;
  const Tile tile = Tile::of(columns.xs[row], columns.ys[row]);
  Occupant now{.box = {tile.x, tile.y}, .walks = true, .has_footing = run.has_footing};
  if (run.has_size) {
    const Size size = run.sizes[row] = columns.sizes[row];
    now.box = Box::of(tile, size.width, size.height);
  }
  if (!run.has_footing) {
    run.kinds[row] = columns.kinds[row];
    now.walks = columns.entities[row] == run.player ||
                std::ranges::count(config_.walkerKinds, columns.kinds[row]) != 0;
  }
  if (columns.visible[row])
    now.weight = now.walks ? one_walker : columns.solid[row] ? one_solid : 0;
  replace(run.occupants[row], now);
}

void Occupancy::replace(Occupant& occupant, const Occupant& with) {
  const Occupant before = occupant;
  if (before.box == with.box && before.weight == with.weight) {
    occupant = with;
    return;
  }
  occupant.weight = 0;  // So that `recount` leaves it out.
  if (const std::uint8_t full = full_count(before.weight); before.weight != 0) {
    before.box.each_tile_within(map_, [&](Tile tile) {
      std::uint8_t& counts = cell(tile);
      counts = static_cast<std::uint8_t>((counts & full) == full
                                             ? (counts & ~full) | recount(tile, before.weight)
                                             : counts - before.weight);
    });
  }
  occupant = with;
  if (const std::uint8_t full = full_count(with.weight); with.weight != 0) {
    with.box.each_tile_within(map_, [&](Tile tile) {
      std::uint8_t& counts = cell(tile);
      if ((counts & full) != full) counts = static_cast<std::uint8_t>(counts + with.weight);
    });
  }
}

[[gnu::cold, gnu::noinline]] std::uint8_t Occupancy::recount(Tile tile, std::uint8_t weight) const {
  std::uint8_t count = 0;
  for (const Run& run : runs_) {
    for (const Occupant& each : run.occupants) {
      if (each.weight != weight || !each.box.overlaps({tile.x, tile.y})) continue;
      count = static_cast<std::uint8_t>(count + weight);
      if (count == full_count(weight)) return count;
    }
  }
  return count;
}

[[gnu::noinline]] const Occupant* Occupancy::seek(kh::Entity entity) {
  const auto note = [&](Run& run, std::size_t row) {
    found_ = entity;
    found_run_ = &run;
    found_row_ = row;
    return found_occupant_ = &run.occupants[row];
  };
  // Walkers mostly take their turns in query order.
  if (found_run_ != nullptr && found_row_ + 1 < found_run_->entities.size() &&
      found_run_->entities[found_row_ + 1] == entity) {
    return note(*found_run_, found_row_ + 1);
  }

  const kh::Api& api = world_.api();
  kh_row stored;
  if (!api.check(api.components->read(api.context, entity.handle(), Transform::Meta::id, &stored)))
    return nullptr;
  // Its row in the store is nearly always its row in the copy.
  const auto runs = std::span(runs_).first(runs_used_);
  const auto likely = static_cast<std::size_t>(stored.index);
  for (Run& run : runs) {
    if (likely < run.entities.size() && run.entities[likely] == entity) return note(run, likely);
  }
  for (Run& run : runs) {
    const auto found = std::find(run.entities.begin(), run.entities.end(), entity);
    if (found != run.entities.end())
      return note(run, static_cast<std::size_t>(found - run.entities.begin()));
  }
  return nullptr;
}

[[gnu::flatten]] void Occupancy::move(kh::Entity entity, Tile to) {
  if (find(entity) == nullptr) return;
  Occupant now = *found_occupant_;
  now.box = now.box.at(to);
  found_run_->xs[found_row_] = to.x;
  found_run_->ys[found_row_] = to.y;
  replace(*found_occupant_, now);
}

bool Occupancy::has_zones() {
  if (!has_zones_) {
    has_zones_ = false;
    world_.runs<kh::With<game_engine::Zone>>({.scene = scene_}, [&] { has_zones_ = true; });
  }
  return *has_zones_;
}

bool Occupancy::is_walkable(const Box& box) {
  if (!map_.contains(box)) return false;
  bool is_clear = true;
  box.each_tile_within(box,
                       [&](Tile tile) { is_clear = is_clear && (read_cell(tile) & wall) == 0; });
  return is_clear;
}

bool Occupancy::is_free(const Box& box, kh::Entity self) {
  if (!map_.contains(box)) return false;
  bool is_clear = true;
  box.each_tile_within(box, [&](Tile tile) {
    const std::uint8_t counts = read_cell(tile);
    if (counts == 0 || !is_clear) return;
    const Occupant* own = find(self);
    is_clear = own != nullptr && counts == own->weight && own->box.overlaps({tile.x, tile.y});
  });
  return is_clear;
}

void Occupancy::copy_block(Tile block, kh::Entity self, Block& into) {
  if (block.x < 0 || block.y < 0 || std::int64_t{block.x} * block_side >= map_.width ||
      std::int64_t{block.y} * block_side >= map_.height) {
    return into.fill(wall);
  }
  const Box box{block.x * block_side, block.y * block_side, block_side, block_side};
  const std::size_t index = block_of(box.corner());
  if (block_versions_[index] != terrain_version_) read_terrain(box.corner());
  into = blocks_[index];
  const Occupant* own = find(self);
  if (own == nullptr || own->weight == 0) return;
  own->box.each_tile_within(box, [&](Tile tile) {
    std::uint8_t& counts = into[place_in_block(tile)];
    if ((counts & full_count(own->weight)) != 0)  // It counts for nothing past the map's edge.
      counts = static_cast<std::uint8_t>(counts - own->weight);
  });
}

inline std::size_t Occupancy::block_of(Tile tile) const {
  return static_cast<std::size_t>(tile.y) / side * blocks_across_ +
         static_cast<std::size_t>(tile.x) / side;
}

inline std::uint8_t& Occupancy::cell(Tile tile) {
  return blocks_[block_of(tile)][place_in_block(tile)];
}

inline std::uint8_t Occupancy::read_cell(Tile tile) {
  if (block_versions_[block_of(tile)] != terrain_version_) read_terrain(tile);
  return cell(tile);
}

[[gnu::noinline]] void Occupancy::read_terrain(Tile tile) {
  const auto terrain = *world_.call(grid::TilesFlags{.scene = scene_,
                                                     .x = tile.x - tile.x % block_side,
                                                     .y = tile.y - tile.y % block_side,
                                                     .width = block_side,
                                                     .height = block_side});
  block_versions_[block_of(tile)] = terrain_version_;
  std::uint8_t* cells = blocks_[block_of(tile)].data();
  const auto width = static_cast<std::size_t>(terrain.width);
  if (width == side) return lay_terrain(cells, &terrain.flags[0], terrain.flags.size());
  for (std::size_t row = 0; row < static_cast<std::size_t>(terrain.height); ++row)
    lay_terrain(cells + row * side, &terrain.flags[row * width], width);
}

Occupancy& Occupancies::look_up(kh::Entity scene) {
  if (holds_ == 0) ++moment_;
  auto found = std::ranges::find(all_, scene, &Occupancy::scene);
  if (found == all_.end()) {
    std::erase_if(all_, [&](const auto& each) { return !world_.scene_info(each->scene()); });
    found = all_.insert(all_.end(), std::make_unique<Occupancy>(world_, config_, scene));
  }
  latest_ = found->get();
  if (latest_->moment() != moment_) latest_->refresh(moment_);
  return *latest_;
}

}  // namespace kits::movement
