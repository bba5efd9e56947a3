#pragma once

#include <vector>

#include "ground.hpp"

namespace kits::movement {

inline kh::Refusal bad_tile() { return kh::refuse(refusals::bad_tile, "a tile is [x, y]"); }

inline Walker footing_on(const Box& box) { return {box.x, box.y, box.width, box.height}; }

/// The offset of the tile that something with this yaw faces.
Tile way_of(double yaw);

/// Steps and turns that are asked for, and the pace at which a player may take them.
class Steps {
 public:
  Steps(const kh::World& world, const Config& config, const Ground& ground,
        Occupancies& occupancies)
      : world_(world), config_(config), ground_(ground), occupancies_(occupancies) {}

  kh::Result<> move_to(const MoveTo& args, const kh::Call& call);
  [[nodiscard]] bool can_move(const CanMove& args, const kh::Call& call) const;
  kh::Result<> face(const Face& args, const kh::Call& call);
  void pace_players(const kh::Tick& tick);

  /// Moves a walker with no check, and tells of it.
  void put(kh::Entity entity, const Stance& stance, Tile tile) const;

 private:
  struct Step {
    kh::Entity walker;
    Stance from;
    Tile to;
    bool has_footing = false;  ///< It is known to have the component `walker`.
  };

  kh::Result<> read_step(Step& step, kh::List<std::int32_t> pair, const kh::Call& call) const;
  kh::Result<> allow_move(Step& step, kh::List<std::int32_t> pair, const kh::Call& call) const;
  [[nodiscard]] kh::Result<> check_way(const Step& step, const kh::Call& call) const;
  void announce(const Step& step, kh::Name scene_id) const;
  void move_through_zones(const Step& step) const;
  bool keep_pace(const Step& step, kh::Name sender);
  void take_waiting_step(kh::Entity player, kh::Entity scene);

  const kh::World& world_;
  const Config& config_;
  const Ground& ground_;
  Occupancies& occupancies_;
  std::vector<kh::Entity> players_;  ///< Spare memory for `pace_players`.
};

}  // namespace kits::movement
