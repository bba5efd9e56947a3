#pragma once

#include "bus/bus.hpp"
#include "kits/game.hpp"
#include "kits/runtime.hpp"
#include "loop/schedule.hpp"
#include "scenes/scenes.hpp"
#include "world/state.hpp"
#include "world/structure.hpp"

namespace kithost {

/// One simulation: its state, and one instance of each kit.
/// Whatever runs kits' code throws Stopped when one fails, and `runtime.failure()` then says why.
class World {
 public:
  /// It has no instances until `set_up`, and no entities until `start` or a load.
  World(GamePtr game, std::uint64_t seed, Activity* activity);

  void set_up();
  /// For a new world.
  void start();
  void start_kit(std::uint32_t kit);
  /// Takes on a copy of a state of the same game, and tells each kit.
  void restore(const State& other);
  void load_payload(std::uint32_t kit);
  void announce_restored(std::uint32_t kit);
  /// Brings the payloads in `state` up to date.
  void collect_payloads();

  void tick();
  /// Delivers events and applies scene changes, after a tick or a command.
  void settle() {
    bus.drain();
    if (scenes.has_requests() || scenes_changed) settle_scenes();
  }

  [[nodiscard]] std::uint32_t rate() const { return state.rate != 0 ? state.rate : game.rate; }
  [[nodiscard]] bool is_in_tick() const { return is_in_tick_; }
  /// The number of the next tick to begin.
  [[nodiscard]] std::uint64_t next_tick() const { return state.tick + (is_in_tick_ ? 1 : 0); }

  const GamePtr shared_game;
  const Game& game;
  State state;
  Names names;
  Runtime runtime;
  Bus bus;
  Structure structure;
  Scenes scenes;
  Schedule schedule;
  StreamJournal journal;
  /// What `save_game` and `load_game` have asked for. Only the driver touches files.
  struct SlotRequest {
    bool is_save;
    std::string slot;
  };
  std::vector<SlotRequest> slot_requests;
  /// A scene's state or an entity's scene has changed, which timers have yet to follow.
  bool scenes_changed = false;

 private:
  void settle_scenes();

  bool is_in_tick_ = false;
};

}  // namespace kithost
