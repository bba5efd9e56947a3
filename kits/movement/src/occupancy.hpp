#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "box.hpp"

namespace kits::movement {

/// An instance that stands in a scene.
struct Occupant {
  Box box;
  bool walks = false;
  bool has_footing = false;  ///< It has the component `walker`.
  std::uint8_t weight = 0;   ///< What it adds to each tile under it. Zero if it is in no one's way.
};

/// What is on each tile of one scene.
///
/// Any kit may write a transform unannounced, so this keeps a copy of the columns that it was
/// worked out from. `refresh` compares the copy with the world, and counts again the rows that
/// differ. So a tile's byte follows from the world alone, whatever has happened before.
class Occupancy {
 public:
  static constexpr std::int32_t block_side = 32;
  using Block = std::array<std::uint8_t, std::size_t{block_side} * block_side>;

  Occupancy(const kh::World& world, const Config& config, kh::Entity scene)
      : world_(world), config_(config), scene_(scene) {}

  /// `moment` is a number that no earlier refresh has had.
  void refresh(std::uint64_t moment);
  [[nodiscard]] std::uint64_t moment() const { return moment_; }
  [[nodiscard]] kh::Entity scene() const { return scene_; }
  [[nodiscard]] kh::Name scene_id() const { return scene_id_; }

  /// Null for what is not here.
  [[nodiscard]] const Occupant* find(kh::Entity entity) {
    return entity == found_ ? found_occupant_ : seek(entity);
  }
  /// Records a step without a refresh.
  void move(kh::Entity entity, Tile to);

  [[nodiscard]] bool has_zones();
  [[nodiscard]] bool is_walkable(const Box& box);
  /// Whether the box is on walkable terrain, with nothing in the way but `self`.
  [[nodiscard]] bool is_free(const Box& box, kh::Entity self);
  /// As the service `walkers.block` describes it.
  void copy_block(Tile block, kh::Entity self, Block& into);

  /// Visits what is solid or walks in the box, other than `self`, in query order.
  template <class Visit>
  void each_obstacle(const Box& box, kh::Entity self, Visit visit) const {
    if (box.width <= 0 || box.height <= 0) return;
    for (const Run& run : std::span(runs_).first(runs_used_)) {
      for (const Occupant& each : run.occupants) {
        if (!each.box.overlaps(box) || each.weight == 0) continue;
        const kh::Entity entity =
            run.entities[static_cast<std::size_t>(&each - run.occupants.data())];
        if (entity == self) continue;
        visit(
            Obstacle{entity, each.box.x, each.box.y, each.box.width, each.box.height, each.walks});
      }
    }
  }

 private:
  /// One run of a query. All of its rows have the same components.
  struct Columns {
    std::span<const kh::Entity> entities;
    std::span<const double> xs;
    std::span<const double> ys;
    std::span<const bool> solid;
    std::span<const bool> visible;
    std::span<const kh::Name> kinds;
    std::span<const game_engine::Size> sizes;  ///< Empty when they have none.
  };

  /// The copy of such a run.
  struct Run {
    const void* source = nullptr;  ///< Only a hint at which copy is most like a run.
    bool has_footing = false;
    bool has_size = false;
    kh::Entity player;
    std::vector<kh::Entity> entities;
    std::vector<double> xs;
    std::vector<double> ys;
    std::vector<std::uint8_t> solid;
    std::vector<std::uint8_t> visible;
    std::vector<kh::Name> kinds;
    std::vector<game_engine::Size> sizes;
    std::vector<Occupant> occupants;
  };

  const Occupant* seek(kh::Entity entity);
  void follow_map();
  void follow_changed_tiles();
  void follow_entities(kh::Entity owner);
  void follow_run(Columns columns, kh::Entity owner);
  Run& take_run(const void* source);
  void resize(Run& run, std::size_t size);
  void compare_rows(Run& run, const Columns& columns, std::size_t first, std::size_t count);
  void copy_row(Run& run, const Columns& columns, std::size_t row);
  void replace(Occupant& occupant, const Occupant& with);
  [[nodiscard]] std::uint8_t recount(Tile tile, std::uint8_t weight) const;

  [[nodiscard]] std::size_t block_of(Tile tile) const;
  std::uint8_t& cell(Tile tile);
  /// With its terrain up to date.
  std::uint8_t read_cell(Tile tile);
  void read_terrain(Tile tile);

  const kh::World& world_;
  const Config& config_;
  kh::Entity scene_;
  kh::Name scene_id_;
  std::string players_name_;  ///< That of a `player` who belongs to the scene.
  std::uint64_t moment_ = 0;
  std::optional<bool> has_zones_;

  std::vector<Run> runs_;
  std::size_t runs_used_ = 0;
  std::vector<game_engine::Size> spare_sizes_;
  /// What `find` last found.
  kh::Entity found_;
  Occupant* found_occupant_ = nullptr;
  Run* found_run_ = nullptr;
  std::size_t found_row_ = 0;

  Box map_{0, 0, 0, 0};
  std::size_t blocks_across_ = 0;
  std::vector<Block> blocks_;
  std::vector<grid::ChangedTilesTilesItem> changed_tiles_;  ///< A copy, as the runs are.
  bool had_changed_squares_ = false;
  std::uint64_t terrain_version_ = 0;  ///< It rises whenever the terrain may have changed.
  std::vector<std::uint64_t> block_versions_;
};

/// The occupancy of each scene that has been asked about.
class Occupancies {
 public:
  /// While there is one, nothing but this kit's own steps changes the world, so each scene is
  /// refreshed only once.
  class Hold {
   public:
    explicit Hold(Occupancies& all) : all_(all) { all_.hold(); }
    Hold(const Hold&) = delete;
    Hold& operator=(const Hold&) = delete;
    ~Hold() { all_.release(); }

   private:
    Occupancies& all_;
  };

  Occupancies(const kh::World& world, const Config& config) : world_(world), config_(config) {}

  void hold() { moment_ += holds_++ == 0 ? 1 : 0; }
  void release() { holds_ -= holds_ > 0 ? 1 : 0; }
  void release_all() { holds_ = 0; }
  /// Makes each scene refresh even within a hold.
  void expire() { ++moment_; }

  /// As the world is now.
  Occupancy& of(kh::Entity scene) {
    Occupancy* known = latest();
    return known != nullptr && known->scene() == scene ? *known : look_up(scene);
  }
  /// The one that was last asked for, if that was within this hold.
  [[nodiscard]] Occupancy* latest() const {
    return holds_ > 0 && latest_ != nullptr && latest_->moment() == moment_ ? latest_ : nullptr;
  }

 private:
  Occupancy& look_up(kh::Entity scene);

  const kh::World& world_;
  const Config& config_;
  std::vector<std::unique_ptr<Occupancy>> all_;
  Occupancy* latest_ = nullptr;
  std::uint64_t moment_ = 0;
  std::uint32_t holds_ = 0;
};

}  // namespace kits::movement
